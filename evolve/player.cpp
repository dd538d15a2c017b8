#include "evolve/player.hpp"

#include <tuple>
#include <utility>

#include "evolve/play/built_in.hpp"
#include "evolve/play/kinds.hpp"
#include "kernels/base/text.hpp"

namespace doline {

Player::Player(Program program) {
  const ProgramKind& kind = program_kind_of(program.kind);
  *this = kind.player_of(std::move(program));
}

Player Player::of(std::shared_ptr<const Mind> mind) {
  Player player;
  player.mind_ = std::move(mind);
  return player;
}

const Mind& Player::mind() const {
  if (mind_) return *mind_;
  static const std::shared_ptr<const Mind> random = built_in_mind("random");
  return *random;
}

Player Player::prepared_for(std::int64_t games) const {
  std::shared_ptr<const Mind> prepared = mind().prepared_for(games);
  return prepared ? of(std::move(prepared)) : *this;
}

std::optional<Player> Player::built_in(std::string_view name, const Game& game) {
  const std::shared_ptr<const Mind> mind = built_in_mind(lower(name));
  if (!mind) return std::nullopt;
  std::ignore = mind->code(ground_of(game));  // So that a game that it cannot play is refused at once.
  return of(mind);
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

std::optional<Game> Player::game() const { return mind().game(); }

Player Player::with_game(Game game) const {
  game.opening = usual_opening;
  if (!is_program()) return of(mind().in_arena_of(game));
  Program own = program();
  own.game = std::move(game);
  return Player(std::move(own));
}

Player Player::looking_ahead(int moves) const { return of(mind().looking_ahead(moves)); }
bool Player::is(Kind kind) const { return mind().kind() == kind; }
bool Player::is_program() const { return mind().program() != nullptr; }

const Program& Player::program() const {
  static const Program none;
  const Program* own = mind().program();
  return own != nullptr ? *own : none;
}

std::uint64_t Player::behaviour() const { return mind().behaviour; }
int Player::live_length() const { return mind().live_length; }
const PlayerCode& Player::code(const Ground& ground) const { return mind().code(ground); }
std::string to_string(const Player& player) { return player.mind().text(); }

}  // namespace doline
