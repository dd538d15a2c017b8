// Where the cells of a cave of hexagons lie in its picture. They stand on a corner, and odd rows lie half a cell to the
// right.
#pragma once

#include <functional>
#include <optional>

#include "io/grid/cave_look.hpp"

namespace doline {

class HexPicture {
 public:
  /// A hexagon is `scale` pixels wide, but at least 8 and an even number.
  HexPicture(Extent cave, int scale);

  [[nodiscard]] int hexagon_width() const { return static_cast<int>(width_); }
  [[nodiscard]] Extent size() const { return {cave_.width * width_ + width_ / 2, cave_.height * pitch_ + pitch_ / 3}; }
  [[nodiscard]] Point centre_of(Point cell) const {
    return {cell.x * width_ + (1 + (cell.y & 1)) * width_ / 2, cell.y * pitch_ + 2 * pitch_ / 3};
  }

  /// Writes a row, a byte a pixel. What lies beside the cave is 1, as wall is.
  void draw(std::int64_t row, const std::function<std::uint8_t(Point)>& colour_of, std::uint8_t* pixels) const;

  /// The same in the look's palette.
  void draw(std::int64_t row, const BitGrid& cave, const CaveLook& look, const std::optional<Spawn>& spawn,
            std::uint8_t* pixels) const;

  /// The picture as a grid, with a cell for each pixel.
  [[nodiscard]] BitGrid walls_of(const BitGrid& cave) const;

 private:
  Extent cave_;
  std::int64_t width_;
  std::int64_t pitch_;  ///< From one row's centres to the next one's.
};

}  // namespace doline
