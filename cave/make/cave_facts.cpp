#include "cave/make/cave_facts.hpp"

namespace doline {

CaveFacts cave_facts(const MakingPlan& plan, Recipe recipe, std::int64_t steps, int period) {
  if (recipe.stages.size() > 1) {
    const std::vector<Stage> done = stages_between(recipe, 0, steps);
    recipe.stages = done.empty() ? std::vector<Stage>{{recipe.stages[0].rule, 0}} : done;
  }
  CaveFacts facts{
      .recipe = std::move(recipe), .steps = steps, .period = period, .pinned = plan.steps, .shape = plan.shape};
  if (const NoiseSource* noise = plan.noise()) {
    facts.noise = *noise;
  } else {
    facts.input = *plan.file();
  }
  return facts;
}

}  // namespace doline
