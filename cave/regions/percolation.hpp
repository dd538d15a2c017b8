// Whether floor wraps round a torus or spans it, as cells are added to it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/bit_grid.hpp"

namespace doline {

/// The ways in which floor percolates. To span is to join the left and right columns without crossing an edge.
enum Passage : std::size_t { wraps_x, wraps_y, spans_across, passage_count };

/// The regions of the torus cut open are sets in a union-find. Those that reach a cut get an anchor in a second, small
/// one, which counts the turns round the torus between them. A loop with turns in it wraps.
class Percolation {
 public:
  /// Of under 2^31 cells. The connectivity is as for `measure`.
  Percolation(Extent size, int connectivity);

  /// Here a set bit is floor. Call `label` after changing it.
  [[nodiscard]] BitGrid& floor() { return floor_; }
  void label();

  /// Turns a wall into floor. Its row counts through all slices.
  void add(Point cell);

  [[nodiscard]] const std::array<bool, passage_count>& passages() const { return passages_; }

 private:
  struct Anchor {
    int parent;
    Point turns;  ///< From the parent to here.
    int sides;    ///< Of its region: 1 for the left column, and 2 for the right.
  };

  static constexpr int unanchored = -1;

  [[nodiscard]] bool is_floor(Point cell) const { return floor_.wall(cell); }
  [[nodiscard]] int node_of(Point cell) const;
  [[nodiscard]] int root_of(int node);
  void join(int a, int b);
  void start_runs(std::int64_t word, std::int64_t y);
  void join_runs(std::int64_t word, std::int64_t y, std::int64_t other, bool left, bool right);
  void join_inner_square(Point cell, int node);
  void label_squares();
  void label_lattice();
  void link_all(Point cell);
  void link(Point cell, Point step);
  [[nodiscard]] int anchor_of(int node);
  void touch(int anchor, int sides);
  void touch_sides(Point cell);
  [[nodiscard]] int top_anchor(int anchor, Point& turns);
  void tie(int from, int to, Point turns);

  Extent size_;
  bool diagonal_;
  bool is_square_;
  std::array<std::vector<Point>, 2> steps_;  ///< To the cells that one in an even or an odd row is joined to.
  BitGrid floor_;
  BitGrid starts_;  ///< The cells that are nodes. Any other floor belongs to the nearest of them to its left.
  /// By cell. A root has `unanchored`, or -2 less its anchor's number.
  std::vector<int> parents_;
  std::vector<Anchor> anchors_;
  std::array<bool, passage_count> passages_{};
};

}  // namespace doline
