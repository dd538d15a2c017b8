#include "run/game/match_page.hpp"

#include <algorithm>

#include "io/base/page.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// Returns where they start. A cell on which no mark can land has the lowest number.
std::int64_t pack_ratings(Page& page, const Referee& referee, const Player& mover, const Board& board, Mark mine) {
  const std::vector<std::int16_t> all = referee.ratings(mover, board, mine);
  std::vector<std::int16_t> shown(all.size(), INT16_MIN);
  for (const int cell : landing_cells(board, referee.game().variant))
    shown[static_cast<std::size_t>(cell)] = std::max<std::int16_t>(all[static_cast<std::size_t>(cell)], -INT16_MAX);
  return page.pack({reinterpret_cast<const char*>(shown.data()), shown.size() * sizeof(std::int16_t)});
}

void write_page_game(Page& page, const MatchOutcome& outcome, const GameRecord& record, const Context& context) {
  using Integers = std::vector<std::int64_t>;
  const Game& game = outcome.game();
  Board board = record.start;
  Integers ratings;
  std::array<Integers, 2> points{Integers{0}, Integers{0}};
  Integers lined(board.marks.size());  // The moves after which each cell was first in a line.
  for (int turn = 0; const int cell : record.moves) {
    context.stop_if_cancelled();
    const Player& mover = outcome.players.at(static_cast<std::size_t>((turn + record.first) % 2));
    const Mark mine = mark_of(turn % 2);
    const bool rates = turn >= record.opening && outcome.referee->code_of(mover).rates;
    ratings.push_back(rates ? pack_ratings(page, *outcome.referee, mover, board, mine) : -1);
    if (cell != no_cell) board[cell] = mine;
    ++turn;
    const Score now = score(board, game.line, game.variant);
    for (std::size_t seat = 0; seat < 2; ++seat)
      points.at(seat).push_back(game.variant.win == Win::first ? std::min(now.points.at(seat), 1)
                                                               : now.points.at(seat));
    for (std::size_t i = 0; i < lined.size(); ++i) {
      if (lined[i] == 0 && now.in_line[i]) lined[i] = turn;
    }
  }
  Integers rock;
  for (int cell = 0; cell < game.cells(); ++cell) {
    if (board[cell] == Mark::rock) rock.push_back(cell);
  }
  page.data()
      .object()
      .values({{"first", std::int64_t{record.first}},
               {"opening", std::int64_t{record.opening}},
               {"rock", rock},
               {"moves", Integers(record.moves.begin(), record.moves.end())},
               {"ratings", ratings},
               {"x_points", points[0]},
               {"o_points", points[1]},
               {"lined", lined}})
      .end();
}

}  // namespace

std::int64_t games_on_page(const Game& game) { return std::clamp(4'000'000 / (game.cells() * game.cells()), 1, 100); }

void add_match(Page& page, const MatchOutcome& outcome, const std::vector<std::string>& names, const Context& context) {
  const Game& game = outcome.game();
  const MatchResult& result = outcome.table.between(0, 1);
  const auto [low, high] = result.interval();
  const std::string terms = fmt::format(
      "{} won, {} drawn, {} lost: score {:.3f} (95%: {:.3f} to {:.3f}), on {}, {}, seed {}", result.wins, result.draws,
      result.losses, result.score(), low, high, to_string(game), outcome.openings_text(), outcome.seed);
  page.data()
      .values({{"players", names},
               {"terms", terms},
               {"played", result.games()},
               {"given_openings", outcome.referee->opening_of(0) != nullptr},
               {"width", game.board.width},
               {"height", game.board.height}})
      .list("games");
  const auto write = [&](const GameRecord& record) { write_page_game(page, outcome, record, context); };
  outcome.replay(std::min(result.games(), games_on_page(game)), write, context);
  page.data().end();
}

std::string match_page(const MatchOutcome& outcome, const std::vector<std::string>& names, const Context& context) {
  Page page("match");
  add_match(page, outcome, names, context);
  return page.text();
}

}  // namespace doline
