#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "cli/command.hpp"
#include "cli/failure.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/play/referee.hpp"
#include "evolve/solve/windows.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"
#include "run/game/engine.hpp"
#include "run/game/game_setup.hpp"
#include "run/game/solve_run.hpp"

namespace doline::cli {
namespace {

/// Marks in a line are capitals, and the last move is in brackets, so that both show without colour too.
std::string draw_board(const Board& board, const Game& game, int last, bool coloured) {
  const Score lines = score(board, game.line, game.variant);
  std::string text = "   ";
  for (int x = 1; x <= board.size.width; ++x) text += fmt::format("{:>2} ", x);
  for (int cell = 0; cell < board.size.cells(); ++cell) {
    if (board.place_of(cell).x == 1) text += fmt::format("\n{:>2} ", board.place_of(cell).y);
    const bool in_line = lines.in_line[static_cast<std::size_t>(cell)];
    const char letter = static_cast<char>(letter_of(board[cell]) + (in_line ? 'A' - 'a' : 0));
    const std::string shown = cell == last ? fmt::format("[{}]", letter) : fmt::format(" {} ", letter);
    const int colour = board[cell] == Mark::x ? 36 : board[cell] == Mark::o ? 33 : 90;
    text += coloured ? fmt::format("\x1b[{}{}m{}\x1b[0m", in_line ? "1;7;" : "", colour, shown) : shown;
  }
  return text + '\n';
}

std::string what_to_type(Variant variant) {
  return fmt::format("a column{}; or hint, undo or quit", variant.gravity ? ", as 3" : " and a row, as 3 2");
}

/// Throws InputError with what to tell the player.
int parse_move(std::string text, const Board& board, Variant variant) {
  std::ranges::replace_if(
      text, [](char c) { return c == ',' || c == '(' || c == ')' || c == '\t'; }, ' ');
  std::vector<std::string_view> words = split(text, ' ');
  std::erase(words, "");
  if (words.size() != 2 && !(words.size() == 1 && variant.gravity)) refuse("type {}", what_to_type(variant));
  const std::int64_t x = blame("the column", [&] { return parse_integer(words[0], 1, board.size.width); });
  if (words.size() == 1) {
    for (const int cell : board.empty_cells()) {
      if (board.place_of(cell).x == x) return landing_cell(board, cell, variant);
    }
    refuse("column {} is full", x);
  }
  const std::int64_t y = blame("the row", [&] { return parse_integer(words[1], 1, board.size.height); });
  const auto cell = static_cast<int>((y - 1) * board.size.width + x - 1);
  if (board[cell] != Mark::empty)
    refuse("{} {} is {}; choose an empty cell", x, y, board[cell] == Mark::rock ? "rock" : "taken");
  return landing_cell(board, cell, variant);
}

std::string champion_for(const Game& game) {
  const bool has_rock = !game.arena.empty() || game.draw_arena;
  if (!has_rock && to_string(game) == to_string(Game{{8, 8}})) return "net-8x8";
  if (!has_rock && to_string(game) == to_string(named_game("connect-four"))) return "net-connect-four";
  if (game.variant != Variant()) return game.cells() <= 16 ? "perfect" : "greedy";
  return game.cells() <= 20 ? "champion-5x4" : "champion-8x8";
}

/// Everything that `undo` takes back.
struct Moment {
  Board board;
  Moves moves{};
  Memory memory{};

