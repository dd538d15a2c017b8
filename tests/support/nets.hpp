// Nets for tests, and their values straight from the definition.
#pragma once

#include "evolve/net/mutation.hpp"
#include "evolve/play/referee.hpp"
#include "tests/support/testing.hpp"

namespace doline {

/// With the units of its cells if it can have them, and weights of up to `size` where their bounds allow.
inline Net random_net(Extent board, bool with_rock, int width, int size, Dice& dice, Variant variant = {}) {
  Architecture architecture = founder_architecture(board, with_rock, width, variant);
  const std::vector<NetShape> locals = local_shapes(architecture);
  architecture.shapes.insert(architecture.shapes.begin(), locals.begin(), locals.end());
  Stream random(dice.bits(), Purpose::candidate, {});
  Net net = founder_net(std::make_shared<Layout>(architecture), 3, random);
  for (std::size_t row = 0; row < net.weights.size(); ++row) {
    for (int unit = 0; std::int16_t & weight : net.weights[row].units) {
      const auto [lowest, highest] = net.bounds(row, unit++);
      weight = static_cast<std::int16_t>(std::clamp<std::int64_t>(dice.between(-size / 2, size), lowest, highest));
    }
  }
  return net;
}

inline Board random_board(Extent size, bool with_rock, Dice& dice) {
  Board board{size};
  for (Mark& mark : board.marks)
    mark = dice.pick({Mark::empty, Mark::empty, Mark::x, Mark::o, with_rock ? Mark::rock : Mark::empty});
  return board;
}

namespace naive {

/// For the side that has just moved.
inline std::int64_t value_of(const Net& net, const Board& board, Mark mine) {
  const LayoutCode& layout = net.layout->code();
  std::vector<std::vector<int>> placements(static_cast<std::size_t>(layout.placements));
  for (int cell = 0; cell < board.size.cells(); ++cell) {
    for (int i = layout.first_touches[cell]; i < layout.first_touches[cell + 1]; ++i) {
      std::vector<int>& cells = placements[layout.touches[i].placement];
      cells.resize(std::max<std::size_t>(cells.size(), layout.touches[i].position + 1U));
      cells[layout.touches[i].position] = cell;
    }
  }
  // The board's units, and then those of each cell.
  const auto width = static_cast<std::size_t>(layout.width);
  std::vector<std::int64_t> units(width + cell_units * board.marks.size());
  for (int placement = 0; std::vector<int> cells : placements) {
    int pattern = 0;
    for (std::size_t i = cells.size(); i-- > 0;) {
      const Mark mark = board[cells[i]];
      const int state = mark == Mark::empty ? 0 : mark == mine ? 1 : mark == Mark::rock ? layout.rock_state : 2;
      pattern = pattern * net.architecture().states + state;
    }
    const std::uint32_t entry = layout.rows[layout.empty_patterns[placement] + pattern];
    const auto weight = [&](std::size_t unit) {
      return net.weights[(entry & ~1U) / row_units + unit / row_units].units[unit % row_units];
    };
    if (placement++ >= layout.local_placements) {
      for (std::size_t unit = 0; unit < width; ++unit) units[unit] += weight(unit);
      continue;
    }
    if (entry % 2 == 1) std::ranges::reverse(cells);
    for (std::size_t unit = 0; unit < cell_units * cells.size(); ++unit)
      units[width + cell_units * static_cast<std::size_t>(cells[unit / cell_units]) + unit % cell_units] +=
          weight(unit);
  }
  std::int64_t value = 0;
  for (std::size_t unit = 0; unit < units.size(); ++unit)
    value += std::max<std::int64_t>(units[unit], 0) * (unit % 2 == 0 ? 1 : -1);
  return value;
}

}  // namespace naive
}  // namespace doline
