#include "evolve/kind/filter.hpp"

#include <algorithm>

#include "evolve/table/game_geometry.hpp"

namespace doline {
namespace {

/// The board with the share `1 / one_in` of its empty cells marked, by both sides in turn.
Board part_filled(Board board, Variant variant, int one_in, Stream random) {
  std::vector<int> cells = board.empty_cells();
  const std::size_t marks =
      std::min(cells.size() - 1, std::max<std::size_t>(1, cells.size() / static_cast<std::size_t>(one_in)));
  for (std::size_t i = 0; i < marks; ++i) {
    std::swap(cells[i], cells[i + random.below(cells.size() - i)]);
    // If it falls, the cell on which it lands takes its place among those that are used.
    std::swap(cells[i], *std::ranges::find(cells, landing_cell(board, cells[i], variant)));
    board[cells[i]] = mark_of(static_cast<int>(i % 2));
  }
  return board;
}

}  // namespace

std::vector<Trial> trials_for(const EvolutionOptions& options, int count, int one_in) {
  const Board empty = common_board(options.game);
  std::vector<Trial> trials{{empty, options.min_fill}};
  for (int i = 0; i < count; ++i) {
    Board board = part_filled(empty, options.game.variant, one_in, Stream(options.seed, Purpose::filter_board, {i}));
    const auto needed = divide_up(std::int64_t{options.min_fill} * board.count(Mark::empty), empty.count(Mark::empty));
    trials.push_back({std::move(board), static_cast<int>(needed)});
  }
  return trials;
}

}  // namespace doline
