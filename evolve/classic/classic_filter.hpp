// A classic program must run all three calls, then fill a cell, and then, with the help of mutation, fill enough.
#pragma once

#include "evolve/kind/program_kind.hpp"

namespace doline {

/// What a classic program does alone on a board, in as many turns as the board has cells.
struct Solo {
  bool calls = false;  ///< It ran `size`, `look` and `place`.
  int filled = 0;      ///< Counted only until it has run all three and filled `enough`.
  std::int64_t instructions = 0;
};

/// It also ends once the turns that ran out of fuel have burnt more than `most_wasted` instructions.
[[nodiscard]] Solo run_alone(const Program& classic, Board board, int enough, Variant variant = {},
                             std::int64_t most_wasted = INT64_MAX);

class ClassicFilter : public Filter {
 public:
  ClassicFilter(const ProgramKind& kind, const EvolutionOptions& options)
      : kind_(kind), options_(options), trials_(trials_for(options, options.filter_trials, 4)) {}

  /// `random` drives filter 3's mutations.
  [[nodiscard]] Verdict judge(Program program, Stream& random) const;

  [[nodiscard]] Verdict judge_new(Stream& random) const override {
    return judge(kind_.random_program(options_, random), random);
  }
  [[nodiscard]] std::string failure(const FilterCounts& counts) const override;

 private:
  struct TrialResults;
  [[nodiscard]] TrialResults show(const Program& classic, std::int64_t& work) const;

  const ProgramKind& kind_;
  const EvolutionOptions& options_;
  std::vector<Trial> trials_;
};

}  // namespace doline
