#include "evolve/table/positions.hpp"

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

std::vector<NumberedPosition> parse_positions(std::string_view text) {
  std::vector<std::pair<std::int64_t, std::string>> texts;
  std::int64_t continuing_line = 0;
  Lines lines(text);
  for (std::string_view line; lines.next(line);) {
    const bool is_whole = line.find('/') != std::string_view::npos;
    if (is_whole || lines.number() != continuing_line) texts.emplace_back(lines.number(), "");
    texts.back().second += replaced(std::string(line), "/", "\n") + '\n';
    continuing_line = is_whole ? 0 : lines.number() + 1;
  }
  if (texts.empty()) refuse("is empty; write one row per line, with x, o, . for empty and # for rock");
  std::vector<NumberedPosition> positions;
  positions.reserve(texts.size());
  for (const auto& one : texts) {
    const std::string place = fmt::format("the position from line {}", one.first);
    positions.push_back({one.first, blame(place, [&] { return parse_board(one.second); })});
  }
  return positions;
}

Moves moves_leading_to(const Board& position, const Game& game) {
  if (position.size != game.board)
    refuse("is {}, but the board is {}", to_string(position.size), to_string(game.board));
  if (rock_of(position) != rock_of(game.empty_board())) refuse("its rock cells differ from the game's arena");
  const int crosses = position.count(Mark::x);
  const int noughts = position.count(Mark::o);
  if (crosses != noughts && crosses != noughts + 1)
    refuse("has {} x and {} o, but x moves first, so x must have as many marks as o, or one more", crosses, noughts);
  if (position.count(Mark::empty) == 0) refuse("has no empty cell, so the game is over");
  if (game.variant.win == Win::first && score(position, game.line, game.variant).points != std::array{0, 0})
    refuse("has a line already, so the game is over");
  Moves moves(static_cast<std::size_t>(crosses + noughts));
  std::array<std::size_t, 2> next{0, 1};
  for (int cell = game.cells() - 1; cell >= 0; --cell) {
    if (position[cell] != Mark::x && position[cell] != Mark::o) continue;
    if (landing_cell(position, cell, game.variant) != cell)
      refuse("the mark at {} has an empty cell below it, which gravity does not allow",
             to_string(position.place_of(cell)));
    std::size_t& turn = next.at(position[cell] == Mark::x ? 0 : 1);
    moves[turn] = cell;
    turn += 2;
  }
  return moves;
}

}  // namespace doline
