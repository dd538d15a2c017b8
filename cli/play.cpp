#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "cli/command.hpp"
#include "evolve/play/referee.hpp"
#include "io/game/match_json.hpp"
#include "io/game/player_file.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"
#include "run/game/game_setup.hpp"

namespace doline::cli {
namespace {

/// Marks in a line are capitals, and the last move is in brackets, so that both show without colour too.
std::string draw_board(const Board& board, int line, int last, bool coloured) {
  const Score lines = score(board, line);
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

/// Throws InputError with what to tell the player.
int parse_move(std::string text, const Board& board) {
  std::ranges::replace_if(
      text, [](char c) { return c == ',' || c == '(' || c == ')' || c == '\t'; }, ' ');
  std::vector<std::string_view> words = split(text, ' ');
  std::erase(words, "");
  if (words.size() != 2) refuse("type a column and a row, as 3 2; or undo, or quit");
  const std::int64_t x = blame("the column", [&] { return parse_integer(words[0], 1, board.size.width); });
  const std::int64_t y = blame("the row", [&] { return parse_integer(words[1], 1, board.size.height); });
  const auto cell = static_cast<int>((y - 1) * board.size.width + x - 1);
  if (board[cell] != Mark::empty)
    refuse("{} {} is {}; choose an empty cell", x, y, board[cell] == Mark::rock ? "rock" : "taken");
  return cell;
}

std::string champion_for(const Game& game) {
  const bool suits_net = game.board == Extent{8, 8} && game.line == 4 && game.arena.empty() && !game.draw_arena;
  return std::string(suits_net ? shipped_net : game.cells() <= 20 ? "champion-5x4" : "champion-8x8");
}

/// Everything that `undo` takes back.
struct Moment {
  Board board;
  Moves moves{};
  Memory memory{};

  [[nodiscard]] int seat() const { return static_cast<int>(moves.size() % 2); }
  void move(int cell) {
    if (cell != no_cell) board[cell] = mark_of(seat());
    moves.push_back(cell);
  }
};

class PlayCommand : public Command {
 public:
  [[nodiscard]] Usage usage() const override {
    return {"play",     "Play against a player in the terminal; with none named, against the shipped champion",
            "[PLAYER]", 0,
            1,          {"--board 8x8 --second --depth 5", "greedy", "champion.txt"}};
  }

  Settings settings() override {
    return request_.settings() +
           Settings{switch_setting("second", second_, "Let the other player begin"),
                    integer_setting(
                        "depth", depth_, {"auto", 0}, 1, 11,
                        "Moves that a net looks ahead; auto is 3 for the shipped champion, and else as PLAYER@N says"),
                    seed_setting(seed_)};
  }

  int run(const Call& call, Console& console) override {
    request_.follow(call.operands);
    const Referee referee(request_.game(call.given, console.context()), console.context().isa);
    const Game& game = referee.game();
    const std::string name = call.operands.empty() ? champion_for(game) : call.operands[0];
    Player player = request_.player(name, game, call.given, console.context());
    if (depth_ == 0 && call.operands.empty() && name == shipped_net) depth_ = 3;
    if (depth_ > 0) player = blame(phrase("`depth`: {}", name), [&] { return player.looking_ahead(depth_); });
    json_ = console.options().json;
    const int you = second_ ? 1 : 0;
    tell(
        fmt::format("You are {}. Each {} in a row or column score a point, and the game ends when the board is full.\n"
                    "Type a column and a row, as 3 2; or undo, or quit.\n",
                    letter_of(mark_of(you)), game.line));

    Moment now{game.empty_board(seed_)};
    std::vector<Moment> earlier;
    while (now.board.count(Mark::empty) > 0) {
      const std::uint64_t random = random_bits(seed_, Purpose::play, {std::ssize(now.moves)})[0];
      if (std::ssize(now.moves) < game.opening) {
        now.move(referee.choose(Player(), now.memory, now.board, mark_of(now.seat()), random));
      } else if (now.seat() != you) {
        const int cell = referee.choose(player, now.memory, now.board, mark_of(now.seat()), random);
        tell(fmt::format("{} {}.\n", printable(name),
                         cell == no_cell ? "passes" : "plays " + to_string(now.board.place_of(cell))));
        now.move(cell);
      } else {
        show(now, game.line, you);
        if (!ask(now, earlier, console)) break;
      }
    }

    const bool finished = now.board.count(Mark::empty) == 0;
    const std::array<int, 2> points = score(now.board, game.line).points;
    const int lead = (points[0] - points[1]) * (second_ ? -1 : 1);
    if (finished) show(now, game.line, you);
    tell(!finished  ? "The game was left unfinished.\n"
         : lead > 0 ? "You win.\n"
         : lead < 0 ? "You lose.\n"
                    : "A draw.\n");
    console.report([&](JsonWriter& json) {
      write_moves(json.values({{"finished", finished}, {"you", second_ ? "o" : "x"}, {"seed", seed_}}), now.board,
                  now.moves);
      json.object("points").value("x", std::int64_t{points[0]}).value("o", std::int64_t{points[1]}).end();
    });
    return 0;
  }

 private:
  /// With --json, standard output is kept for the result.
  void tell(std::string_view text) const {
    if (json_) {
      std::fwrite(text.data(), 1, text.size(), stderr);
    } else {
      print(text);
      flush_output();
    }
  }

  void show(const Moment& now, int line, int you) const {
    const std::array<int, 2> points = score(now.board, line).points;
    const auto own = static_cast<std::size_t>(you);
    tell(fmt::format(
        "\n{}You have {}, and they have {}.\n",
        draw_board(now.board, line, now.moves.empty() ? no_cell : now.moves.back(), !json_ && wants_colour()),
        counted(points.at(own), "point"), points.at(1 - own)));
  }

  /// Asks until it gets a move or an undo. Returns false to quit.
  bool ask(Moment& now, std::vector<Moment>& earlier, const Console& console) const {
    while (true) {
      tell("Your move: ");
      std::string typed;
      const bool read = static_cast<bool>(std::getline(std::cin, typed));
      console.context().stop_if_cancelled();
      const std::string word = lower(trim(typed.substr(typed.starts_with("\xef\xbb\xbf") ? 3 : 0)));
      if (!read || isatty(STDIN_FILENO) == 0) tell(printable(word) + '\n');
      if (!read || word == "quit" || word == "q" || word == "exit") return false;
      try {
        if (word == "undo" || word == "u") {
          if (earlier.empty()) refuse("you have made no move to undo");
          now = earlier.back();
          earlier.pop_back();
        } else {
          const int cell = parse_move(word, now.board);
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
  bool second_ = false;
  int depth_ = 0;
  bool json_ = false;
  Seed seed_ = 0;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace doline::cli
