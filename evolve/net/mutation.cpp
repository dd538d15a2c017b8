#include "evolve/net/mutation.hpp"

#include <algorithm>
#include <optional>

namespace doline {
namespace {

/// A founder's global weights are at most this far from 0.
constexpr int first_weights = net_point / 100;

// A larger net plays and learns more slowly, and pays only once a smaller one has learnt what it can. So a net must
// have had this many training games for units of its cells, for each added shape after the first, and for each further
// row of units.
constexpr std::int64_t lessons_for_cell_units = 750'000;
constexpr std::int64_t lessons_for_a_shape = 4'000'000;
constexpr std::int64_t lessons_for_width = 16'000'000;
constexpr std::int64_t most_added_shapes = 4;

std::optional<std::size_t> place_of(const NetShape& shape, const Architecture& architecture) {
  const auto found = std::ranges::find(architecture.shapes, shape);
  return found == architecture.shapes.end()
             ? std::nullopt
             : std::optional(static_cast<std::size_t>(found - architecture.shapes.begin()));
}

void keep_in_bounds(Net& net) {
  for (std::size_t row = 0; row < net.weights.size(); ++row) {
    for (int unit = 0; std::int16_t & weight : net.weights[row].units) {
      const auto [lowest, highest] = net.bounds(row, unit++);
      weight = static_cast<std::int16_t>(std::clamp<int>(weight, lowest, highest));
    }
  }
}

/// The same weights in another architecture, which is at least as wide. A new global shape starts at 0. New units come
/// in equal pairs, which cancel until learning parts them.
void reshape(Net& net, std::shared_ptr<const Layout> layout, Stream& random) {
  const Net old = std::exchange(
      net, {std::move(layout), net.line, net.hyperparameters, net.lessons, net.family, {}, {}, net.variant});
  net.weights.resize(net.layout->rows());
  net.fractions.resize(net.layout->rows());
  for (std::size_t shape = 0; shape < net.architecture().shapes.size(); ++shape) {
    const auto before = place_of(net.architecture().shapes[shape], old.architecture());
    const bool local = net.architecture().shapes[shape].role == NetShape::Role::local;
    if (!before && !local) continue;
    const auto rows_each = static_cast<std::size_t>(local ? 1 : net.architecture().width / row_units);
    const auto kept_each = static_cast<std::size_t>(!before ? 0 : local ? 1 : old.architecture().width / row_units);
    std::size_t from = old.layout->first_row(before.value_or(0));
    for (std::size_t first = net.layout->first_row(shape), row = first; row < net.layout->first_row(shape + 1); ++row) {
      auto& units = net.weights[row].units;
      if ((row - first) % rows_each < kept_each) {
        net.fractions[row] = old.fractions[from];
        units = old.weights[from++].units;
        continue;
      }
      for (std::size_t unit = 0; unit < units.size(); unit += 2)
        units[unit] = units[unit + 1] = static_cast<std::int16_t>(random.between(-first_weights, first_weights));
    }
  }
  keep_in_bounds(net);
}

/// Cells that hang together by their sides.
NetShape random_shape(const Architecture& architecture, Stream& random) {
  constexpr std::array<Point, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  const Extent board = architecture.board;
  NetShape shape{NetShape::Role::added, {{random.below(board.width), random.below(board.height)}}};
  while (std::ssize(shape.cells) < std::min<std::int64_t>(board.cells(), architecture.states == 3 ? 6 : 5)) {
    const Point from = shape.cells[random.below(shape.cells.size())];
    const Point cell = from + sides[random.below(sides.size())];
    const bool on_board = cell.x >= 0 && cell.y >= 0 && cell.x < board.width && cell.y < board.height;
    if (on_board && std::ranges::count(shape.cells, cell) == 0) shape.cells.push_back(cell);
  }
  return shape;
}

/// Adds a shape, takes an added one away, gives the cells units, or widens the layer. It returns false if the net has
/// no room for that.
bool change_architecture(Net& net, std::int64_t most_weights, Stream& random) {
  Architecture architecture = net.architecture();
  const std::int64_t added = std::ranges::count(architecture.shapes, NetShape::Role::added, &NetShape::role);
  const std::vector<NetShape> locals = local_shapes(architecture);
  const int change = random.below(3);
  if (change == 0 && added > 0) {
    architecture.shapes.erase(architecture.shapes.end() - 1 - random.below(added));
  } else if (change == 1 && added < std::min(most_added_shapes, 1 + net.lessons / lessons_for_a_shape) &&
             net.layout->code().placements + 8 <= max_placements) {
    architecture.shapes.push_back(random_shape(architecture, random));
    if (std::ranges::count(architecture.shapes, architecture.shapes.back()) > 1) return false;
  } else if (change == 2 && net.layout->code().crossing == 0 && net.lessons >= lessons_for_cell_units &&
             !locals.empty()) {
    architecture.shapes.insert(architecture.shapes.begin(), locals.begin(), locals.end());
  } else if (change == 2 && architecture.width < widest_net(architecture.board) &&
             net.lessons >= lessons_for_width * (architecture.width / row_units)) {
    architecture.width += row_units;
  } else {
    return false;
  }
  auto layout = std::make_shared<Layout>(std::move(architecture));
  if (change != 0 && static_cast<std::int64_t>(layout->rows()) * row_units > most_weights) return false;
  reshape(net, std::move(layout), random);
  return true;
}

/// A tournament favours whatever learns least, since learning is noisy. So each habit stays near the founders'.
void change_habit(Hyperparameters& hyperparameters, Stream& random) {
  constexpr std::array fields{&Hyperparameters::pace, &Hyperparameters::slips, &Hyperparameters::trace};
  int Hyperparameters::*const field = fields[random.below(fields.size())];
  const int usual = Hyperparameters().*field;
  const int moved = random.chance(0.5) ? hyperparameters.*field * 9 / 8 : hyperparameters.*field * 8 / 9;
  hyperparameters.*field = std::clamp(moved, usual * 2 / 3, usual * 3 / 2);
}

}  // namespace

Architecture founder_architecture(const EvolutionOptions& options) {
  return founder_architecture(options.game.board, has_rock(options.game), options.net_width, options.game.variant);
}

Net founder_net(std::shared_ptr<const Layout> layout, int line, Stream& random) {
  Net net{.layout = std::move(layout), .line = line, .family = static_cast<std::int64_t>(random.bits() >> 1)};
  net.weights.resize(net.layout->rows());
  net.fractions.resize(net.layout->rows());
  for (WeightRow& row : net.weights) {
    for (std::int16_t& weight : row.units)
      weight = static_cast<std::int16_t>(random.between(-first_weights, first_weights));
  }
  keep_in_bounds(net);
  return net;
}

void blend(Net& net, const Net& donor) {
  if (donor.family != net.family || donor.fractions.empty() || donor.architecture().width != net.architecture().width)
    return;
  for (std::size_t shape = 0; shape < net.architecture().shapes.size(); ++shape) {
    const auto theirs = place_of(net.architecture().shapes[shape], donor.architecture());
    if (!theirs) continue;
    std::size_t from = donor.layout->first_row(*theirs);
    for (std::size_t row = net.layout->first_row(shape); row < net.layout->first_row(shape + 1); ++row, ++from) {
      for (std::size_t unit = 0; unit < row_units; ++unit) {
        const auto whole = [&](const Net& of, std::size_t at) {
          return of.weights[at].units[unit] * 65536 + (of.fractions[at].units[unit] & 0xffff);
        };
        const int mean = (whole(net, row) + whole(donor, from)) / 2;
        net.weights[row].units[unit] = static_cast<std::int16_t>(mean >> 16);
        net.fractions[row].units[unit] = static_cast<std::int16_t>(mean);
      }
    }
  }
  keep_in_bounds(net);
}

Edit mutate(Net& net, std::int64_t most_weights, Stream& random) {
  if (random.chance(0.25) && change_architecture(net, most_weights, random)) return Edit::architecture;
  change_habit(net.hyperparameters, random);
  return Edit::habit;
}

}  // namespace doline
