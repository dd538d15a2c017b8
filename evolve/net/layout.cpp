#include "evolve/net/layout.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>

#include "evolve/table/symmetry.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::size_t max_patterns = 19683;

void require_net(bool holds, std::string_view fault) {
  if (!holds) refuse("the net is invalid: {}", fault);
}

/// Longer ones would have too many patterns.
std::int64_t longest_line(bool with_rock) { return with_rock ? 6 : 8; }

NetShape straight(NetShape::Role role, Point first, std::int64_t length, Point repeats, Point stride = {1, 1}) {
  NetShape shape{role, {}, repeats, stride};
  for (std::int64_t i = 0; i < length; ++i) shape.cells.push_back(first + Point{i, 0});
  return shape;
}

/// The shapes that read the rows of a board. Gravity takes away its mirror of x, or that of y.
std::vector<NetShape> row_shapes(Extent board, std::int64_t longest, bool mirrors_x, bool mirrors_y) {
  using enum NetShape::Role;
  std::vector<NetShape> shapes;
  if (board.width <= longest && board.height <= longest) {
    for (std::int64_t y = 0; (mirrors_y ? 2 : 1) * y < board.height; ++y)
      shapes.push_back(straight(global, {0, y}, board.width, {1, 1}));
    return shapes;
  }
  const std::int64_t length = board.width <= longest ? board.width : std::min<std::int64_t>(longest, 7);
  shapes.push_back(straight(global, {}, length, {1, board.height}));
  // Their mirror images cover the other half of a row.
  const std::int64_t spare = board.width - length;
  const std::int64_t inner = mirrors_x ? (spare + 1) / 4 : (spare - 1) / 2;
  if (!mirrors_x && spare > 0) shapes.push_back(straight(global, {spare, 0}, length, {1, board.height}));
  if (inner > 0) shapes.push_back(straight(global, {2, 0}, length, {inner, board.height}, {2, 1}));
  return shapes;
}

NetShape transposed(NetShape shape) {
  for (Point* point : {&shape.repeats, &shape.stride}) std::swap(point->x, point->y);
  for (Point& cell : shape.cells) std::swap(cell.x, cell.y);
  return shape;
}

/// Those that fall to the right, of which the others are images. One of under three cells tells little.
std::vector<NetShape> diagonal_shapes(Extent board, std::int64_t longest, bool gravity) {
  const auto falling = [](Point first, std::int64_t length, Point repeats) {
    NetShape shape{NetShape::Role::global, {}, repeats};
    for (std::int64_t i = 0; i < length; ++i) shape.cells.push_back(first + Point{i, i});
    return shape;
  };
  const std::int64_t side = std::min(board.width, board.height);
  const bool whole = std::max(board.width, board.height) <= longest;
  const std::int64_t full = whole ? side : std::min({side, longest, std::int64_t{7}});
  std::vector<NetShape> shapes;
  if (!whole) shapes.push_back(falling({}, full, {board.width - full + 1, board.height - full + 1}));
  // Without gravity, a half turn takes the diagonals on one side of the middle to those on the other.
  const std::int64_t last = gravity ? board.width - 1 : (board.width + board.height) / 2 - board.height;
  for (std::int64_t start = 1 - board.height; start <= last; ++start) {
    const Point first{std::max<std::int64_t>(start, 0), std::max<std::int64_t>(-start, 0)};
    const std::int64_t length = std::min(board.width - first.x, board.height - first.y);
    if (length >= std::min<std::int64_t>(side, 3) && (whole || length < full))
      shapes.push_back(falling(first, length, {1, 1}));
  }
  return shapes;
}

/// With gravity, what a cell is worth rests on those under it. These are blocks of two rows, at every height.
std::vector<NetShape> block_shapes(Extent board, std::int64_t longest) {
  const std::int64_t width = std::min(board.width, longest / 2);
  std::vector<NetShape> shapes;
  for (std::int64_t y = 0; y + 2 <= board.height && std::max(board.width, board.height) <= longest; ++y) {
    for (std::int64_t x = 0; 2 * x + width <= board.width; ++x) {
      NetShape& shape = shapes.emplace_back();
      for (std::int64_t i = 0; i < 2 * width; ++i) shape.cells.push_back({x + i % width, y + i / width});
    }
  }
  return shapes;
}

void check_shape(const NetShape& shape, Extent board) {
  const std::int64_t most = shape.role == NetShape::Role::local ? max_local_cells : max_shape_cells;
  require_net(!shape.cells.empty() && std::ssize(shape.cells) <= most, "a shape has no cells, or too many");
  require_net(std::min({shape.repeats.x, shape.repeats.y, shape.stride.x, shape.stride.y}) >= 1,
              "a shape is never placed");
  const Point reach{(shape.repeats.x - 1) * shape.stride.x, (shape.repeats.y - 1) * shape.stride.y};
  for (const Point cell : shape.cells) {
    require_net(cell.x >= 0 && cell.y >= 0 && cell.x + reach.x < board.width && cell.y + reach.y < board.height,
                "a shape leaves the board");
    require_net(std::ranges::count(shape.cells, cell) == 1, "a shape has a cell twice");
  }
}

}  // namespace

