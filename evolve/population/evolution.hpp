// An evolution's state: all that its next step depends on. A checkpoint is this state.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evolve/population/census.hpp"
#include "evolve/population/founding.hpp"
#include "settings/setting.hpp"

namespace doline {

struct PastChampion {
  std::int64_t generation = 0;
  Individual individual{};
};

/// A champion's scores in that many games against each, and half the widths of their 95% intervals.
struct Gauge {
  std::int64_t games = 0;
  double vs_random = std::numeric_limits<double>::quiet_NaN();
  double vs_greedy = std::numeric_limits<double>::quiet_NaN();
  double vs_random_error = 0;
  double vs_greedy_error = 0;
  Record skills{};  ///< Against `random`, as `record_of` gives them.
};

/// The scores of the latest gauge, which outlast its generation.
struct LatestGauge {
  std::int64_t generation = -1;  ///< Until there has been one.
  double vs_random = 0;
  double vs_greedy = 0;
};

/// As "random 0.96, greedy 0.45 at generation 300", or nothing.
[[nodiscard]] std::string to_string(const LatestGauge& gauge);

/// A setting that was changed after that generation, and the games that had been played by then.
struct Change {
  std::int64_t generation = 0;
  std::int64_t matches = 0;
  std::string setting{};
  std::string before{};
  std::string after{};
};

struct Evolution {
  EvolutionOptions options{};  ///< Resolved.
  Player sparring{};           ///< The opponent in `options.spar_games`.
  std::vector<Island> islands{};
  FilterCounts filters{};
  std::int64_t generation = 0;  ///< Generations done.
  std::int64_t matches = 0;     ///< Their games. Gauges and play-offs are not counted.
  /// The best program of every `champion_stride`th generation. When the list is full, the stride doubles.
  std::vector<PastChampion> past_champions{};
  std::int64_t champion_stride = 1;
  std::optional<Individual> champion{};      ///< The winner of the play-off, if one was held after this generation.
  std::int64_t scheme = evolution_scheme;    ///< The one that it began under.
  bool own_fitness = false;                  ///< Its selection is by a `Fitness`, which no checkpoint can hold.
  std::optional<Fittest> fittest{};          ///< By that fitness, in the last generation. It is the champion.
  std::optional<double> fitness_at_check{};  ///< Of the champion when `patience` was last tested.
  /// A child's id comes from its generation and its place. This keeps ids apart once the population has been resized.
  std::int64_t id_offset = 0;

  // Only the first rank keeps these.
  std::vector<PastChampion> ladder{};  ///< Winners of the play-offs on the way, oldest first.
  Gauge gauge{};                       ///< Of `champion`.
  bool stalled = false;                ///< It has run out of `patience`.
  LatestGauge latest_gauge{};
  std::vector<Change> changes{};
  std::vector<FamilyShare> families{};  ///< By generation.
  std::string forked_from{};            ///< The checkpoint at which it left another run, if it did.

  /// Places in the first population that the filters have yet to fill.
  [[nodiscard]] std::int64_t vacancies() const;

  /// The last generation, within both `generations` and `max_games`.
  [[nodiscard]] std::int64_t goal() const;
  [[nodiscard]] bool reached_target() const;
  [[nodiscard]] bool finished() const { return champion && (stalled || reached_target() || generation >= goal()); }

  /// The games that had been played after that generation.
  [[nodiscard]] std::int64_t matches_at(std::int64_t earlier) const;

  /// The member that `best_player` is made from. Throws likewise.
  [[nodiscard]] const Individual& best_member() const;

  /// The winner of the last play-off, or else the best of the last generation, without what cannot affect its moves.
  /// With a fitness function it is the fittest, and a program stays as that function saw it. It brings the run's game.
  /// Throws InputError if there is none yet.
  [[nodiscard]] Player best_player() const;

  /// Of the generation, programs and scores.
  [[nodiscard]] std::string digest() const;
};

/// The given programs join the first population unfiltered, dealt out over the islands. Throws InputError if the
/// options are wrong or the programs do not suit them.
[[nodiscard]] Evolution start_evolution(const EvolutionOptions& options, const std::vector<Program>& given = {},
                                        const Player& sparring = {});

/// Into the next place of the first population.
void add_founder(Evolution& state, Player player);

/// As `start_evolution` does, for players of any kind, in a state that has just been started.
void add_given(Evolution& state, const std::vector<Player>& given);

/// Throws Unsupported unless this version can go on by the state's scheme.
void require_known_scheme(const Evolution& state);

/// That opponent as the run's scheme has it. Only `greedy` differs between schemes.
[[nodiscard]] Player as_met_in(const Evolution& state, const Player& opponent);

/// The whole numbers of the state, as settings so that they are stored and checked alike.
[[nodiscard]] Settings counters_of(Evolution& state);

/// The nearest recorded ancestors of the members and the past leaders, which all ranks have.
[[nodiscard]] std::vector<AncestorPtr> shared_lines(const Evolution& state);

/// A copy of the options and those numbers alone.
[[nodiscard]] Evolution numbers_of(const Evolution& state);

}  // namespace doline
