#include "evolve/net/net.hpp"

#include <algorithm>
#include <bit>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

/// The first row of a genome.
struct NetHeading {
  std::int64_t lessons;
  std::int64_t family;
  std::int16_t board_width, board_height, line, states, width, shapes, has_fractions, depth, pace, slips, trace;
  std::int16_t diagonals, gravity, first_wins, one_mirror, exact_line;
  std::array<std::int16_t, 8> spare;
};

struct ShapeRow {
  std::int16_t role, count;
  std::array<std::int16_t, 2> repeats, stride;
  std::array<std::array<std::int16_t, 2>, 13> cells;
};

std::int16_t short_of(std::int64_t number) { return static_cast<std::int16_t>(number); }
std::array<std::int16_t, 2> shorts_of(Point point) { return {short_of(point.x), short_of(point.y)}; }
Point point_of(std::array<std::int16_t, 2> shorts) { return {shorts[0], shorts[1]}; }

/// The rows of a genome before its weights.
std::vector<WeightRow> head_of(const Net& net, int depth, bool with_fractions) {
  const auto& [board, states, width, shapes, gravity] = net.architecture();
  std::vector<WeightRow> rows{std::bit_cast<WeightRow>(NetHeading{net.lessons,
                                                                  net.family,
                                                                  short_of(board.width),
                                                                  short_of(board.height),
                                                                  short_of(net.line),
                                                                  short_of(states),
                                                                  short_of(width),
                                                                  short_of(std::ssize(shapes)),
                                                                  short_of(with_fractions ? 1 : 0),
                                                                  short_of(depth),
                                                                  short_of(net.hyperparameters.pace),
                                                                  short_of(net.hyperparameters.slips),
                                                                  short_of(net.hyperparameters.trace),
                                                                  short_of(net.variant.diagonals ? 1 : 0),
                                                                  short_of(net.variant.gravity ? 1 : 0),
                                                                  short_of(net.variant.win == Win::first ? 1 : 0),
                                                                  short_of(gravity ? 1 : 0),
                                                                  short_of(net.variant.exact_line ? 1 : 0),
                                                                  {}})};
  for (const NetShape& shape : shapes) {
    ShapeRow row{short_of(static_cast<int>(shape.role)),
                 short_of(std::ssize(shape.cells)),
                 shorts_of(shape.repeats),
                 shorts_of(shape.stride),
                 {}};
    std::ranges::transform(shape.cells, row.cells.begin(), shorts_of);
    rows.push_back(std::bit_cast<WeightRow>(row));
  }
  return rows;
}

/// Each row's words go into digests of their own, which do not wait for each other.
std::uint64_t digest_of_rows(std::span<const WeightRow> rows) {
  std::array<Digest, 8> columns;
  for (const WeightRow& row : rows) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 8>>(row);
    for (std::size_t i = 0; i < words.size(); ++i) columns[i].add(words[i]);
  }
  Digest all;
  for (const Digest& column : columns) all.add(column.value());
  return all.value();
}

std::string shape_text(const NetShape& shape) {
  std::string text = std::array{"local", "global", "added"}.at(static_cast<std::size_t>(shape.role));
  for (const Point cell : shape.cells) text += ' ' + to_string(cell + Point{1, 1});
  if (shape.repeats.x > 1) text += fmt::format(", {} across", shape.repeats.x);
  if (shape.repeats.y > 1) text += fmt::format(", {} down", shape.repeats.y);
  return text;
}

struct NetSetup : Setup {
  NetCode own{};
};

class NetPolicy : public Policy {
 public:
  NetPolicy(std::shared_ptr<const Net> own, int moves_ahead, Game game = {})
      : net(std::move(own)), depth(moves_ahead), bred_for_(std::move(game)) {
    bred_for_.board = net->architecture().board;
    bred_for_.line = net->line;
    bred_for_.variant = net->variant;
    const std::vector<WeightRow> head = head_of(*net, depth, false);
    behaviour = Digest().add(digest_of_rows(head)).add(digest_of_rows(net->weights)).value();
    fingerprint = Digest().add(behaviour).add(digest_of_rows(net->fractions)).value();
    live_length = static_cast<int>(head.size() + net->weights.size());
    length = live_length + static_cast<int>(net->fractions.size());
  }

