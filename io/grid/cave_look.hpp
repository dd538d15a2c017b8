// The colours of a cave's pictures, and the marks of its start and exit.
#pragma once

#include <optional>

#include "cave/shape.hpp"
#include "io/base/png.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key show_spawn{"show_spawn"};
}  // namespace key

struct CaveLook {
  Colour floor = floor_colour;
  Colour wall = wall_colour;
  Colour start{0, 114, 178};
  Colour exit{213, 94, 0};
  bool show_spawn = false;

  /// Floor and wall, and then with `show_spawn` the start and the exit.
  [[nodiscard]] std::vector<Colour> palette() const;

  /// The colour of wall in three dimensions, where the usual black would show no shading.
  [[nodiscard]] Colour rock() const { return wall == wall_colour ? Colour{112, 108, 104} : wall; }

  /// Draws a row of cells in that palette, a byte a pixel.
  void draw(const Band& band, std::int64_t row, const std::optional<Spawn>& spawn, int scale,
            std::uint8_t* pixels) const;

  /// The colour of the mark on that cell, if it has one.
  [[nodiscard]] std::optional<std::uint8_t> mark_at(Point cell, const std::optional<Spawn>& spawn) const {
    if (!show_spawn || !spawn || (cell != spawn->start && cell != spawn->exit)) return std::nullopt;
    return cell == spawn->exit ? 3 : 2;
  }

  /// Only the marks that lie in the cave's row `y`.
  void mark(std::int64_t y, const std::optional<Spawn>& spawn, int scale, std::uint8_t* pixels) const;
};

[[nodiscard]] Settings settings_of(CaveLook& look);

/// What differs from the usual look, as a picture stores it.
[[nodiscard]] Record record_of(CaveLook look);

/// Throws InputError if wall could not be told from floor.
void check(const CaveLook& look);

/// As #rrggbb.
[[nodiscard]] std::string to_string(Colour colour);

}  // namespace doline
