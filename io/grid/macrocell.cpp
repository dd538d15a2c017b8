// Golly's macrocell format: a quadtree, a node a line, in which equal squares are written once. The last is the root.
#include <array>
#include <bit>

#include "io/grid/pattern.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {
namespace {

/// A square of 2^level cells a side.
struct Node {
  int level = 0;
  std::uint64_t cells = 0;                ///< Of a leaf, eight to a row.
  std::array<std::size_t, 4> quarters{};  ///< In reading order. Node 0 is empty.
  Area walls{};                           ///< From its own top left.
  std::optional<Point> painted_at{};      ///< Where on the canvas its walls were first painted.

  [[nodiscard]] Point corner_of(std::size_t quarter) const {
    const std::int64_t half = std::int64_t{1} << (level - 1);
    return {quarter % 2 == 1 ? half : 0, quarter >= 2 ? half : 0};
  }

  void add_wall(int x, int y) {
    cells |= std::uint64_t{1} << (8 * y + x);
    walls = enclosing(walls, {{x, y}, {1, 1}});
  }
};

Node parse_leaf(std::string_view line) {
  Node node{3};
  for (int x = 0, y = 0; const char c : line) {
    if (c != '$' && ((c != '.' && c != '*') || x >= 8 || y >= 8))
      refuse("{} is not a leaf of 8x8 cells", in_quotes(line));
    if (c == '*') node.add_wall(x, y);
    x = c == '$' ? 0 : x + 1;
    y += c == '$' ? 1 : 0;
  }
  return node;
}

Node parse_branch(std::string_view line, const std::vector<Node>& nodes, Pattern& pattern) {
  std::vector<std::string_view> words = split(line, ' ');
  std::erase(words, "");
  if (words.size() != 5) refuse("{} is not a node: a level, and its four quarters", in_quotes(line));
  Node node{static_cast<int>(parse_integer(words[0], 1, 61))};
  for (std::size_t i = 0; i < 4; ++i) {
    // With more than two states, the quarters of the lowest level are cells.
    if (node.level == 1) {
      if (pattern.is_alive(static_cast<int>(parse_integer(words[i + 1], 0, 255))))
        node.add_wall(static_cast<int>(i % 2), static_cast<int>(i / 2));
      continue;
    }
    const auto number = node.quarters.at(i) =
        static_cast<std::size_t>(parse_integer(words[i + 1], 0, std::ssize(nodes) - 1));
    const Node& quarter = nodes[number];
    if (number > 0 && quarter.level != node.level - 1)
      refuse("node {} must be exactly one level below this one", number);
    node.walls = enclosing(node.walls, {quarter.walls.corner + node.corner_of(i), quarter.walls.size});
  }
  return node;
}

/// A node that comes again is copied, a word at a time, so that a few lines cannot take minutes.
void paint_node(std::vector<Node>& nodes, Node& node, Point corner, Pattern& pattern) {
  if (node.walls.size.width == 0) return;
  stop_if_interrupted();
  const Point place = corner + node.walls.corner - pattern.corner;
  if (node.painted_at) return pattern.canvas->paste(*pattern.canvas, {*node.painted_at, node.walls.size}, place);
  node.painted_at = place;
  for (std::uint64_t left = node.cells; left != 0; left &= left - 1)
    pattern.add_walls(corner + Point{std::countr_zero(left) % 8, std::countr_zero(left) / 8}, 1);
  for (std::size_t i = 0; i < 4 && node.cells == 0; ++i)
    paint_node(nodes, nodes[node.quarters.at(i)], corner + node.corner_of(i), pattern);
}

}  // namespace

void walk_macrocell(std::string_view text, Pattern& pattern) {
  std::vector<Node> nodes(1);
  for_each_line(text, [&](std::string_view line, std::int64_t /*number*/) {
    if (line.starts_with("#R")) pattern.set_rule(line.substr(2));
    if (line.starts_with("#FRAME"))
      refuse("it is a timeline of many patterns; in Golly, delete the timeline and save a single pattern");
    if (line.starts_with('#') || line.starts_with('[')) return true;
    nodes.push_back(line.find_first_of(".*$") == 0 ? parse_leaf(line) : parse_branch(line, nodes, pattern));
    return true;
  });
  Node& root = nodes.back();
  if (root.walls.size.width == 0) return;
  const std::int64_t half = std::int64_t{1} << (root.level - 1);
  const Point corner{-half, 1 - half};
  // A few lines can hold more cells than could ever be counted, so it is measured by its nodes.
  pattern.walls = {corner + root.walls.corner, root.walls.size};
  if (pattern.canvas != nullptr) paint_node(nodes, root, corner, pattern);
}

}  // namespace doline
