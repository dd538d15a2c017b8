// Carrying out a study. Its runs' folders are its state, and its own checkpoint holds only its settings.
#pragma once

#include "run/study/findings.hpp"

namespace doline {

inline constexpr Format study_format{"doline.study", 1};

struct StudyOutcome {
  Findings findings;
  std::vector<std::string> files;   ///< That were written: results.csv and results.json in the folder, and any outputs.
  std::vector<std::string> charts;  ///< That are the caller's to draw: results.png in the folder, and any outputs.
};

/// Throws InputError before any run starts if a setting of any is wrong.
[[nodiscard]] StudyOutcome run_study(StudyRequest request, const Context& context, const Team& team = {});

}  // namespace doline
