// Placing things on a cave's floor, spread apart.
#pragma once

#include <span>

#include "cave/make/placement.hpp"
#include "cave/shape.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

inline constexpr std::int64_t most_scattered = 10'000;

struct ScatterOrder {
  std::string name;
  std::int64_t count = 0;
};

/// Reads "gold:12". Throws InputError.
[[nodiscard]] ScatterOrder parse_scatter_order(std::string_view text);
[[nodiscard]] std::string to_string(const ScatterOrder& order);

/// Each thing gets a cell of its own in the largest region, apart from any start and exit: of some random cells, the
/// one that is furthest from all that lies there already (Mitchell's best candidate). Throws InputError if there are
/// too many.
[[nodiscard]] std::vector<Placement> scatter(std::span<const ScatterOrder> orders, const BitGrid& grid,
                                             const Terrain& terrain, const std::optional<Spawn>& spawn, Stream random);

}  // namespace doline
