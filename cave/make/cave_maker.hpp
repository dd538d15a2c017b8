// Making each cave of a plan that is held whole: its start, its steps and its shaping.
#pragma once

#include "cave/make/cave_facts.hpp"
#include "cave/step/backend.hpp"

namespace doline {

/// What caves are made from, besides noise.
struct CaveStart {
  CaveState state{};  ///< A file's grid or a cave under way, or else empty.
  CaveMaterials materials{};
};

struct MadeCave {
  BitGrid grid;
  CaveFacts facts;
};

class CaveMaker {
 public:
  /// The plan has its final fill, and must outlive this. `watch`, if given, sees the
  /// noise and each step.
  CaveMaker(const MakingPlan& plan, CaveMaterials materials, std::function<void(const BitGrid&)> watch,
            const Context& context);

  /// The next cave. `start` is an input or a cave under way, or else empty.
  [[nodiscard]] MadeCave next(CaveState start);

 private:
  [[nodiscard]] CaveState noise();
  [[nodiscard]] CaveState noise_of(const Recipe& recipe) const;
  [[nodiscard]] std::array<Point, 4> pin_doors(Seed seed, Pins& pins) const;
  void furnish(MadeCave& made, const Terrain& terrain) const;
  [[nodiscard]] Seed seed_with_enough_floor();
  [[nodiscard]] MadeCave make(CaveState state, bool shown);

  const MakingPlan& plan_;
  NoiseSource noise_;  ///< For a file, one that asks for nothing.
  CaveMaterials materials_;
  std::function<void(const BitGrid&)> watch_;
  const Context& context_;
  const Backend& backend_;
  Recipe recipe_;  ///< With the next seed.
  std::int64_t frame_ = 0;
  CaveState drifting_;
};

}  // namespace doline
