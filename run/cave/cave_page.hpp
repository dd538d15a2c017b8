// A cave's page. Each position of its sliders is a cave that is made as its command would make it.
#pragma once

#include "cave/make/cave_maker.hpp"
#include "run/cave/cave_plan.hpp"

namespace doline {

/// Throws InputError if a cave of that size is too large for a page.
void require_page_size(std::string_view output, Extent size);

/// `own` are the facts of the cave that was asked for. An endless pattern's grid must hold all its steps.
[[nodiscard]] std::string cave_page(const CavePlan& plan, const CaveStart& source, const CaveFacts& own,
                                    const Context& context);

}  // namespace doline
