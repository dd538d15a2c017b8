#include "cave/make/outlines.hpp"

#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"

namespace doline {
namespace {

/// A cell's sides count clockwise: from the top of a square, and from the upper right of a hexagon.
struct CellSide {
  Point cell;
  std::size_t side;

  friend bool operator==(CellSide, CellSide) = default;
};

class OutlineTracer {
 public:
  OutlineTracer(const BitGrid& grid, bool hex)
      : grid_(grid), hex_(hex), sides_(hex ? 6 : 4), traced_(static_cast<std::size_t>(grid.size().cells())) {}

  [[nodiscard]] std::vector<Outline> trace_all() {
    std::vector<Outline> all;
    for (Point cell; cell.y < grid_.height(); ++cell.y) {
      stop_if_interrupted();
      for (cell.x = 0; cell.x < grid_.width(); ++cell.x) {
        for (std::size_t side = 0; side < sides_ && grid_.wall(cell); ++side) {
          if (!is_wall(beyond({cell, side})) && (traced(cell) >> side & 1) == 0) all.push_back(trace({cell, side}));
        }
      }
    }
    return all;
  }

 private:
  [[nodiscard]] bool is_wall(Point cell) const { return lies_in(grid_.size(), {cell, {1, 1}}) && grid_.wall(cell); }

  [[nodiscard]] std::uint8_t& traced(Point cell) {
    return traced_[static_cast<std::size_t>(cell.y * grid_.width() + cell.x)];
  }

  [[nodiscard]] Point beyond(CellSide at) const {
    constexpr std::array<Point, 4> squares{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    constexpr std::array<Point, 6> hexagons{{{0, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    if (!hex_) return at.cell + squares[at.side];
    const Point step = hexagons[at.side];
    return at.cell + step + Point{step.y != 0 ? at.cell.y & 1 : 0};
  }

  [[nodiscard]] std::array<double, 2> start_of(CellSide at) const {
    constexpr std::array<std::array<double, 2>, 4> square{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    constexpr std::array<std::array<double, 2>, 6> hexagon{
        {{0.5, 0}, {1, 0.25}, {1, 0.75}, {0.5, 1}, {0, 0.75}, {0, 0.25}}};
    const auto x = static_cast<double>(at.cell.x);
    const auto y = static_cast<double>(at.cell.y);
    if (!hex_) return {x + square[at.side][0], y + square[at.side][1]};
    return {x + hexagon[at.side][0] + ((at.cell.y & 1) != 0 ? 0.5 : 0), 0.75 * y + hexagon[at.side][1]};
  }

  [[nodiscard]] CellSide after(CellSide at) const {
    const CellSide round_corner{at.cell, (at.side + 1) % sides_};
    const Point ahead = beyond(round_corner);
    if (!is_wall(ahead)) return round_corner;
    const std::size_t turned_out = (at.side + sides_ - 1) % sides_;
    if (hex_) return {ahead, turned_out};
    const Point diagonal = beyond({ahead, at.side});
    return is_wall(diagonal) ? CellSide{diagonal, turned_out} : CellSide{ahead, at.side};
  }

  [[nodiscard]] Outline trace(CellSide first) {
    Outline corners;
    CellSide at = first;
    do {
      stop_if_interrupted();  // One outline may run through the whole cave.
      traced(at.cell) |= static_cast<std::uint8_t>(1U << at.side);
      const CellSide next = after(at);
      if (next.side != at.side) corners.push_back(start_of(next));
      at = next;
    } while (at != first);
    return corners;
  }

  const BitGrid& grid_;
  bool hex_;
  std::size_t sides_;
  std::vector<std::uint8_t> traced_;  ///< For each cell, a bit for each side.
};

}  // namespace

std::vector<Outline> trace_outlines(const BitGrid& grid, bool hex) {
  constexpr double usual_bytes_per_cell = 16;
  require_memory(usual_bytes_per_cell * static_cast<double>(grid.size().cells()), "tracing the outlines");
  return OutlineTracer(grid, hex).trace_all();
}

}  // namespace doline
