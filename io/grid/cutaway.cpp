#include "io/grid/cutaway.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/grid/formats.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

using Direction = std::array<double, 3>;
using Voxel = std::array<std::int64_t, 3>;

// The view is from above the corner at the highest x, y and z, without perspective. These are at right angles.
constexpr Direction view_forward{-0.5265, -0.6739, -0.5183};
constexpr Direction view_right{0.7880, -0.6157, 0};
constexpr Direction view_down{0.3191, 0.4084, -0.8552};
constexpr Direction towards_light{0.25, 0.52, 0.82};

constexpr double usual_pixels = 880;
constexpr std::int64_t margin_pixels = 10;

// The palette: the background, the cut rock as it faces each axis, and then the caverns from dark to bright.
constexpr int first_rock = 1;
constexpr int first_cavern = 4;
constexpr int cavern_shades = 120;

double dot(const Direction& a, const Direction& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Direction sides_of(Extent cave) {
  return {static_cast<double>(cave.width), static_cast<double>(cave.height), static_cast<double>(cave.depth)};
}

/// The length of the block's shadow on that line.
double span_along(const Direction& line, Extent cave) {
  return dot({std::abs(line[0]), std::abs(line[1]), std::abs(line[2])}, sides_of(cave));
}

double pixels_a_cell(Extent cave, int scale) {
  return scale * usual_pixels / std::max(span_along(view_right, cave), span_along(view_down, cave));
}

std::vector<Colour> cutaway_palette(const CaveLook& look) {
  const auto dimmed = [](Colour colour, double share) {
    const auto part = [&](int value) { return static_cast<std::uint8_t>(share * value); };
    return Colour{part(colour.red), part(colour.green), part(colour.blue)};
  };
  std::vector<Colour> palette{{255, 255, 255}};
  for (const double share : {0.5, 0.72, 1.0}) palette.push_back(dimmed(look.rock(), share));
  const Colour cavern = look.floor == floor_colour ? Colour{255, 214, 92} : look.floor;
  for (int shade = 0; shade < cavern_shades; ++shade)
    palette.push_back(dimmed(cavern, 0.3 + 0.7 * shade / (cavern_shades - 1)));
  return palette;
}

class CutawayView {
 public:
  CutawayView(const BitGrid& cave, int scale)
      : cave_(cave),
        sides_{cave.size().width, cave.size().height, cave.size().depth},
        size_(cutaway_size(cave.size(), scale)),
        pixels_(pixels_a_cell(cave.size(), scale)) {}

  /// Follows the pixel's ray from cell to cell.
  [[nodiscard]] std::uint8_t colour_at(Point pixel) const {
    const double right = (static_cast<double>(2 * pixel.x + 1 - size_.width)) / 2 / pixels_;
    const double down = (static_cast<double>(2 * pixel.y + 1 - size_.height)) / 2 / pixels_;
    const Direction sides = sides_of(cave_.size());
    Direction start{};
    Direction crossings{};  // How far along the ray it next passes into another cell, along each axis.
    for (std::size_t i = 0; i < 3; ++i) {
      start[i] = sides[i] / 2 + right * view_right[i] + down * view_down[i];
      crossings[i] = (sides[i] - start[i]) / view_forward[i];
    }
    auto axis = static_cast<std::size_t>(std::ranges::max_element(crossings) - crossings.begin());
    double along = crossings[axis];
    Voxel cell{};
    for (std::size_t i = 0; i < 3; ++i) {
      cell[i] = std::min(static_cast<std::int64_t>(std::floor(start[i] + along * view_forward[i])), sides_[i] - 1);
      crossings[i] = (static_cast<double>(cell[i]) - start[i]) / view_forward[i];
    }
    std::optional<double> entered;
    for (; std::ranges::min(cell) >= 0; --cell[axis], crossings[axis] -= 1 / view_forward[axis]) {
      if (!is_cut_away(cell)) {
        if (is_wall(cell))
          return entered ? cavern_shade(cell, axis, along - *entered) : static_cast<std::uint8_t>(first_rock + axis);
        if (!entered) entered = along;
      }
      axis = static_cast<std::size_t>(std::ranges::min_element(crossings) - crossings.begin());
      along = crossings[axis];
    }
    return entered ? cavern_shade(cell, axis, along - *entered) : 0;
  }

 private:
  [[nodiscard]] bool is_cut_away(Voxel cell) const {
    return 2 * cell[0] >= sides_[0] && 2 * cell[1] >= sides_[1] && 2 * cell[2] >= sides_[2];
  }

  /// The block's far faces close its caverns, and its near ones are open.
  [[nodiscard]] bool is_wall(Voxel cell) const {
    if (std::ranges::min(cell) < 0) return true;
    return cave_.wall(
        {std::min(cell[0], sides_[0] - 1), std::min(cell[1], sides_[1] - 1), std::min(cell[2], sides_[2] - 1)});
  }

  /// By the slope of the wall around the cell, and darker the deeper it lies.
  [[nodiscard]] std::uint8_t cavern_shade(Voxel cell, std::size_t axis, double depth) const {
    constexpr double half_light_depth = 14;
    Direction normal{};
    normal[axis] = 2;
    for (const Point near : around_) {
      if (is_wall({cell[0] + near.x, cell[1] + near.y, cell[2] + near.z})) continue;
      normal = {normal[0] + static_cast<double>(near.x), normal[1] + static_cast<double>(near.y),
                normal[2] + static_cast<double>(near.z)};
    }
    const double lit = std::clamp(dot(normal, towards_light) / std::sqrt(dot(normal, normal) + 1e-9), 0.0, 1.0);
    const double light = (0.35 + 0.65 * lit) * half_light_depth / (half_light_depth + depth);
    return static_cast<std::uint8_t>(first_cavern + light * (cavern_shades - 1));
  }

  const BitGrid& cave_;
  Voxel sides_;
  Extent size_;
  double pixels_;
  std::vector<Point> around_ = Lattice(Neighborhood::moore, 1, 3).offsets();
};

}  // namespace

Extent cutaway_size(Extent cave, int scale) {
  const auto side = [&](const Direction& line) {
    return static_cast<std::int64_t>(span_along(line, cave) * pixels_a_cell(cave, scale)) + 2 * margin_pixels;
  };
  return {side(view_right), side(view_down)};
}

void write_cutaway(OutputFile& file, const GridHeader& header, const BitGrid& cave) {
  const CutawayView view(cave, header.scale);
  const Extent size = cutaway_size(cave.size(), header.scale);
  PngWriter png(file, size, cutaway_palette(header.look), picture_facts(header));
  std::vector<std::uint8_t> row(static_cast<std::size_t>(size.width));
  for (std::int64_t y = 0; y < size.height; ++y) {
    parallel_spans(size.width, 256, [&](std::int64_t first, std::int64_t end) {
      stop_if_interrupted();
      for (std::int64_t x = first; x < end; ++x) row[static_cast<std::size_t>(x)] = view.colour_at({x, y});
    });
    png.write_row(row.data());
  }
  png.close();
}

}  // namespace doline
