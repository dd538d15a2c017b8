// A row of the table of kinds, which is in play/kinds.cpp: all that an evolution needs of a kind of player.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "evolve/kind/filter.hpp"
#include "evolve/kind/pupil.hpp"

namespace doline {

class ProgramKind;

/// A player as checkpoints and other ranks get it: `Mind::length` rows of numbers.
using Genome = std::vector<std::int16_t>;

struct KindFacts {
  Kind id;
  std::string_view name;    ///< The value of the setting `players`.
  std::string_view plural;  ///< For sentences.
  int genome_width;
  bool screens;         ///< Whether its moves depend on the board alone, so that `Screen` can compare them.
  bool learns = false;  ///< Whether it has a `pupil`. Such players are large, so few are made or kept at once.
};

/// The scheme with none of its remedies, as classic programs had it by default in version 0.1.0.
[[nodiscard]] inline EvolutionOptions plain_scheme(Kind players = EvolutionOptions().players) {
  return {.players = players,
          .rules = {},
          .rounds = 4,
          .reward = Reward::margin,
          .score_decay = 0,
          .replace = 0.25,
          .mutation = {},
          .slip = 0,
          .playoff = Playoff::round_robin};
}

/// Options are resolved, and of this kind. So are the players.
class PlayerKind : public KindFacts {
 public:
  explicit PlayerKind(const KindFacts& facts) : KindFacts(facts) {}
  virtual ~PlayerKind() = default;

  /// Null unless its players are programs, which have a text.
  [[nodiscard]] virtual const ProgramKind* as_programs() const { return nullptr; }

  [[nodiscard]] virtual EvolutionOptions defaults() const = 0;

  /// Makes definite what the options leave to the kind. Throws InputError if they do not suit it.
  virtual void resolve(EvolutionOptions& options) const = 0;

  /// The memory for one member of a population.
  [[nodiscard]] virtual double bytes_each(const EvolutionOptions& options) const = 0;

  /// Throws InputError unless the player could have been bred under these options.
  virtual void require_suited(const Player& player, const EvolutionOptions& options) const = 0;

  /// A player that is suited, as it joins the first population.
  [[nodiscard]] virtual Player as_founder(const Player& player, const EvolutionOptions& options) const = 0;

  /// Null unless it `learns`. The classroom must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Pupil> pupil(const Player& /*player*/, const Classroom& /*classroom*/) const {
    return nullptr;
  }

  /// What makes and judges founders. The options must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Filter> filter(const EvolutionOptions& options, Rate rate) const = 0;

  /// A mutant of the parent, which first gets a part of the donor if there is one.
  [[nodiscard]] virtual Player child_of(const Player& parent, const Player* donor, const EvolutionOptions& options,
                                        Stream& random) const = 0;

  /// The player without what cannot affect its moves.
  [[nodiscard]] virtual Player pruned(const Player& player) const = 0;

  [[nodiscard]] virtual Genome pack(const Player& player) const = 0;

  /// Takes whole rows. Throws InputError if they are no player.
  [[nodiscard]] virtual Player unpack(std::span<const std::int16_t> genome, const EvolutionOptions& options) const = 0;
};

}  // namespace doline
