// What the searches that go breadth first share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cave/shape.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

/// Cells numbered within a frame one cell wide, so that a step needs no test for the edge.
class Frame {
 public:
  Frame(Extent size, double bytes_per_cell, std::string_view work)
      : pitch_(size.width + 2), count_(pitch_ * (size.height + 2)) {
    if (count_ > UINT32_MAX) refuse("{} is too large for {}", to_string(size), work);
    require_memory(bytes_per_cell * static_cast<double>(count_), work);
  }

  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(count_); }
  [[nodiscard]] std::uint32_t index(Point cell) const {
    return static_cast<std::uint32_t>((cell.y + 1) * pitch_ + cell.x + 1);
  }
  [[nodiscard]] Point cell(std::uint32_t index) const { return {index % pitch_ - 1, index / pitch_ - 1}; }

  /// What to add, wrapping, to reach each neighbour. The first four are not diagonal, and i ^ 1 is the way back.
  [[nodiscard]] std::array<std::uint32_t, 8> moves() const {
    const auto down = static_cast<std::uint32_t>(pitch_);
    return {1, -1U, down, -down, down + 1, -down - 1, down - 1, 1 - down};
  }

 private:
  std::int64_t pitch_;
  std::int64_t count_;
};

/// No passage and no way to an exit crosses an edge.
[[nodiscard]] inline Terrain unwrapped(const Terrain& terrain) {
  return {.connectivity = terrain.connectivity, .isa = terrain.isa};
}

}  // namespace doline
