// What is known of a cave that a plan made.
#pragma once

#include "cave/make/design.hpp"
#include "cave/make/outlines.hpp"

namespace doline {

/// How it was made. All of this is known before its first row is written, so its files can store it.
struct CaveFacts {
  Recipe recipe{};  ///< With its own seed, and only the stages that have run.
  std::int64_t steps = 0;
  int period = 0;  ///< The length of its cycle, if it settled.

  // As in the plan.
  FileSource input{};  ///< Without a path for a cave from noise.
  NoiseSource noise{};
  StepOptions pinned{};
  ShapeOptions shape{};

  std::optional<std::int64_t> frame{};          ///< Of drifting caves, from 1.
  std::optional<std::array<Point, 4>> doors{};  ///< A chunk's: left, right, top and bottom.
  std::optional<Spawn> spawn{};
  std::optional<double> activity{};     ///< Before any shaping.
  std::optional<std::int64_t> tries{};  ///< Seeds that it took to get enough floor.
  std::optional<Point> position{};      ///< Of an endless pattern's top left.
  std::vector<Placement> stamps{};
  std::vector<Placement> objects{};  ///< Those that were scattered.
  std::vector<Outline> outlines{};
};

/// Of a cave of the plan that was made by `recipe`, and has run that many steps.
[[nodiscard]] CaveFacts cave_facts(const MakingPlan& plan, Recipe recipe, std::int64_t steps, int period);

}  // namespace doline
