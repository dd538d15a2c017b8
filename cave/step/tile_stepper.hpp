// Stepping a grid that is held whole, in passes of several steps over its tiles.
#pragma once

#include <cstdint>
#include <vector>

#include "cave/step/active_patches.hpp"
#include "cave/step/backend.hpp"

namespace doline {

/// It owns a second grid, and remembers which tiles have stopped changing.
class TileStepper : public Stepper {
 public:
  /// The pins, if any, must outlive it.
  TileStepper(CaveState& state, Isa isa, const Pins* pins = nullptr);

  void advance(std::int64_t limit) override;
  void sync() override;
  [[nodiscard]] Tally count() override;
  [[nodiscard]] bool unchanged_since(std::int64_t step) const override;

  /// Call this after changing the state's cells by other means.
  void forget() {
    last_pass_.clear();
    patches_.reset();
  }

 private:
  [[nodiscard]] Source source(const BitGrid& grid) const;
  [[nodiscard]] Pass pass_of(std::int64_t steps) const;
  [[nodiscard]] bool near_change(std::int64_t tile) const;
  void run_pass(const std::vector<Stage>& stages);
  [[nodiscard]] bool repeats(const BitGrid& grid, std::int64_t steps, std::int64_t period,
                             const std::vector<Area>& areas);
  [[nodiscard]] std::vector<Area> tiles(bool only_near_change = false) const;
  [[nodiscard]] std::int64_t steps_until_repeating(const BitGrid& grid, std::int64_t most,
                                                   const std::vector<Area>& areas);
  void stop_at(std::int64_t step, int period);
  void switch_to_patches_if_few();
  void advance_patches();
  void stop_if_settled(std::int64_t steps);
  void make_room();

  CaveState& state_;
  Isa isa_;
  const Pins* pins_;
  BitGrid before_;  ///< The grid as it was before the last pass.
  std::vector<Stage> last_pass_;
  Tiling tiling_;
  std::vector<TilePins> tile_pins_;  ///< For each tile. Without pins, one that stays empty serves all.
  std::vector<char> changed_;        ///< By the last pass, for each tile.
  std::int64_t safe_until_ = 0;      ///< The step up to which an endless pattern cannot reach the edge of its grid.
  Point active_{};                   ///< Where it last showed that the cave has not settled.
  std::optional<ActivePatches> patches_;  ///< While only they are stepped.
  double active_share_ = 1;               ///< Of the patches, after the last pass.
  bool nearly_few_ = false;               ///< Half a pass will likely make them few enough.
};

}  // namespace doline
