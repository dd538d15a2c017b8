// A cave's page. Each position of its sliders is a cave that is made as its command would make it.
#pragma once

#include "cave/step/stepper.hpp"
#include "run/cave/cave_result.hpp"

namespace doline {

/// Throws InputError if the request is too large for a page.
void require_cave_page(const std::string& output, const CaveRequest& request);

struct PageSource {
  CaveState start{};  ///< Empty for noise. An endless pattern's grid must hold all its steps.
  Pins pins{};
};

/// `own` are the facts of the cave that was asked for.
[[nodiscard]] std::string cave_page(const CaveRequest& request, const PageSource& source, const CaveFacts& own,
                                    const Context& context);

}  // namespace doline
