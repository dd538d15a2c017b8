// How a request for caves will be carried out. It is decided once, when the source is known and before any work.
#pragma once

#include "run/base/runner.hpp"
#include "run/cave/cave_request.hpp"

namespace doline {

enum class Execution {
  streamed,  ///< A band of rows at a time, from the noise or a saved cave to the outputs.
  held,      ///< Each cave is stepped whole, in memory.
  saved,     ///< One cave is held, and its steps are a long job, with checkpoints unless those are turned off.
};

/// What an output holds.
enum class OutputKind {
  grid,       ///< One cave. With many caves its path is a pattern for their numbered names.
  regions,    ///< The same, as a picture with a colour for each region.
  sheet,      ///< A picture of many caves.
  strip,      ///< A picture of one cave's first steps.
  animation,  ///< Of one cave's steps, or of many caves.
  page,       ///< Of one cave, with sliders for the fill and the step.
};

struct PlannedOutput {
  std::string path;
  OutputKind kind;
};

struct CavePlan : MakingPlan {
  CavePlan() = default;
  explicit CavePlan(const CaveRequest& request) : MakingPlan(request), output(request.output) {}

  OutputOptions output{};
  std::vector<PlannedOutput> files{};  ///< The outputs but for "-", which is the caller's to write.
  Execution execution = Execution::held;

  [[nodiscard]] std::int64_t count() const { return noise() != nullptr ? noise()->count : 1; }
  [[nodiscard]] bool drifts() const { return noise() != nullptr && noise()->drift; }
  [[nodiscard]] bool writes(OutputKind kind) const;

  /// Whether a picture is drawn from each step as it is made.
  [[nodiscard]] bool films_steps() const;

  /// Whether any output shows the steps.
  [[nodiscard]] bool shows_steps() const { return films_steps() || writes(OutputKind::page); }
};

/// The request has been checked, and has its source's size, rule and edge. `started` tells that the first grid is in
/// memory already. Throws InputError if an output does not suit the rest, or the work cannot fit in memory.
[[nodiscard]] CavePlan plan_cave(const CaveRequest& request, bool started);

}  // namespace doline
