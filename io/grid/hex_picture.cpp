#include "io/grid/hex_picture.hpp"

#include <algorithm>

#include "kernels/base/interrupt.hpp"

namespace doline {

HexPicture::HexPicture(Extent cave, int scale)
    : cave_(cave), width_(std::max(scale + scale % 2, 8)), pitch_((866 * width_ + 500) / 1000) {}

/// A pixel belongs to the nearest centre, which lies in the row just above it or in that just below.
void HexPicture::draw(std::int64_t row, const std::function<std::uint8_t(Point)>& colour_of,
                      std::uint8_t* pixels) const {
  const std::int64_t above = (row - centre_of({}).y + pitch_) / pitch_ - 1;
  for (std::int64_t x = 0; x < size().width; ++x) {
    const auto in_row = [&](std::int64_t y) { return Point{(x + width_ - (y & 1) * width_ / 2) / width_ - 1, y}; };
    const auto distance = [&](Point cell) {
      const Point gap = Point{2 * x + 1, 2 * row + 1} - centre_of(cell) - centre_of(cell);
      return gap.x * gap.x + gap.y * gap.y;
    };
    const Point cell = std::ranges::min(in_row(above), in_row(above + 1), {}, distance);
    const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < cave_.width && cell.y < cave_.height;
    pixels[x] = inside ? colour_of(cell) : 1;
  }
}

void HexPicture::draw(std::int64_t row, const BitGrid& cave, const CaveLook& look, const std::optional<Spawn>& spawn,
                      std::uint8_t* pixels) const {
  const auto colour_of = [&](Point cell) { return look.mark_at(cell, spawn).value_or(cave.wall(cell) ? 1 : 0); };
  draw(row, colour_of, pixels);
}

BitGrid HexPicture::walls_of(const BitGrid& cave) const {
  BitGrid picture(size());
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(picture.width()));
  for (std::int64_t y = 0; y < picture.height(); ++y) {
    stop_if_interrupted();
    draw(y, cave, {}, {}, pixels.data());
    for (std::int64_t x = 0; const std::uint8_t pixel : pixels) picture.set({x++, y}, pixel != 0);
  }
  return picture;
}

}  // namespace doline
