// A row of the table of kinds, which is in play/kinds.cpp: all that an evolution needs of a kind of player.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "evolve/kind/edits.hpp"
#include "evolve/kind/filter.hpp"
#include "evolve/kind/training.hpp"
#include "kernels/exec/communicator.hpp"
#include "settings/setting.hpp"

namespace doline {

class ProgramKind;

/// A player as checkpoints and other ranks get it: `Policy::length` rows of numbers.
using Genome = std::vector<std::int16_t>;

inline constexpr std::string_view filter_group = "The filters";

struct Child {
  PolicyPtr policy;
  Edits edits;
};

struct KindFacts {
  Kind id;
  std::string_view name;    ///< The value of the setting `players`.
  std::string_view noun;    ///< For messages: "program".
  std::string_view plural;  ///< "classic programs"
  int genome_width;
  bool has_text = true;         ///< Its file is text. Otherwise it is the genome, in HDF5.
  bool plays_any_board = true;  ///< Otherwise only on one of the size that it was bred on.

  // Large players have lower limits.
  std::size_t most_past_leaders = 256;
  std::size_t most_rungs = 16;  ///< Of the ladder.
  int children_per_task = 8;
};

/// The plainest tournament: rewards by margin, no random moves, and scores that are never forgotten.
[[nodiscard]] inline EvolutionOptions plain_scheme(Kind players = EvolutionOptions().players) {
  return {.players = players,
          .rules = {},
          .population = 256,
          .generations = 1000,
          .rounds = 4,
          .reward = Reward::margin,
          .score_decay = 0,
          .replace = 0.25,
          .inherit_penalty = 1,
          .mutation = {},
          .crossover = 0,
          .length_penalty = 0,
          .slip = 0,
          .playoff = Playoff::round_robin,
          .tournament = Tournament::paired};
}

/// What serves best where mutations change single instructions, and so programs stay blind.
[[nodiscard]] inline EvolutionOptions point_scheme() {
  EvolutionOptions options = plain_scheme();
  options.rules = EvolutionOptions().rules;
  options.rounds = 16;
  options.reward = Reward::win;
  options.score_decay = 0.1;
  options.replace = 0.1;
  options.mutation.rate = 0.25;
  options.slip = 0.8;
  options.playoff = Playoff::ancestors;
  return options;
}

/// Options are resolved, and of this kind. So are the players.
class PlayerKind : public KindFacts {
 public:
  explicit PlayerKind(const KindFacts& facts) : KindFacts(facts) {}
  virtual ~PlayerKind() = default;

  /// Null unless its players are programs, which have a text.
  [[nodiscard]] virtual const ProgramKind* as_programs() const { return nullptr; }

  [[nodiscard]] virtual EvolutionOptions defaults() const = 0;

  /// Those that apply only to this kind, or only to some kinds.
  [[nodiscard]] virtual Settings settings(EvolutionOptions& options) const = 0;

  /// Makes definite what the options leave to the kind. Throws InputError if they do not suit it.
  virtual void resolve(EvolutionOptions& options) const = 0;

  /// The same, for this kind's own options in a run of another kind.
  virtual void leave_unused(EvolutionOptions& /*options*/) const {}

  /// The memory for one member of a population.
  [[nodiscard]] virtual double bytes_each(const EvolutionOptions& options) const = 0;

  /// Takes from the first player that a run starts from whatever is not given.
  virtual void follow_founder(const Policy& /*founder*/, EvolutionOptions& /*options*/, const Given& /*given*/) const {}

  /// Throws InputError unless the player could have been bred under these options.
  virtual void require_suited(const Policy& player, const EvolutionOptions& options) const = 0;

  /// A player that is suited, as it joins the first population.
  [[nodiscard]] virtual PolicyPtr as_founder(const Policy& player, const EvolutionOptions& options) const = 0;

  /// What makes and judges founders. The options must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Filter> filter(const EvolutionOptions& options, Rate rate) const = 0;

  /// Before each tournament. If it throws Interrupted, it may have replaced some.
  virtual void train(const Trainees& /*members*/, const EvolutionOptions& /*options*/, const TrainingBoard& /*board*/,
                     const Context& /*context*/) const {}

  /// The ranks, from 0 for the best, of the members that may give a part of themselves to a child.
  [[nodiscard]] virtual Slice donors(const EvolutionOptions& options) const { return {0, options.children()}; }

  /// A mutant of the parent, which first gets a part of the donor if there is one.
  [[nodiscard]] virtual Child child_of(const Policy& parent, const Policy* donor, const EvolutionOptions& options,
                                       Stream& random) const = 0;

  /// The player without what cannot affect its moves.
  [[nodiscard]] virtual PolicyPtr pruned(const Policy& player) const = 0;

  /// The player as it is kept once it will neither train nor breed.
  [[nodiscard]] virtual PolicyPtr archived(const Policy& player) const { return player.shared_from_this(); }

  /// The most rows that the genome of a run's member can have.
  [[nodiscard]] virtual std::int64_t longest_genome(const EvolutionOptions& /*options*/) const { return INT64_MAX; }

  [[nodiscard]] virtual Genome pack(const Policy& player) const = 0;

  /// Takes whole rows. Throws InputError if they are no player.
  [[nodiscard]] virtual PolicyPtr unpack(std::span<const std::int16_t> genome,
                                         const EvolutionOptions& options) const = 0;
};

}  // namespace doline
