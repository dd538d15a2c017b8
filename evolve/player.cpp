#include "evolve/player.hpp"

#include <tuple>
#include <utility>

#include "evolve/play/built_in.hpp"
#include "evolve/play/kinds.hpp"
#include "kernels/base/text.hpp"

namespace doline {

Player::Player(Program program) {
  const ProgramKind& kind = program_kind_of(program.kind);
  *this = kind.policy_of(std::move(program));
}

const Policy& Player::policy() const {
  if (policy_) return *policy_;
  static const std::shared_ptr<const Policy> random = built_in_policy("random");
  return *random;
}

Player Player::prepared_for(std::int64_t games) const {
  std::shared_ptr<const Policy> prepared = policy().prepared_for(games);
  return prepared ? Player(std::move(prepared)) : *this;
}

std::optional<Player> Player::built_in(std::string_view name, const Game& game) {
  const std::shared_ptr<const Policy> policy = built_in_policy(lower(name));
  if (!policy) return std::nullopt;
  std::ignore = policy->code(geometry_of(game));  // So that a game that it cannot play is refused at once.
  return Player(policy);
}

Player Player::from_text(std::string_view text, const Game& game) {
  const auto player = built_in(text, game);
  return player ? *player : Player(parse_program(text));
}

std::optional<Player> Player::shipped(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> programs[] = {
#include "shipped_players.inc"
  };
  for (const auto& [own_name, text] : programs) {
    if (own_name == lower(name)) return Player(parse_program(text));
  }
  return std::nullopt;
}

std::optional<Game> Player::game() const { return policy().game(); }

Player Player::with_game(Game game) const {
  game.opening = usual_opening;
  if (!is_program()) return policy().in_arena_of(game);
  Program own = program();
  own.game = std::move(game);
  return Player(std::move(own));
}

Player Player::looking_ahead(int moves) const { return policy().looking_ahead(moves); }
bool Player::is_program() const { return policy().program() != nullptr; }

const Program& Player::program() const {
  static const Program none;
  const Program* own = policy().program();
  return own != nullptr ? *own : none;
}

std::string to_string(const Player& player) { return player.policy().text(); }

}  // namespace doline