Architecture founder_architecture(Extent board, bool with_rock, int width, Variant variant) {
  const std::int64_t longest = longest_line(with_rock);
  const bool gravity = variant.gravity;
  Architecture architecture{board, with_rock ? 4 : 3, width, row_shapes(board, longest, true, !gravity), gravity};
  if (board.width != board.height || gravity) {
    for (const NetShape& shape : row_shapes({board.height, board.width}, longest, !gravity, true))
      architecture.shapes.push_back(transposed(shape));
  }
  if (variant.diagonals)
    std::ranges::copy(diagonal_shapes(board, longest, gravity), std::back_inserter(architecture.shapes));
  if (gravity) std::ranges::copy(block_shapes(board, longest), std::back_inserter(architecture.shapes));
  return architecture;
}

int widest_net(Extent board) {
  return std::min(max_net_width, static_cast<int>(max_gains / board.cells()) / row_units * row_units);
}

std::vector<NetShape> local_shapes(const Architecture& architecture) {
  const auto [width, height, depth] = architecture.board;
  if (std::max(width, height) > longest_line(architecture.states == 4)) return {};
  std::vector shapes{straight(NetShape::Role::local, {}, width, {1, height})};
  if (width != height || architecture.gravity)
    shapes.push_back(transposed(straight(NetShape::Role::local, {}, height, {1, width})));
  return width == 1 && height == 1 ? std::vector<NetShape>() : shapes;
}

Layout::Layout(Architecture architecture) : architecture_(std::move(architecture)) {
  const auto& [board, states, width, shapes, gravity] = architecture_;
  require_net(std::min(board.width, board.height) >= 1 && std::max(board.width, board.height) <= max_board_side,
              "its board is out of range");
  require_net(states == 3 || states == 4, "its cells have neither 3 states nor 4");
  require_net(width >= row_units && width <= widest_net(board) && width % row_units == 0, "its width is out of range");
  require_net(std::ssize(shapes) <= max_shapes && std::ranges::is_sorted(shapes, {}, &NetShape::role),
              "its shapes are too many, or out of order");
  std::vector<Cells> placements;
  for (const NetShape& shape : shapes) add_shape(shape, placements);
  const int globals = static_cast<int>(placements.size()) - code_.local_placements;
  require_net(globals > 0 && code_.local_placements <= max_local_placements, "its shapes are not of the right roles");
  list_touches(placements);
  cross_locals(placements);

  code_.width = width;
  code_.rock_state = states - 1;
  code_.placements = static_cast<int>(placements.size());
  code_.local_rows = static_cast<int>(live_cells_.size());
  // A move's change to the cells' units is added to the board's in 16 bits.
  code_.highest_global =
      std::min((INT16_MAX - code_.crossing * code_.crossing * highest_local) / globals, 2 * net_point);
  for (int position = 0; position < max_shape_cells; ++position)
    code_.steps[position] = position == 0 ? 1 : states * code_.steps[position - 1];
  code_.positions = positions_.data();
  code_.cells = cells_.data();
  code_.empty_patterns = empty_patterns_.data();
  code_.first_touches = first_touches_.data();
  code_.touches = touches_.data();
  code_.locals = locals_.data();
  code_.rows = rows_.data();
}

void Layout::add_shape(const NetShape& shape, std::vector<Cells>& placements) {
  const Extent board = architecture_.board;
  check_shape(shape, board);
  // Where two images have the same cells, the order of one in the other is a symmetry of the shape itself.
  std::map<Cells, std::size_t> placed;
  std::set<Cells> orders;
  for (std::int64_t repeat = 0; repeat < shape.repeats.x * shape.repeats.y; ++repeat) {
    const Point shift{repeat % shape.repeats.x * shape.stride.x, repeat / shape.repeats.x * shape.stride.y};
    for (int symmetry = 0; symmetry < symmetry_count(board, architecture_.gravity); ++symmetry) {
      Cells cells;
      for (const Point cell : shape.cells) cells.push_back(image_of(cell + shift, symmetry, board));
      Cells sorted = cells;
      std::ranges::sort(sorted);
      const auto [place, is_new] = placed.emplace(sorted, placements.size());
      if (is_new) placements.push_back(cells);
      const Cells& first = placements[place->second];
      for (int& cell : cells) cell = static_cast<int>(std::ranges::find(first, cell) - first.begin());
      orders.insert(cells);
    }
    require_net(placements.size() <= max_placements, "its shapes are placed too often");
  }
  positions_.resize(placements.size(), static_cast<std::uint16_t>((1U << shape.cells.size()) - 1));
  empty_patterns_.resize(placements.size(), static_cast<std::int32_t>(rows_.size()));
  if (shape.role == NetShape::Role::local) code_.local_placements = static_cast<int>(placements.size());
  add_patterns(shape, {orders.begin(), orders.end()});
}

