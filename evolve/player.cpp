#include "evolve/player.hpp"

#include "evolve/rater_compiler.hpp"
#include "evolve/solver.hpp"

namespace doline {

ClassicCode classic_code(const Program& program, Extent board) {
  ClassicRules rules = program.rules;
  if (rules.fuel == 0) rules.fuel = 8 * static_cast<int>(board.cells());
  return {program.code.data(), static_cast<int>(program.code.size()), rules, static_cast<int>(board.width),
          static_cast<int>(board.height)};
}

struct Player::Parts {
  Style style = Style::random;
  Program program{};
  CompiledRater rater{};
  std::uint64_t behaviour = 0;
  std::unique_ptr<Solver> solver{};
};

Player::Player(Program program) {
  check(program);
  const bool rater = program.kind == Kind::rater;
  program.code.shrink_to_fit();
  auto parts = std::make_shared<Parts>();
  parts->style = rater ? Style::rater : Style::classic;
  parts->program = std::move(program);
  if (rater) parts->rater = compile_rater(parts->program);
  parts->behaviour = rater ? fingerprint(without_dead_code(parts->program)) : fingerprint(parts->program);
  parts_ = std::move(parts);
}

std::optional<Player> Player::built_in(std::string_view name, const Game& game) {
  const std::string word = lower(name);
  if (word != "random" && word != "greedy" && word != "perfect") return std::nullopt;
  auto parts = std::make_shared<Parts>();
  parts->style = word == "random" ? Style::random : word == "greedy" ? Style::greedy : Style::oracle;
  if (word == "perfect") parts->solver = std::make_unique<Solver>(game);
  Player player;
  player.parts_ = std::move(parts);
  return player;
}

bool Player::is_program() const { return parts_ && !parts_->program.code.empty(); }
const Program& Player::program() const { return parts_->program; }
std::uint64_t Player::behaviour() const { return parts_->behaviour; }

std::string to_string(const Player& player) {
  if (player.is_program()) return to_string(player.program());
  const Style style = player.code({1, 1}).style;
  return style == Style::random ? "random" : style == Style::greedy ? "greedy" : "perfect";
}

PlayerCode Player::code(Extent board) const {
  if (!parts_) return {};
  const Parts& parts = *parts_;
  return {parts.style,
          classic_code(parts.program, board),
          parts.rater.steps.data(),
          static_cast<int>(parts.rater.steps.size()),
          parts.rater.rating_row,
          parts.rater.rating_turn,
          [](void* solver, std::uint64_t mine, std::uint64_t theirs, std::uint64_t empty) {
            return static_cast<Solver*>(solver)->best_moves({mine, theirs, empty});
          },
          parts.solver.get()};
}

}  // namespace doline
