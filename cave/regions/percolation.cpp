#include "cave/regions/percolation.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "kernels/lattice.hpp"

namespace doline {
namespace {

/// The last set bit at or before x.
int last_start(std::uint64_t starts, std::int64_t x) {
  return static_cast<int>(x) - std::countl_zero(starts << (63 - x));
}

/// For each 3x3 of floor, a bit a cell in reading order: one neighbour of the middle for each group of them that is
/// connected without it.
std::array<std::uint16_t, 512> neighbours_to_join(bool diagonal) {
  constexpr unsigned middle = 0b000'010'000;
  const auto grown = [&](unsigned cells) {
    const unsigned wider = cells | (cells & 0b011'011'011) << 1 | (cells & 0b110'110'110) >> 1;
    const unsigned column = diagonal ? wider : cells;
    return wider | column << 3 | column >> 3;
  };
  std::array<std::uint16_t, 512> table{};
  for (unsigned cells = 0; cells < table.size(); ++cells) {
    const unsigned ring = cells & ~middle;
    for (unsigned left = ring & grown(middle); left != 0;) {
      unsigned group = left & -left;
      table[cells] |= static_cast<std::uint16_t>(group);
      while ((grown(group) & ring) != group) group = grown(group) & ring;
      left &= ~group;
    }
  }
  return table;
}

}  // namespace

Percolation::Percolation(Extent size, int connectivity)
    : size_(size),
      diagonal_(connectivity >= 8),
      is_square_(!size.is_3d() && connectivity != 6),
      floor_(size),
      starts_(size),
      parents_(static_cast<std::size_t>(size.cells())) {
  const Lattice lattice(diagonal_                    ? Neighborhood::moore
                        : is_square_ || size.is_3d() ? Neighborhood::von_neumann
                                                     : Neighborhood::hex,
                        1, size.is_3d() ? 3 : 2);
  steps_ = {lattice.offsets(false), lattice.offsets(true)};
}

inline int Percolation::node_of(Point cell) const {
  const std::int64_t row = floor_.row_of(cell);
  return static_cast<int>(row * size_.width + (cell.x & ~63)) + last_start(starts_.row(row)[cell.x >> 6], cell.x & 63);
}

inline int Percolation::root_of(int node) {
  int* const parents = parents_.data();
  for (;;) {
    const int parent = parents[node];
    if (parent < 0) return node;
    const int grandparent = parents[parent];
    if (grandparent < 0) return parent;
    node = parents[node] = grandparent;
  }
}

inline void Percolation::join(int a, int b) {
  const int first = root_of(a);
  const int second = root_of(b);
  if (first == second) return;
  int* const parents = parents_.data();
  const int root = std::min(first, second);
  const int other = std::exchange(parents[std::max(first, second)], root);
  if (other == unanchored) return;
  if (parents[root] == unanchored) {
    parents[root] = other;
    return;
  }
  touch(-2 - parents[root], anchors_[static_cast<std::size_t>(-2 - other)].sides);
  tie(-2 - parents[root], -2 - other, {});
}

/// Each run within the word is a node.
inline void Percolation::start_runs(std::int64_t word, std::int64_t y) {
  const std::uint64_t here = floor_.row(y)[word];
  const std::uint64_t starts = starts_.row(y)[word] = here & ~(here << 1);
  int* const parents = parents_.data() + y * size_.width + 64 * word;
  for (std::uint64_t left = starts; left != 0; left &= left - 1) parents[std::countr_zero(left)] = unanchored;
}

/// To those that they touch in the same word of an earlier row: straight across, and perhaps one cell to the left or
/// right.
inline void Percolation::join_runs(std::int64_t word, std::int64_t y, std::int64_t other, bool left, bool right) {
  const std::uint64_t here = floor_.row(y)[word];
  const std::uint64_t starts = starts_.row(y)[word];
  const std::uint64_t above = floor_.row(other)[word];
  const std::uint64_t starts_above = starts_.row(other)[word];
  const auto first = static_cast<int>(y * size_.width + 64 * word);
  const auto first_above = static_cast<int>(other * size_.width + 64 * word);
  const auto join_all = [&](std::uint64_t cells, int shift) {
    for (; cells != 0; cells &= cells - 1) {
      const int x = std::countr_zero(cells);
      join(first + last_start(starts, x), first_above + last_start(starts_above, x + shift));
    }
  };
  const std::uint64_t both = here & above;
  join_all(both & ~(both << 1), 0);
  if (left) join_all(starts & ~above & (above << 1), -1);
  if (right) join_all(here & ~(here >> 1) & ~above & (above >> 1), 1);
}

void Percolation::label() {
  anchors_.clear();
  passages_ = {};
  is_square_ ? label_squares() : label_lattice();
}

void Percolation::label_lattice() {
  for (std::int64_t row = 0; row < size_.rows(); ++row) {
    const std::int64_t y = row % size_.height;
    const bool hex = !size_.is_3d();
    for (std::int64_t word = 0; word < floor_.row_words(); ++word) {
      start_runs(word, row);
      if (y > 0) join_runs(word, row, row - 1, hex ? y % 2 == 0 : diagonal_, hex ? y % 2 == 1 : diagonal_);
      for (std::int64_t dy = diagonal_ ? -1 : 0; dy <= (diagonal_ ? 1 : 0) && row >= size_.height; ++dy) {
        if (y + dy >= 0 && y + dy < size_.height) join_runs(word, row, row - size_.height + dy, diagonal_, diagonal_);
      }
    }
  }
  // What is left is between words, and across the cuts.
  for (std::int64_t row = 0; row < size_.rows(); ++row) {
    const Point start{0, row % size_.height, row / size_.height};
    const bool at_cut = start.y == size_.height - 1 || start.z == size_.depth - 1;
    for (std::int64_t x = at_cut ? 0 : 63; x < size_.width - 1; x += at_cut ? 1 : 64) link_all(start + Point{x, 0});
    link_all(start + Point{size_.width - 1, 0});
    if (is_floor(start)) touch_sides(start);
  }
}

void Percolation::link_all(Point cell) {
  if (!is_floor(cell)) return;
  for (const Point step : steps_[static_cast<std::size_t>(cell.y % 2)]) link(cell, step);
  touch_sides(cell);
}

void Percolation::label_squares() {
  for (std::int64_t y = 0; y < size_.height; ++y) {
    for (std::int64_t word = 0; word < floor_.row_words(); ++word) {
      start_runs(word, y);
      if (y > 0) join_runs(word, y, y - 1, diagonal_, diagonal_);
    }
  }
  // What is left is between words, and across the cuts.
  const auto link_across = [&](Point cell, Point step) {
    if (!is_floor(cell)) return;
    link(cell, step);
    if (!diagonal_) return;
    link(cell, step + Point{step.y, step.x});
    link(cell, step - Point{step.y, step.x});
  };
  for (std::int64_t y = 0; y < size_.height; ++y) {
    for (std::int64_t x = 63; x < size_.width - 1; x += 64) link_across({x, y}, {1, 0});
    link_across({size_.width - 1, y}, {1, 0});
    for (const Point cell : {Point{0, y}, Point{size_.width - 1, y}}) {
      if (is_floor(cell)) touch_sides(cell);
    }
  }
  for (std::int64_t x = 0; x < size_.width; ++x) link_across({x, size_.height - 1}, {0, 1});
}

/// Most cells touch only one group of floor, and need no search for a root.
inline void Percolation::join_inner_square(Point cell, int node) {
  static const std::array groups{neighbours_to_join(false), neighbours_to_join(true)};
  const auto three_at = [&](std::int64_t y) {
    std::uint16_t cells = 0;
    std::memcpy(&cells, floor_.bytes(y) + ((cell.x - 1) >> 3), sizeof(cells));
    return static_cast<std::size_t>(cells >> ((cell.x - 1) & 7) & 7);
  };
  unsigned near = groups[diagonal_ ? 1 : 0][three_at(cell.y - 1) | three_at(cell.y) << 3 | three_at(cell.y + 1) << 6];
  const auto take_next = [&] {
    const int place = std::countr_zero(std::exchange(near, near & (near - 1)));
    return node_of(cell + Point{place % 3 - 1, place / 3 - 1});
  };
  if (near != 0) parents_[static_cast<std::size_t>(node)] = take_next();
  while (near != 0) join(node, take_next());
}

void Percolation::add(Point cell) {
  if (size_.is_3d()) cell = {cell.x, cell.y % size_.height, cell.y / size_.height};
  floor_.set(cell, true);
  starts_.set(cell, true);
  const int node = node_of(cell);
  parents_[static_cast<std::size_t>(node)] = unanchored;
  const auto at_end = [](std::int64_t place, std::int64_t side) { return place == 0 || place == side - 1; };
  if (at_end(cell.x, size_.width) || at_end(cell.y, size_.height) || (size_.is_3d() && at_end(cell.z, size_.depth)))
    return link_all(cell);
  if (is_square_) return join_inner_square(cell, node);
  const std::vector<Point>& steps = steps_[static_cast<std::size_t>(cell.y % 2)];
  unsigned there = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) there |= static_cast<unsigned>(is_floor(cell + steps[i])) << i;
  for (; there != 0; there &= there - 1)
    join(node, node_of(cell + steps[static_cast<std::size_t>(std::countr_zero(there))]));
}

