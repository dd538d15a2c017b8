// What is known of a cave that a request made.
#pragma once

#include <array>

#include "cave/measures.hpp"
#include "run/cave/cave_plan.hpp"

namespace doline {

/// How it was made. All of this is known before its first row is written, so its files can store it.
struct CaveFacts {
  Recipe recipe{};  ///< With its own seed, and only the stages that have run.
  std::int64_t steps = 0;
  int period = 0;  ///< The length of its cycle, if it settled.

  // As in the plan.
  FileSource input{};  ///< Without a path for a cave from noise.
  std::string mask{};
  std::optional<Point> chunk{};
  std::optional<double> drift{};
  ShapeOptions shape{};

  std::optional<std::int64_t> frame{};          ///< Of drifting caves, from 1.
  std::optional<std::array<Point, 4>> doors{};  ///< A chunk's: left, right, top and bottom.
  std::optional<Spawn> spawn{};
  std::optional<double> activity{};     ///< Before any shaping.
  std::optional<std::int64_t> tries{};  ///< Seeds that it took to get enough floor.
  std::optional<Point> position{};      ///< Of an endless pattern's top left.
};

/// Of a cave of the plan that was made by `recipe`, and has run that many steps.
[[nodiscard]] CaveFacts cave_facts(const CavePlan& plan, Recipe recipe, std::int64_t steps, int period);

struct CaveResult {
  CaveFacts facts{};
  std::int64_t walls = 0;
  std::string digest{};
  std::optional<Measures> measures{};
  std::vector<std::string> files{};  ///< Those that were published with it.

  [[nodiscard]] double wall_share() const {
    return static_cast<double>(walls) / static_cast<double>(facts.recipe.size.cells());
  }
};

/// As files store them, and as the front ends report them.
[[nodiscard]] Record record_of(const CaveFacts& facts);
[[nodiscard]] Record record_of(const CaveResult& result);

}  // namespace doline
