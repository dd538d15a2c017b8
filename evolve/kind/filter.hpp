// The three filters, which turn random players into ones that can at least play. Each kind has its own.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "evolve/kind/policy.hpp"
#include "evolve/option_data.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

/// Work without a single success, after which the search ends: some seconds' worth. It is counted and not timed, so
/// that the same seed gives up at the same point.
inline constexpr std::int64_t filter_patience = 3'000'000'000;

/// What making and setting up a program costs, in the same unit.
inline constexpr std::int64_t filter_overhead = 300;

inline constexpr int all_filters = 3;

struct FilterCounts {
  std::int64_t generated = 0;
  std::int64_t passed_calls = 0;
  std::int64_t passed_one_cell = 0;
  std::int64_t passed_min_fill = 0;
  std::int64_t wasted = 0;  ///< Work since the last program passed, in instructions.

  friend bool operator==(const FilterCounts&, const FilterCounts&) = default;
};

struct Verdict {
  int filters_passed = 0;
  std::int64_t work = 0;
  PolicyPtr policy{};  ///< If it passed them all: as the last one left it.
};

/// A board on which the filters try a player, and the cells that it must fill there.
struct Trial {
  Board board;
  int needed;
};

/// The empty board, and then `count` with the share `1 / one_in` of their cells marked.
[[nodiscard]] std::vector<Trial> trials_for(const EvolutionOptions& options, int count, int one_in);

/// The referee's ratings of the empty cells, for x and by a player that `rates`.
using Rate = std::function<std::vector<std::int16_t>(const PolicyPtr&, const Board&)>;

/// Any number of threads may use one.
class Filter {
 public:
  virtual ~Filter() = default;

  /// Makes a player at random, and judges it.
  [[nodiscard]] virtual Verdict judge_new(Stream& random) const = 0;

  /// How many to judge at once, when that many more are wanted. It changes no result.
  [[nodiscard]] virtual std::int64_t batch_size(const FilterCounts& counts, std::int64_t wanted,
                                                int /*threads*/) const {
    return wanted * (counts.generated + 8) / (counts.passed_min_fill + 1);  // Enough, at the rate so far.
  }

  /// The message for when patience has run out.
  [[nodiscard]] virtual std::string failure(const FilterCounts& counts) const = 0;
};

}  // namespace doline