  [[nodiscard]] std::string text() const override {
    return fmt::format("net for {}: {}, {} units wide, after {}{}; digest {}\n", to_string(bred_for_),
                       counted(std::ssize(net->architecture().shapes), "shape"), net->architecture().width,
                       counted(net->lessons, "lesson"), depth > 1 ? fmt::format(", looking {} moves ahead", depth) : "",
                       fmt::format("{:016x}", behaviour));
  }

  [[nodiscard]] std::optional<Kind> kind() const override { return Kind::net; }

  [[nodiscard]] Record facts() const override {
    std::vector<std::string> shapes;
    for (const NetShape& shape : net->architecture().shapes) shapes.push_back(shape_text(shape));
    return {{"board", to_string(net->architecture().board)},
            {"line", std::int64_t{net->line}},
            {"diagonals", net->variant.diagonals},
            {"gravity", net->variant.gravity},
            {"win", net->variant.win == Win::first ? "first" : "most"},
            {"exact_line", net->variant.exact_line},
            {"rock", net->architecture().states == 4},
            {"width", std::int64_t{net->architecture().width}},
            {"weights", std::ssize(net->weights) * row_units},
            {"lessons", net->lessons},
            {"pace", net->hyperparameters.pace / static_cast<double>(Hyperparameters().pace)},
            {"slips", net->hyperparameters.slips / 1024.0},
            {"trace", net->hyperparameters.trace / 1024.0},
            {"shapes", shapes},
            {"digest", fmt::format("{:016x}", behaviour)}};
  }

  [[nodiscard]] std::shared_ptr<const Policy> looking_ahead(int moves) const override {
    if (moves < 1 || moves > max_look_ahead)
      refuse("a net looks from 1 to {} moves ahead, not {}", max_look_ahead, moves);
    return std::make_shared<NetPolicy>(net, moves, bred_for_);
  }

  [[nodiscard]] std::optional<Game> game() const override { return bred_for_; }

  [[nodiscard]] std::shared_ptr<const Policy> in_arena_of(const Game& game) const override {
    return std::make_shared<NetPolicy>(net, depth, game);
  }

  [[nodiscard]] std::string misfit(const Game& game) const override {
    const bool rock = has_rock(game);
    if (game.line != net->line) return phrase("it was trained for `line={}`, not {}", net->line, game.line);
    if (game.variant != net->variant) return phrase("it was trained for {}", to_string(bred_for_));
    if (rock == (net->architecture().states == 4)) return "";
    return marked(rock ? "it was trained without rock, and mistakes rock for the opponent's marks"
                       : "it was trained with an `arena`");
  }

  const std::shared_ptr<const Net> net;
  const int depth;

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const GameGeometry& geometry) const override {
    const Extent board = net->architecture().board;
    if (geometry.board != board)
      refuse("this net was built for {0}, and cannot play on {1}; use `board={0}`", to_string(board),
             to_string(geometry.board));
    int effort = 4 * static_cast<int>(board.cells()) * net->architecture().width / row_units;
    for (int i = 1; i < depth; ++i) effort = std::min(4 * effort, 1 << 28);
    auto setup = std::make_unique<NetSetup>();
    setup->own = {{.style = Style::net, .rates = true, .effort = effort},
                  net->layout->code(),
                  net->weights[0].units.data(),
                  depth};
    setup->code = &setup->own;
    return setup;
  }

  Game bred_for_;
};

const NetPolicy& policy_of_net(const Policy& player) { return dynamic_cast<const NetPolicy&>(player); }

