// Everything that decides an evolution's course, as plain data. options.hpp has the defaults and the checks.
#pragma once

#include <cstdint>

#include "evolve/game.hpp"
#include "evolve/program_data.hpp"

namespace doline {

/// Raised whenever the same settings would give another evolution. A stored run names the scheme that it follows.
/// In scheme 2, `greedy` wins or blocks, a fitness function picks the champion, and a run takes its players' game.
inline constexpr int evolution_scheme = 2;

/// A run goes on by its own scheme, so each released one stays.
inline constexpr int oldest_evolution_scheme = 1;

/// 30, or 0 on a board of under 49 cells: there good programs nearly always draw, and length alone would choose among
/// them.
inline constexpr int usual_length_penalty = -1;

/// For nets: 2048 on up to 64 cells, and fewer on larger boards. For programs, none.
inline constexpr int usual_lessons = -1;

/// For nets, a sixteenth of their training games. For programs, their kind's default.
inline constexpr int usual_rounds = -1;

/// As many gauges, or games in one, as take less than a tenth of the run.
inline constexpr int usual_gauges = -1;

enum class Reward { margin, win, both };
enum class Playoff { round_robin, ancestors };
enum class Scores { inherit, fresh };

/// In a `paired` tournament members are paired at random. In a `common` one, all meet the same opponents and openings.
enum class Tournament { paired, common };

/// Of classic programs: single instructions only, or whole guards, loops, scans and blocks too.
enum class Mutations { point, structured };

/// The kinds of structured mutation.
enum class Mutation { none, guard, loop, scan, image, block, point };

struct MutationOptions {
  double rate = 0.5;  ///< After each edit, the chance of another.
  int max_length = 48;
  Mutations kind = Mutations::point;
  Mutation left_out = Mutation::none;  ///< For a study of what it adds.
};

/// A score that ends a run, once a gauge shows it.
struct Target {
  enum class Opponent { none, random, greedy };
  Opponent opponent = Opponent::none;
  double score = 0;
};

/// These are the defaults for classic programs with structured mutations. Start from `defaults_for`.
struct EvolutionOptions {
  Kind players = Kind::classic;
  Game game{};
  ClassicRules rules{.sight = Sight::owner};
  int population = 64;  ///< Of each island.
  std::int64_t generations = 1000;
  std::int64_t max_games = 0;  ///< 0 for no limit.

  int min_fill = 0;  ///< 0 for half the open cells.
  int tries = 1000;
  int filter_trials = 0;

  int rounds = 16;
  Reward reward = Reward::both;
  Scores scores = Scores::inherit;
  double score_decay = 0.3;
  bool sharing = false;
  int hall_games = 0;
  int hall_size = 32;
  int hall_every = 5;
  int spar_games = 0;  ///< Against `Evolution::sparring`.

  double replace = 0.5;
  int inherit_penalty = 1;
  MutationOptions mutation{.rate = 0.5, .max_length = 1024, .kind = Mutations::structured};
  double crossover = 0.3;
  int screen = 0;
  int length_penalty = 5;  ///< Or `usual_length_penalty`.

  int islands = 1;
  int migrate_every = 50;
  int migrants = 2;

  int gauge_every = usual_gauges;
  int gauge_games = usual_gauges;
  Seed seed = 0;

  int lessons = usual_lessons;  ///< Games a generation that each net plays with itself, and learns from.
  int net_width = 32;           ///< Of the founders.
  std::int64_t max_weights = 4'000'000;

  /// The share of one side's moves that land on a random cell. In a common tournament, it is the opponents' mean.
  double slip = 0.4;
  Playoff playoff = Playoff::ancestors;
  std::int64_t patience = 0;  ///< Generations within which the champion must get better; 0 for no limit.

  Tournament tournament = Tournament::common;
  int race = 3;             ///< Further stages of a common tournament. In each, the better half plays twice the games.
  double spar_slip = 0.35;  ///< The sparring partner's mean `slip` in a common tournament.

  double learning_rate = 1;  ///< Of nets, as a multiple of the usual one.
  Target target{};

  /// The members of each island that play in that stage of a common tournament, from 0.
  [[nodiscard]] int field(int stage) const;

  /// Children of each island in a generation.
  [[nodiscard]] int children() const;

  /// Of each member in a generation, before the tournament.
  [[nodiscard]] int training_games() const { return lessons > 0 ? lessons : 0; }
  [[nodiscard]] std::int64_t games_per_generation() const;

  /// The last generation, within both `generations` and `max_games`, of a run whose settings never change.
  [[nodiscard]] std::int64_t goal() const;
};

inline constexpr std::int64_t max_generations = 1'000'000'000'000;

}  // namespace doline