void Percolation::link(Point cell, Point step) {
  const Point beyond = cell + step;
  const auto turn = [](std::int64_t place, std::int64_t side) { return place < 0 ? -1 : place >= side ? 1 : 0; };
  const Point turns{turn(beyond.x, size_.width), turn(beyond.y, size_.height), turn(beyond.z, size_.slices())};
  const Point other = beyond - Point{turns.x * size_.width, turns.y * size_.height, turns.z * size_.slices()};
  if (!is_floor(other)) return;
  if (turns == Point()) return join(node_of(cell), node_of(other));
  const int from = anchor_of(node_of(cell));
  tie(from, anchor_of(node_of(other)), turns);
}

int Percolation::anchor_of(int node) {
  int& entry = parents_[static_cast<std::size_t>(root_of(node))];
  if (entry == unanchored) {
    const auto anchor = static_cast<int>(anchors_.size());
    anchors_.push_back({anchor, {}, 0});
    entry = -2 - anchor;
  }
  return -2 - entry;
}

void Percolation::touch(int anchor, int sides) {
  if ((anchors_[static_cast<std::size_t>(anchor)].sides |= sides) == 3) passages_[spans_across] = true;
}

void Percolation::touch_sides(Point cell) {
  const int sides = (cell.x == 0 ? 1 : 0) | (cell.x == size_.width - 1 ? 2 : 0);
  if (sides != 0) touch(anchor_of(node_of(cell)), sides);
}

/// Adds to `turns` those from the top anchor to this one.
int Percolation::top_anchor(int anchor, Point& turns) {
  Anchor* const anchors = anchors_.data();
  while (anchors[anchor].parent != anchor) {
    Anchor& own = anchors[anchor];
    own.turns = own.turns + anchors[own.parent].turns;
    own.parent = anchors[own.parent].parent;
    turns = turns + own.turns;
    anchor = own.parent;
  }
  return anchor;
}

void Percolation::tie(int from, int to, Point turns) {
  Point to_turns;
  const int from_top = top_anchor(from, turns);
  const int to_top = top_anchor(to, to_turns);
  const Point gap = turns - to_turns;
  if (from_top != to_top) {
    Anchor& hung = anchors_[static_cast<std::size_t>(to_top)];
    hung.parent = from_top;
    hung.turns = gap;
    return;
  }
  if (gap.x != 0) passages_[wraps_x] = true;
  if (gap.y != 0) passages_[wraps_y] = true;
}

}  // namespace doline