Architecture architecture_from(const NetHeading& heading, std::span<const WeightRow> rows) {
  Architecture architecture{
      {heading.board_width, heading.board_height}, heading.states, heading.width, {}, heading.one_mirror != 0};
  for (const WeightRow& bytes : rows) {
    const auto row = std::bit_cast<ShapeRow>(bytes);
    if (row.role < 0 || row.role > 2 || row.count < 0 || row.count > max_shape_cells)
      refuse("the net is invalid: a shape is damaged");
    NetShape& shape = architecture.shapes.emplace_back(
        NetShape{static_cast<NetShape::Role>(row.role), {}, point_of(row.repeats), point_of(row.stride)});
    std::transform(row.cells.begin(), row.cells.begin() + row.count, std::back_inserter(shape.cells), point_of);
  }
  return architecture;
}

}  // namespace

std::pair<int, int> Net::bounds(std::size_t row, int unit) const {
  const std::vector<std::uint8_t>& live = layout->live_cells();
  if (row >= live.size()) return {-layout->code().highest_global, layout->code().highest_global};
  return {lowest_local, (live[row] >> unit / cell_units & 1) != 0 ? highest_local : lowest_local};
}

bool has_rock(const Game& game) { return game.draw_arena || game.empty_board().count(Mark::rock) > 0; }

PolicyPtr policy_of(Net net, int depth) {
  return std::make_shared<NetPolicy>(std::make_shared<Net>(std::move(net)), depth);
}

const Net& net_of(const Policy& player) { return *policy_of_net(player).net; }

Genome pack_net(const Policy& player) {
  const Net& net = net_of(player);
  const std::vector<WeightRow> head = head_of(net, policy_of_net(player).depth, !net.fractions.empty());
  Genome genome;
  genome.reserve(static_cast<std::size_t>(player.length) * row_units);
  for (const std::vector<WeightRow>* rows : {&head, &net.weights, &net.fractions}) {
    for (const WeightRow& row : *rows) genome.insert(genome.end(), row.units.begin(), row.units.end());
  }
  return genome;
}

PolicyPtr unpack_net(std::span<const std::int16_t> genome) {
  const auto take_rows = [&](std::size_t count) {
    if (count > genome.size() / row_units) refuse("the net is invalid: it is cut short");
    std::vector<WeightRow> rows(count);
    for (WeightRow& row : rows) {
      std::copy_n(genome.begin(), row_units, row.units.begin());
      genome = genome.subspan(row_units);
    }
    return rows;
  };
  const auto heading = std::bit_cast<NetHeading>(take_rows(1)[0]);
  const auto is_share = [](int number) { return number >= 0 && number <= 1024; };
  if (heading.depth < 1 || heading.depth > max_look_ahead || heading.lessons < 0 ||
      heading.lessons > std::int64_t{1} << 62 || !is_share(heading.pace) || !is_share(heading.slips) ||
      !is_share(heading.trace))
    refuse("the net is invalid: its heading is damaged");
  Net net{std::make_shared<Layout>(architecture_from(heading, take_rows(static_cast<std::size_t>(heading.shapes)))),
          heading.line,
          {heading.pace, heading.slips, heading.trace},
          heading.lessons,
          heading.family};
  net.variant = {heading.diagonals != 0, heading.gravity != 0, heading.first_wins != 0 ? Win::first : Win::most,
                 heading.exact_line != 0};
  net.weights = take_rows(net.layout->rows());
  if (heading.has_fractions != 0) net.fractions = take_rows(net.layout->rows());
  if (!genome.empty()) refuse("the net is invalid: it has more weights than its shapes need");
  for (std::size_t row = 0; row < net.weights.size(); ++row) {
    for (int unit = 0; const int weight : net.weights[row].units) {
      const auto [lowest, highest] = net.bounds(row, unit++);
      if (weight < lowest || weight > highest) refuse("the net is invalid: a weight is out of range");
    }
  }
  return policy_of(std::move(net), heading.depth);
}

}  // namespace doline
