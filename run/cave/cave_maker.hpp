// Making each cave of a plan that is held whole: its start, its steps and its shaping.
#pragma once

#include "cave/step/backend.hpp"
#include "run/cave/cave_result.hpp"

namespace doline {

/// What caves are made from, besides noise.
struct CaveStart {
  CaveState state{};  ///< A file's grid or a cave under way, or else empty.
  Pins pins{};
};

struct MadeCave {
  BitGrid grid;
  CaveFacts facts;
};

class CaveMaker {
 public:
  /// The plan has its final fill, and must outlive this. `watch`, if given, sees the
  /// noise and each step.
  CaveMaker(const CavePlan& plan, Pins pins, std::function<void(const BitGrid&)> watch, const Context& context);

  /// The next cave. `start` is an input or a cave under way, or else empty.
  [[nodiscard]] MadeCave next(CaveState start);

 private:
  [[nodiscard]] CaveState noise();
  [[nodiscard]] Terrain terrain_for(Seed seed, CaveFacts& facts) const;
  [[nodiscard]] Seed seed_with_enough_floor();
  [[nodiscard]] MadeCave make(CaveState state, bool shown);

  const CavePlan& plan_;
  NoiseSource noise_;  ///< For a file, one that asks for nothing.
  Pins pins_;
  std::function<void(const BitGrid&)> watch_;
  const Context& context_;
  const Backend& backend_;
  Recipe recipe_;  ///< With the next seed.
  std::int64_t frame_ = 0;
  CaveState drifting_;
};

}  // namespace doline
