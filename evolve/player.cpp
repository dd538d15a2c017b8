#include "evolve/player.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "evolve/classic/automaton.hpp"
#include "evolve/rater/compiler.hpp"
#include "evolve/solve/solver.hpp"
#include "kernels/base/setting.hpp"

namespace doline {

struct Player::Parts {
  /// The player as set up for one size of board, in a list that any thread may add to.
  struct Setup {
    PlayerCode code{};
    Automaton automaton{};
    CompiledRater rater{};
    const Setup* older = nullptr;
  };

  Style style = Style::random;
  int preparation = 0;
  mutable std::atomic<const Setup*> setups = nullptr;
  Program program{};
  std::uint64_t behaviour = 0;
  int live_length = 0;
  std::unique_ptr<Solver> solver{};

  ~Parts() {
    for (const Setup* setup = setups; setup != nullptr;) delete std::exchange(setup, setup->older);
  }

  const PlayerCode& set_up(Extent board) const {
    auto setup = std::make_unique<Setup>();
    const ClassicCode plain = classic_code(program, board);
    if (style == Style::classic) setup->automaton = build_automaton(plain, preparation);
    if (style == Style::rater) setup->rater = compile_rater(program);
    setup->code = {.style = style,
                   .classic = plain,
                   .automaton = {setup->automaton.stretches.data(), setup->automaton.frontier.data()},
                   .steps = setup->rater.steps.data(),
                   .step_count = static_cast<int>(setup->rater.steps.size()),
                   .shared_steps = setup->rater.shared_steps,
                   .rating_place = setup->rater.rating_place,
                   .fixed_places_read = setup->rater.fixed_places_read,
                   .advise =
                       [](void* oracle, std::uint64_t mine, std::uint64_t theirs, std::uint64_t empty) {
                         return static_cast<Solver*>(oracle)->best_moves({mine, theirs, empty});
                       },
                   .oracle = solver.get()};
    while (!setups.compare_exchange_weak(setup->older, setup.get())) {
    }
    return setup.release()->code;
  }
};

Player::Player(Program program, int preparation) {
  check(program);
  const bool rater = program.kind == Kind::rater;
  program.code.shrink_to_fit();
  auto parts = std::make_shared<Parts>();
  parts->style = rater ? Style::rater : Style::classic;
  parts->preparation = preparation;
  parts->program = std::move(program);
  const Program& live = rater ? without_dead_code(parts->program) : parts->program;
  parts->behaviour = fingerprint(live);
  parts->live_length = static_cast<int>(live.code.size());
  parts_ = std::move(parts);
}

Player Player::prepared_for(std::int64_t games) const {
  if (!is(Kind::classic)) return *this;
  return {program(), static_cast<int>(std::clamp<std::int64_t>(games / 16, usual_preparation, 2048))};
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

bool Player::is_program() const { return parts_ && !parts_->program.code.empty(); }
const Program& Player::program() const { return parts_->program; }
std::uint64_t Player::behaviour() const { return parts_->behaviour; }

int Player::live_length() const { return parts_->live_length; }

std::string to_string(const Player& player) {
  if (player.is_program()) return to_string(player.program());
  const Style style = player.parts_ ? player.parts_->style : Style::random;
  return style == Style::random ? "random" : style == Style::greedy ? "greedy" : "perfect";
}

const PlayerCode& Player::code(Extent board) const {
  static constexpr PlayerCode random{};
  if (!parts_) return random;
  for (const Parts::Setup* setup = parts_->setups; setup != nullptr; setup = setup->older) {
    if (setup->code.classic.width == board.width && setup->code.classic.height == board.height) return setup->code;
  }
  return parts_->set_up(board);
}

}  // namespace doline
