// Which cells a net reads, and where in its weights each pattern of them leads.
#pragma once

#include <vector>

#include "evolve/board.hpp"
#include "evolve/net/net_code.hpp"

namespace doline {

inline constexpr int max_shapes = 64;

/// Some cells, read together through one table of weights. It is placed at each of its repeats, and at their images
/// under the board's symmetries.
struct NetShape {
  enum class Role {
    local,   ///< It feeds the units of its own cells. It is straight, and no two such placements share two cells.
    global,  ///< It feeds the units of the whole board.
    added,   ///< The same, but a mutation made it, and another may take it away.
  };

  Role role = Role::global;
  std::vector<Point> cells{};
  Point repeats{1, 1};
  Point stride{1, 1};

  friend bool operator==(const NetShape&, const NetShape&) = default;
};

/// All of a net that learning leaves alone.
struct Architecture {
  Extent board;
  int states = 3;  ///< Of a cell: 4 if it tells rock from the other side's marks.
  int width = row_units;
  std::vector<NetShape> shapes{};  ///< The local ones first.
  bool gravity = false;            ///< Its only symmetry is the mirror from left to right.

  friend bool operator==(const Architecture&, const Architecture&) = default;
};

/// Whole rows and columns, and any diagonals; or on a larger board overlapping parts of them.
[[nodiscard]] Architecture founder_architecture(Extent board, bool with_rock, int width, Variant variant = {});

/// The most units that a net for this board can have.
[[nodiscard]] int widest_net(Extent board);

/// The rows and columns, if they are short enough to feed units of their own cells.
[[nodiscard]] std::vector<NetShape> local_shapes(const Architecture& architecture);

class Layout {
 public:
  /// Throws InputError if the architecture makes no sense, or is too large.
  explicit Layout(Architecture architecture);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }
  [[nodiscard]] const LayoutCode& code() const { return code_; }

  /// Where a shape's rows of weights begin. After the last shape, that is their number.
  [[nodiscard]] std::size_t first_row(std::size_t shape) const { return first_rows_[shape]; }
  [[nodiscard]] std::size_t rows() const { return first_rows_.back(); }

  /// For each local row, a bit for each of its cells that is empty.
  [[nodiscard]] const std::vector<std::uint8_t>& live_cells() const { return live_cells_; }

  [[nodiscard]] std::size_t touch_count() const { return touches_.size(); }

 private:
  using Cells = std::vector<int>;

  void add_shape(const NetShape& shape, std::vector<Cells>& placements);
  void add_patterns(const NetShape& shape, const std::vector<Cells>& orders);
  void list_touches(const std::vector<Cells>& placements);
  void cross_locals(const std::vector<Cells>& placements);

  Architecture architecture_;
  std::vector<std::size_t> first_rows_{0};
  std::vector<std::uint8_t> live_cells_;
  std::vector<std::uint16_t> positions_;
  std::vector<std::uint16_t> cells_;
  std::vector<std::int32_t> empty_patterns_;
  std::vector<std::int32_t> first_touches_;
  std::vector<Touch> touches_;
  std::vector<LocalPlacement> locals_;
  std::vector<std::uint32_t> rows_;
  LayoutCode code_{};
};

}  // namespace doline