  [[nodiscard]] int seat() const { return static_cast<int>(moves.size() % 2); }
  [[nodiscard]] std::array<int, 2> points(const Game& game) const {
    return score(board, game.line, game.variant).points;
  }
  [[nodiscard]] bool is_won(const Game& game) const {
    return game.variant.win == Win::first && points(game) != std::array{0, 0};
  }
  [[nodiscard]] bool is_over(const Game& game) const { return board.count(Mark::empty) == 0 || is_won(game); }
  void move(int cell) {
    if (cell != no_cell) board[cell] = mark_of(seat());
    moves.push_back(cell);
  }
};

/// Those among which the opening goes on, if it does.
std::vector<int> opening_cells(const Moment& now, const Game& game) {
  if (std::ssize(now.moves) >= game.opening) return {};
  std::vector<int> cells = landing_cells(now.board, game.variant);
  std::erase_if(cells, [&](int cell) {
    Moment next = now;
    next.move(cell);
    return next.is_won(game);
  });
  return cells;
}

/// The solver's move where it can be had, or else that of the shipped champion.
std::string hint_for(const Moment& now, const Referee& referee, const Context& context) {
  const Game& game = referee.game();
  const Mark mover = mark_of(now.seat());
  Game this_board = game;
  this_board.arena = rock_of(now.board);
  this_board.draw_arena = nullptr;
  this_board.in_caves = false;
  if (is_small_enough_to_solve(geometry_of(this_board))) {
    const auto [cell, margin] = std::ranges::max(solve_moves(now.board, mover, this_board, context), {},
                                                 [](const auto& move) { return move[1]; });
    return fmt::format(
        "Hint: {}. With best play on both sides, {}.\n", to_string(now.board.place_of(cell)),
        margin == 0 ? "the game is drawn" : fmt::format("you {} by {}", margin > 0 ? "win" : "lose", std::abs(margin)));
  }
  const std::string name = champion_for(game);
  Memory memory{};
  const int cell = referee.choose(load_player(name, game, context.silent()), memory, now.board, mover, 0);
  return fmt::format("Hint: {}, which {} would play.\n", to_string(now.board.place_of(cell)), name);
}

std::string rules_of(const Game& game) {
  const std::string line = fmt::format("{}{} in a {}", game.variant.exact_line ? "exactly " : "", game.line,
                                       game.variant.diagonals ? "row, column or diagonal" : "row or column");
  return fmt::format(fmt::runtime(game.variant.win == Win::first
                                      ? "The first {} win."
                                      : "Each {} score a point, and the game ends when the board is full."),
                     line) +
         (game.variant.gravity ? " Marks fall." : "");
}

class PlayCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"play", "Play in the terminal, against the shipped champion or a player of your choice",    "[PLAYER]", 0,
            1,      {"--board 8x8 --second --depth 5", "--game connect-four", "greedy", "champion.txt"}};
  }

  Settings settings() override {
    return request_.settings() +
           Settings{switch_setting("second", second_, "Let the other player begin"),
                    integer_setting("depth", depth_, {"auto", 0}, 1, 11,
                                    "Moves that a net looks ahead; auto is 3 for the shipped "
                                    "champion, or 7 with gravity, and else as PLAYER@N says"),
                    seed_setting(seed_)} +
           settings_of(engines_);
  }

  int run(const Call& call, Console& console) override {
    const auto engines = engine_players(engines_, call.operands);
    if (engines.empty() && !call.operands.empty()) request_.follow(call.operands[0], console.context());
    const Referee referee(request_.game(call.given, console.context()), console.context());
    const Game& game = referee.game();
    const std::string name = call.operands.empty() ? champion_for(game) : call.operands[0];
    Player player = engines.empty() ? request_.player(name, game, call.given, console.context()) : engines.at(name);
    request_.require_rules_used(call.given);
    if (depth_ == 0 && call.operands.empty() && name.starts_with("net-")) depth_ = game.variant.gravity ? 7 : 3;
    if (depth_ > 0) player = blame(phrase("`depth`: {}", name), [&] { return player.looking_ahead(depth_); });
    json_ = console.options().json;
    const int you = second_ ? 1 : 0;
    tell(
        fmt::format("You are {}. {}\nType {}.\n", letter_of(mark_of(you)), rules_of(game), what_to_type(game.variant)));

    Moment now{game.empty_board(seed_)};
    std::exception_ptr failure;
    try {
      begin_game(player, game, second_);
      play(now, referee, player, name, console);
      const auto [crosses, noughts] = now.points(game);
      if (now.is_over(game)) end_game(player, second_ ? crosses : noughts, second_ ? noughts : crosses);
    } catch (const Error&) {
      if (engines.empty() || now.moves.empty()) throw;
      failure = std::current_exception();
    }

    const bool finished = now.is_over(game);
    const std::array<int, 2> points = now.points(game);
    const int lead = (points[0] - points[1]) * (second_ ? -1 : 1);
    if (finished) show(now, game, you);
    tell(!finished  ? "The game was left unfinished.\n"
         : lead > 0 ? "You win.\n"
         : lead < 0 ? "You lose.\n"
                    : "A draw.\n");
    console.report([&](JsonWriter& json) {
      write_moves(json.values({{"finished", finished}, {"you", second_ ? "o" : "x"}, {"seed", seed_}}), now.board,
                  now.moves);
      json.object("points").value("x", std::int64_t{points[0]}).value("o", std::int64_t{points[1]}).end();
      if (failure) json.value("failure", message_of(failure));
    });
    if (failure) std::rethrow_exception(failure);
    return 0;
  }

 private:
  /// Until the game is over, or the user quits.
  void play(Moment& now, const Referee& referee, const Player& player, const std::string& name,
            const Console& console) const {
    const Game& game = referee.game();
    const int you = second_ ? 1 : 0;
    std::vector<Moment> earlier;
    while (!now.is_over(game)) {
      const std::uint64_t random = random_bits(seed_, Purpose::play, {std::ssize(now.moves)})[0];
      if (const auto cells = opening_cells(now, game); !cells.empty()) {
        now.move(cells[((random >> 32) * cells.size()) >> 32]);
      } else if (now.seat() != you) {
        const int cell = referee.choose(player, now.memory, now.board, mark_of(now.seat()), random);
        tell(fmt::format("{} {}.\n", printable(name),
                         cell == no_cell ? "passes" : "plays " + to_string(now.board.place_of(cell))));
        now.move(cell);
      } else {
        show(now, game, you);
        if (!ask(now, referee, earlier, console)) return;
      }
    }
  }

  /// With --json, standard output is kept for the result.
  void tell(std::string_view text) const {
    if (json_) {
      std::fwrite(text.data(), 1, text.size(), stderr);
    } else {
      print(text);
      flush_output();
    }
  }

  void show(const Moment& now, const Game& game, int you) const {
    const std::array<int, 2> points = now.points(game);
    const auto own = static_cast<std::size_t>(you);
    tell(fmt::format(
        "\n{}You have {}, and they have {}.\n",
        draw_board(now.board, game, now.moves.empty() ? no_cell : now.moves.back(), !json_ && wants_colour()),
        counted(points.at(own), "point"), points.at(1 - own)));
  }

  /// Asks until it gets a move or an undo. Returns false to quit.
  bool ask(Moment& now, const Referee& referee, std::vector<Moment>& earlier, const Console& console) const {
    while (true) {
      tell("Your move: ");
      std::string typed;
      const bool read = static_cast<bool>(std::getline(std::cin, typed));
      console.context().stop_if_cancelled();
      const std::string word = lower(trim(typed.substr(typed.starts_with("\xef\xbb\xbf") ? 3 : 0)));
      if (!read || isatty(STDIN_FILENO) == 0) tell(printable(word) + '\n');
      if (!read || word == "quit" || word == "q" || word == "exit") return false;
      if (word == "hint" || word == "h") {
        tell(hint_for(now, referee, console.context()));
        continue;
      }
      try {
        if (word == "undo" || word == "u") {
          if (earlier.empty()) refuse("you have made no move to undo");
          now = earlier.back();
          earlier.pop_back();
        } else {
          const int cell = parse_move(word, now.board, referee.game().variant);
          earlier.push_back(now);
          now.move(cell);
        }
        return true;
      } catch (const InputError& error) {
        tell(fmt::format("Try again: {}.\n", error.what()));
      }
    }
  }

  GameRequest request_{0};
  EngineRequest engines_;
  bool second_ = false;
  int depth_ = 0;
  bool json_ = false;
  Seed seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace doline::cli
