// An evolution's page: its curves, ladder and families, and its champion's games.
#pragma once

#include <string>

#include "io/base/output_file.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The past champions play one another that many games; 0 leaves their ladder out. Throws InputError unless the folder
/// is that of an evolution that has saved a generation.
[[nodiscard]] std::string run_page(const Path& folder, std::int64_t ladder_games, const Context& context);

}  // namespace doline
