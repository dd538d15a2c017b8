#include "evolve/play/outside.hpp"

#include <algorithm>

#include "evolve/kind/policy.hpp"
#include "evolve/table/oracle_code.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

struct OutsideSetup : Setup {
  OutsideSetup(const std::string& its_name, const Chooser& chooser) : name(its_name), choose(chooser) {
    code = &own;
    exact = true;
  }

  [[nodiscard]] int cell_on(const Board& board) const {
    const Point at = choose(board, geometry.line);
    if (at.x < 1 || at.y < 1 || at.x > board.size.width || at.y > board.size.height)
      fail("chose column {} and row {}, counting from 1, which is off the board", at.x, at.y);
    const auto cell = static_cast<int>((at.y - 1) * board.size.width + at.x - 1);
    if (board[cell] != Mark::empty) fail("chose column {} and row {}, counting from 1, which is not empty", at.x, at.y);
    return cell;
  }

  static void advise(void* oracle, const PositionCode& position) {
    const auto& self = *static_cast<const OutsideSetup*>(oracle);
    const WideView view{position.mine, position.theirs, position.empty};
    Board board{self.geometry.board};
    for (int cell = 0; cell < board.size.cells(); ++cell) board[cell] = static_cast<Mark>(view.owner(cell));
    const auto message = [&](const Error& error) {
      return phrase("{} {}; the position was {}", self.name, error.marked(), position_line(board, self.geometry.line));
    };
    try {
      const int cell = self.cell_on(board);
      std::fill_n(position.best, divide_up(board.size.cells(), 64), 0);
      position.best[cell / 64] = std::uint64_t{1} << (cell % 64);
    } catch (const Interrupted&) {
      throw;
    } catch (const InputError& error) {
      throw InputError(message(error));
    } catch (const Error& error) {
      throw Error(message(error));
    }
  }

  const std::string& name;
  const Chooser& choose;
  OracleCode own{{.style = Style::oracle, .effort = 1 << 16}, advise, this};
};

class OutsidePolicy : public Policy {
 public:
  OutsidePolicy(std::string name, Chooser choose, OutsideHooks its_hooks)
      : hooks(std::move(its_hooks)), name_(std::move(name)), choose_(std::move(choose)) {}
  [[nodiscard]] std::string text() const override { return std::string(outside_text); }

  const OutsideHooks hooks;

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const GameGeometry& /*geometry*/) const override {
    return std::make_unique<OutsideSetup>(name_, choose_);
  }

  std::string name_;
  Chooser choose_;
};

const OutsideHooks& hooks_of(const Player& player) {
  static const OutsideHooks none;
  const auto* outside = dynamic_cast<const OutsidePolicy*>(&player.policy());
  return outside != nullptr ? outside->hooks : none;
}

}  // namespace

Player outside_player(std::string name, Chooser choose, OutsideHooks hooks) {
  return Player(std::make_shared<OutsidePolicy>(std::move(name), std::move(choose), std::move(hooks)));
}

void begin_game(const Player& player, const Game& game, bool first) {
  if (const auto& begin = hooks_of(player).begin) begin(game, first);
}

void end_game(const Player& player, int own_points, int other_points) {
  if (const auto& end = hooks_of(player).end) end(own_points, other_points);
}

Player another(const Player& player) {
  const auto& copy = hooks_of(player).another;
  return copy ? copy() : player;
}

bool is_outside(const Player& player) { return dynamic_cast<const OutsidePolicy*>(&player.policy()) != nullptr; }

std::string position_line(const Board& board, int line) {
  std::string text = fmt::format("{} {} {} ", board.size.width, board.size.height, line);
  for (int cell = 0; cell < board.size.cells(); ++cell) {
    if (cell > 0 && cell % board.size.width == 0) text += '/';
    text += letter_of(board[cell]);
  }
  return text;
}

}  // namespace doline
