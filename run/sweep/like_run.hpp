// Carrying out `sweep --like`: read the example, search, and write the outputs.
#pragma once

#include "cave/sweep/recipe_search.hpp"
#include "io/grid/grid_file.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {

/// `example` stands in for the file that the request names. Throws InputError if a setting does not bear on a search.
[[nodiscard]] FoundRecipes find_like(SweepRequest request, const Context& context,
                                     std::optional<StoredGrid> example = {});

/// The command that makes caves by a recipe that was found.
[[nodiscard]] std::string command_for(const Resemblance& found);

/// The fields of the JSON object.
void write_found_recipes(JsonWriter& json, const FoundRecipes& found);

}  // namespace doline