/// Patterns that are images of each other share their rows.
void Layout::add_patterns(const NetShape& shape, const std::vector<Cells>& orders) {
  const auto states = static_cast<std::size_t>(architecture_.states);
  const bool local = shape.role == NetShape::Role::local;
  std::vector<std::size_t> steps{1};
  while (steps.size() <= shape.cells.size()) steps.push_back(steps.back() * states);
  require_net(steps.back() <= max_patterns && first_rows_.back() < 1 << 24, "a shape has too many patterns");
  require_net(!local || orders.size() == 1 || (orders.size() == 2 && std::ranges::is_sorted(orders[1], std::greater())),
              "a local shape is not straight");

  constexpr std::uint32_t unset = UINT32_MAX;
  const std::size_t first = rows_.size();
  rows_.resize(first + steps.back(), unset);
  std::size_t row = first_rows_.back();
  for (std::size_t pattern = 0; pattern < steps.back(); ++pattern) {
    if (rows_[first + pattern] != unset) continue;
    std::array<std::size_t, max_shape_cells> digits{};
    unsigned live = 0;
    for (std::size_t i = 0, rest = pattern; i < shape.cells.size(); ++i, rest /= states) {
      digits[i] = rest % states;
      live |= digits[i] == 0 ? 1U << i : 0;
    }
    for (const Cells& order : orders) {
      std::size_t image = 0;
      for (std::size_t i = 0; i < order.size(); ++i) image += digits[i] * steps[static_cast<std::size_t>(order[i])];
      rows_[first + image] = static_cast<std::uint32_t>(row_units * row) + (local && image != pattern ? 1 : 0);
    }
    if (local) live_cells_.push_back(static_cast<std::uint8_t>(live));
    row += local ? 1 : static_cast<std::size_t>(architecture_.width / row_units);
  }
  first_rows_.push_back(row);
}

void Layout::list_touches(const std::vector<Cells>& placements) {
  std::vector<std::vector<Touch>> by_cell(static_cast<std::size_t>(architecture_.board.cells()));
  for (std::uint16_t placement = 0; const Cells& cells : placements) {
    for (Touch touch{placement++, 0}; const int cell : cells) {
      by_cell[static_cast<std::size_t>(cell)].push_back(touch);
      cells_.push_back(static_cast<std::uint16_t>(cell));
      ++touch.position;
    }
    cells_.resize(std::size_t{placement} * max_shape_cells);
  }
  const auto is_local = [&](const Touch& touch) { return touch.placement < code_.local_placements; };
  code_.crossing = static_cast<int>(std::ranges::count_if(by_cell[0], is_local));
  for (const std::vector<Touch>& touches : by_cell) {
    require_net(std::ranges::count_if(touches, is_local) == code_.crossing && code_.crossing <= max_crossing,
                "its local shapes do not cover the board evenly");
    first_touches_.push_back(static_cast<std::int32_t>(touches_.size()));
    touches_.insert(touches_.end(), touches.begin(), touches.end());
  }
  first_touches_.push_back(static_cast<std::int32_t>(touches_.size()));
}

void Layout::cross_locals(const std::vector<Cells>& placements) {
  for (int placement = 0; placement < code_.local_placements; ++placement) {
    const Cells& cells = placements[static_cast<std::size_t>(placement)];
    LocalPlacement& local = locals_.emplace_back(LocalPlacement{static_cast<std::int32_t>(cells.size()), {}, {}});
    std::set<int> crossed;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::uint16_t* slot = local.slots[i];
      const Touch* touches = touches_.data() + first_touches_[static_cast<std::size_t>(cells[i])];
      for (const Touch& other : std::span(touches, static_cast<std::size_t>(code_.crossing))) {
        if (other.placement == placement) {
          local.crossings[i] = static_cast<std::uint16_t>(code_.crossing * cells[i] + (&other - touches));
          continue;
        }
        require_net(crossed.insert(other.placement).second, "its local shapes overlap");
        const auto last = static_cast<int>(placements[static_cast<std::size_t>(other.placement)].size()) - 1;
        *slot++ = static_cast<std::uint16_t>(2 * other.placement * max_local_cells + other.position);
        *slot++ = static_cast<std::uint16_t>((2 * other.placement + 1) * max_local_cells + last - other.position);
      }
    }
  }
}

}  // namespace doline
