// What the searches that go breadth first share.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cave/regions/labels.hpp"
#include "cave/shape.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

/// Cells numbered within a frame one cell wide, so that a step needs no test for the edge. On hexagons each row is half
/// a number longer, so that the same steps serve even and odd rows.
class Frame {
 public:
  /// The connectivity is that of the floor.
  Frame(Extent size, int connectivity, double bytes_per_cell, std::string_view work)
      : size_(size),
        labelling_(labelling_of(size, false, connectivity, false)),
        double_pitch_(2 * (size.width + 2) + (labelling_.hex ? 1 : 0)),
        slice_(divide_up(double_pitch_ * (size.height + 2), 2)),
        count_(slice_ * (size.is_3d() ? size.depth + 2 : 1)) {
    if (count_ > UINT32_MAX) refuse("{} is too large for {}", to_string(size), work);
    require_memory(bytes_per_cell * static_cast<double>(count_), work);
  }

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(count_); }

  /// Of a cell whose row counts through all slices.
  [[nodiscard]] std::uint32_t index(Point cell) const {
    const std::int64_t z = size_.is_3d() ? cell.y / size_.height : 0;
    const std::int64_t y = cell.y - z * size_.height;
    return static_cast<std::uint32_t>((size_.is_3d() ? z + 1 : 0) * slice_ + (y + 1) * double_pitch_ / 2 + cell.x + 1);
  }

  [[nodiscard]] Point cell(std::uint32_t index) const {
    const std::int64_t in_slice = size_.is_3d() ? index % slice_ : index;
    const std::int64_t row = 2 * in_slice / double_pitch_;
    return {in_slice - row * double_pitch_ / 2 - 1, row - 1, size_.is_3d() ? index / slice_ - 1 : 0};
  }

  /// What to add, wrapping, to reach each cell that shares a side or a face. With `diagonals`, those that the
  /// connectivity also joins follow.
  [[nodiscard]] std::vector<std::uint32_t> moves(bool diagonals) const {
    const auto down = static_cast<std::uint32_t>(double_pitch_ / 2);
    const auto deeper = static_cast<std::uint32_t>(slice_);
    const bool corners = diagonals && labelling_.diagonal;
    std::vector<std::uint32_t> all;
    const auto add = [&](std::initializer_list<std::uint32_t> moves) {
      for (const std::uint32_t move : moves) {
        all.push_back(move);
        all.push_back(-move);
      }
    };
    add({1, down});
    if (labelling_.hex) add({down + 1});
    if (size_.is_3d()) add({deeper});
    if (corners) add({down + 1, down - 1});
    if (corners && size_.is_3d())
      add({deeper + 1, deeper - 1, deeper + down, deeper - down, deeper + down + 1, deeper + down - 1,
           deeper - down + 1, deeper - down - 1});
    return all;
  }

 private:
  Extent size_;
  Labelling labelling_;
  std::int64_t double_pitch_;
  std::int64_t slice_;
  std::int64_t count_;
};

/// No passage and no way to an exit crosses an edge.
[[nodiscard]] inline Terrain unwrapped(const Terrain& terrain) {
  return {.connectivity = terrain.connectivity, .isa = terrain.isa};
}

}  // namespace doline
