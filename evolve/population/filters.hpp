// The three filters, which turn random programs into ones that can at least play.
#pragma once

#include <vector>

#include "evolve/options.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/population/island.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

struct FilterCounts {
  std::int64_t generated = 0;
  std::int64_t passed_calls = 0;
  std::int64_t passed_one_cell = 0;
  std::int64_t passed_min_fill = 0;
  std::int64_t wasted = 0;  ///< Work since the last program passed, in instructions.

  friend bool operator==(const FilterCounts&, const FilterCounts&) = default;
};

/// What a classic program does alone on a board, in as many turns as the board has cells.
struct Solo {
  bool calls = false;  ///< It ran `size`, `look` and `place`.
  int filled = 0;      ///< Counted only until it has run all three and filled `enough`.
  std::int64_t instructions = 0;
};

[[nodiscard]] Solo run_alone(const Program& classic, Board board, int enough);

struct Verdict {
  int filters_passed = 0;  ///< 0 to 3.
  std::int64_t work = 0;
  Program program{};  ///< As filter 3 left it.
};

class Filters {
 public:
  /// The options are resolved. They and the referee must outlive this.
  Filters(const EvolutionOptions& options, const Referee& referee);

  /// `random` drives filter 3's mutations.
  [[nodiscard]] Verdict judge(Program program, Stream& random) const;

  /// Makes and judges the next batch of random programs in parallel, and returns at most `wanted` that passed. What
  /// comes out in the end does not depend on the batches. Throws InputError once it is clear that nothing passes.
  [[nodiscard]] std::vector<Program> sift(FilterCounts& counts, std::int64_t wanted, const Team& team = {}) const;

 private:
  struct Trial {
    Board board;
    int needed;
  };
  struct Showing;

  [[nodiscard]] Showing show(const Program& classic, std::int64_t& work) const;
  [[nodiscard]] Verdict judge_rater(Program program) const;
  [[noreturn]] void give_up(const FilterCounts& counts) const;

  const EvolutionOptions& options_;
  const Referee& referee_;
  std::vector<Trial> trials_;
};

}  // namespace doline
