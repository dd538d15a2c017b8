// Prepared rooms that are pinned into a cave.
#pragma once

#include <span>

#include "cave/make/placement.hpp"
#include "cave/recipe.hpp"
#include "cave/shape.hpp"

namespace doline {

struct StampOrder {
  std::string name;
  std::optional<Point> corner{};  ///< Without one, the seed picks a free place.
};

/// Reads "room.txt" or "room.txt@X,Y". Throws InputError.
[[nodiscard]] StampOrder parse_stamp_order(std::string_view text);
[[nodiscard]] std::string to_string(const StampOrder& order);

/// Adds each order's room to the cave's pins, and returns where they lie. A free place leaves room for a passage
/// between the room and the border, the other rooms and any pinned cell. Throws InputError if a room does not fit.
[[nodiscard]] std::vector<Placement> place_stamps(std::span<const StampOrder> orders, std::span<const Pins> rooms,
                                                  const Recipe& recipe, const Shaping& shaping, Pins& pins);

}  // namespace doline
