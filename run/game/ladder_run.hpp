// How a run's past champions do against one another.
#pragma once

#include <optional>
#include <string>

#include "io/base/output_file.hpp"
#include "kernels/context.hpp"

namespace doline {

/// As JSON, for up to 17 of them, oldest first: their `generations`, the `matches` played by then, their `elo` above
/// the first and its `errors`, and each one's `scores` against each. A run without a ladder has its past `leaders`
/// instead. Nothing unless the path is the folder of an evolution with two of either.
[[nodiscard]] std::optional<std::string> rate_ladder(const Path& path, std::int64_t games, const Context& context);

}  // namespace doline
