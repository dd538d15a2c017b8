// A rater always moves, so it has one filter for all three: marks must change how it ranks the cells that stay empty.
// To have a `look` is not enough.
#pragma once

#include "evolve/kind/program_kind.hpp"

namespace doline {

class RaterFilter : public Filter {
 public:
  RaterFilter(const ProgramKind& kind, const EvolutionOptions& options, Rate rate)
      : kind_(kind),
        options_(options),
        rate_(std::move(rate)),
        trials_(trials_for(options, options.filter_trials + 1, 2)) {}

  [[nodiscard]] Verdict judge(Program program) const;

  [[nodiscard]] Verdict judge_new(Stream& random) const override {
    return judge(kind_.random_program(options_, random));
  }
  [[nodiscard]] std::string failure(const FilterCounts& counts) const override;

 private:
  const ProgramKind& kind_;
  const EvolutionOptions& options_;
  Rate rate_;
  std::vector<Trial> trials_;
};

}  // namespace doline
