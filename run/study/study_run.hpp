// Carrying out a study. Its runs' folders are its state, and its own checkpoint holds only its settings.
#pragma once

#include "run/study/study_results.hpp"

namespace doline {

inline constexpr Format study_format{"doline.study", 1};

/// Throws InputError before any run starts if a setting of any is wrong. `deliver` reports the result, and returns
/// whether it did so in full; an automatic folder is then removed.
[[nodiscard]] StudyOutcome run_study(StudyRequest request, const Context& context,
                                     const Communicator& communicator = {},
                                     const std::function<bool(const StudyOutcome&)>& deliver = {});

}  // namespace doline
