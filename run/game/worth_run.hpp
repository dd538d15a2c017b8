// Finding what a program's instructions are worth, and writing it without those that are worth nothing.
#pragma once

#include "evolve/play/skills.hpp"
#include "evolve/play/worth.hpp"
#include "run/game/game_setup.hpp"

namespace doline {

namespace key {
inline constexpr Key against{"against"};
}  // namespace key

inline constexpr int usual_worth_games = -1;

struct WorthRequest {
  GameRequest setup{};
  std::int64_t games = usual_worth_games;
  std::string against{};  ///< By default the whole program itself.
  std::string output{};
  Given given{};
  bool ancestry = false;  ///< For `inspect` of a run, in place of all that.
};

[[nodiscard]] Settings settings_of(WorthRequest& request);

struct WorthOutcome {
  Game game;
  std::int64_t games = 0;
  Program program;
  std::vector<Worth> worths;  ///< Of its `units_of`.
  Skills skills;              ///< Against `random`.

  /// If there is an output: what was written there, and what it has lost.
  std::optional<Program> reduced{};
  Worth cost{};
};

/// `player` is as `load_player` takes it. Throws InputError unless it is a program.
[[nodiscard]] WorthOutcome run_worth(const std::string& player, WorthRequest request, const Context& context);

}  // namespace doline
