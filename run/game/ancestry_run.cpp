#include "run/game/ancestry_run.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/kind/program_diff.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/play/matches.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

struct Strength {
  double score = 0;
  double error = 0;

  [[nodiscard]] bool is_clearly_above(const Strength& other) const {
    return score - other.score > std::sqrt(error * error + other.error * other.error);
  }
};

/// All ancestors meet the same openings.
Strength strength_of(const Player& player, const Evolution& state, const Referee& referee, std::int64_t games,
                     const Context& context) {
  Strength sum;
  for (const char* name : {"random", "greedy"}) {
    const Player opponent = as_met_in(state, Player::built_in(name, referee.game()).value());
    const MatchResult result =
        play_match(referee, player, opponent, games, state.options.seed, context.only_cancelling());
    sum = {sum.score + result.score() / 2, sum.error + result.error() * result.error() / 4};
  }
  return {sum.score, std::sqrt(sum.error)};
}

}  // namespace

std::vector<AncestryStep> ancestry_of(const Evolution& state, std::int64_t games, const Context& context) {
  if (state.best_member().id == unknown_id)
    refuse("its champion was chosen before the run recorded any ancestry; resume it until its next gauge");
  const PlayerKind& kind = kind_of(state.options.players);
  const std::vector<Ancestor> line = line_of(state.best_member(), kind);
  const Referee referee(state.options.game, context);
  const std::int64_t cells = state.options.game.cells();
  if (games < 0)
    games = 2 * std::clamp<std::int64_t>((std::int64_t{1} << 28) / (cells * cells * std::ssize(line)), 4, 1000);

  std::vector<AncestryStep> steps;
  Program before;
  std::int64_t depth_before = 0;
  Strength last;
  Strength at_last_jump;
  for (const auto& [id, parent, born, descent, genome] : line) {
    context.poll({std::ssize(steps), std::ssize(line), "ancestor"});
    const bool is_first = steps.empty();
    AncestryStep& step =
        steps.emplace_back(AncestryStep{id, parent, born, descent.depth - std::exchange(depth_before, descent.depth)});
    step.mutation = !is_first ? to_string(descent.edits) : parent < 0 ? "founder" : "unknown";
    if (!kind.has_text) continue;
    const Player player = kind.unpack(genome, state.options);
    step.diff = program_diff(*kind.as_programs(), before, player.program());
    before = player.program();
    if (games == 0) continue;
    const Strength strength = strength_of(player, state, referee, games, context);
    step.strength = strength.score;
    step.jump = !is_first && strength.is_clearly_above(last) && strength.is_clearly_above(at_last_jump);
    if (is_first || step.jump) at_last_jump = strength;
    last = strength;
  }
  return steps;
}

void write_ancestry_steps(JsonWriter& json, const std::vector<AncestryStep>& steps) {
  json.list("ancestry");
  for (const AncestryStep& step : steps) {
    json.object().values({{"id", step.id},
                          {"parent", step.parent},
                          {"born", step.born},
                          {"births", step.births},
                          {"mutation", step.mutation},
                          {"diff", step.diff}});
    if (step.strength) json.values({{"strength", *step.strength}, {"jump", step.jump}});
    json.end();
  }
  json.end();
}

}  // namespace doline
