#include "cave/step/tile_stepper.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// More steps in a pass save transposing and memory traffic, but cost halo. The two balance here.
constexpr std::int64_t pass_reach = 16;

// A cell costs about four times as much in a patch as in a tile. So patches take over once a quarter of them are
// active, and hand back somewhat later, so that the two do not alternate.
constexpr double few_active = 0.25;
constexpr double too_many_active = 0.35;

/// Below this share, and falling by this factor in a pass, half a pass more will likely bring it under `few_active`.
constexpr double nearly_few_active = 0.6;
constexpr double quick_fall = 0.7;

/// The share of active patches is estimated from one in this many.
constexpr std::int64_t sampled_patches = 64;

/// Whether an area of `b` is the same as that at `corner` in `a`.
bool same_cells(const BitGrid& a, Point corner, const BitGrid& b, Area area) {
  const auto bytes = static_cast<std::size_t>(divide_up(area.size.width, 8));
  for (std::int64_t y = 0; y < area.size.height; ++y) {
    if (std::memcmp(a.bytes(corner.y + y) + corner.x / 8, b.bytes(area.corner.y + y) + area.corner.x / 8, bytes) != 0)
      return false;
  }
  return true;
}

}  // namespace

TileStepper::TileStepper(CaveState& state, Isa isa, const Pins* pins) : state_(state), isa_(isa), pins_(pins) {
  if (pins_ != nullptr) pins_->apply(state_.grid);
}

void TileStepper::make_room() {
  // The test for settling looks two steps beyond a pass.
  if (!state_.endless || state_.step + pass_reach + 2 <= safe_until_) return;
  std::int64_t room = clearance(state_.grid);
  if (room < 2 * pass_reach) {
    before_ = BitGrid();
    state_.reframe(roomy_area(state_.grid, *state_.endless));
    room = clearance(state_.grid);
  }
  safe_until_ = state_.step + room;
}

void TileStepper::sync() {
  if (state_.endless || state_.grid.size() != held_size(state_.recipe, state_.step)) before_ = BitGrid();
  safe_until_ = 0;
  state_.trim();
}

Tally TileStepper::count() {
  sync();
  return tally(state_.grid, isa_);
}

Source TileStepper::source(const BitGrid& grid) const { return {grid, {}, grid.size(), state_.edge(), pins_}; }

Pass TileStepper::pass_of(std::int64_t steps) const { return {stages_between(state_.recipe, 0, steps), isa_}; }

bool TileStepper::near_change(std::int64_t tile) const {
  if (changed_[static_cast<std::size_t>(tile)] != 0) return true;
  // Any grid is taken for a torus here, which at worst steps a border tile for nothing.
  constexpr std::int64_t reach = pass_reach + 2;
  const Area area = tiling_[tile];
  bool near = false;
  for_each_piece_near(
      area.corner.y, area.size.height, reach, tiling_.whole.height, tiling_.piece.height, [&](std::int64_t row) {
        for_each_piece_near(area.corner.x, area.size.width, reach, tiling_.whole.width, tiling_.piece.width,
                            [&](std::int64_t column) {
                              near = near || changed_[static_cast<std::size_t>(row * tiling_.columns() + column)] != 0;
                            });
      });
  return near;
}

void TileStepper::run_pass(const std::vector<Stage>& stages) {
  const Pass pass(stages, isa_);
  if (before_.size() != state_.grid.size()) {
    before_ = BitGrid(state_.grid.size());
    last_pass_.clear();
  }
  if (stages != last_pass_) {
    last_pass_ = stages;
    tiling_ = {state_.grid.size(), {pass.tile_width(), tile_height}};
    changed_.assign(static_cast<std::size_t>(tiling_.count()), 1);
    tile_pins_.assign(pins_ == nullptr ? 1 : changed_.size(), {});
  }
  // A tile whose surroundings the same pass left alone last time comes out the same again, and both grids hold it.
  std::vector<char> changed(changed_.size());
  const Source from = source(state_.grid);
  parallel_spans(tiling_.count(), 4, [&](std::int64_t first, std::int64_t end) {
    for (std::int64_t tile = first; tile < end; ++tile) {
      if (!near_change(tile)) continue;
      if (tile % 256 == 255) stop_if_interrupted();
      const Area area = tiling_[tile];
      pass.run_tile(from, area, before_, area.corner,
                    tile_pins_[pins_ == nullptr ? 0 : static_cast<std::size_t>(tile)]);
      changed[static_cast<std::size_t>(tile)] = same_cells(state_.grid, area.corner, before_, area) ? 0 : 1;
    }
  });
  changed_ = std::move(changed);
  state_.grid.swap(before_);
}

/// Whether those areas, `steps` on from `grid`, are the same again `period` steps later. Nothing is stored.
bool TileStepper::repeats(const BitGrid& grid, std::int64_t steps, std::int64_t period,
                          const std::vector<Area>& areas) {
  const Pass earlier = pass_of(steps);
  const Pass later = pass_of(steps + period);
  std::atomic<const Area*> differing = nullptr;
  parallel_spans(std::ssize(areas), 4, [&](std::int64_t first, std::int64_t end) {
    BitGrid a;
    BitGrid b;
    for (const Area* area = areas.data() + first; area != areas.data() + end && differing == nullptr; ++area) {
      if (b.size() != area->size) a = b = BitGrid(area->size);
      if (steps > 0) earlier.run(source(grid), *area, a, {});
      later.run(source(grid), *area, b, {});
      if (!same_cells(b, {}, steps > 0 ? a : grid, {steps > 0 ? Point() : area->corner, area->size})) differing = area;
    }
  });
  if (differing != nullptr) active_ = differing.load()->corner;
  return differing == nullptr;
}

std::vector<Area> TileStepper::tiles(bool only_near_change) const {
  std::vector<Area> areas;
  for (std::int64_t tile = 0; tile < tiling_.count(); ++tile) {
    if (!only_near_change || near_change(tile)) areas.push_back(tiling_[tile]);
  }
  return areas;
}

/// By bisection, the least number of steps after which those areas of `grid` repeat. After `most` they do.
std::int64_t TileStepper::steps_until_repeating(const BitGrid& grid, std::int64_t most,
                                                const std::vector<Area>& areas) {
  std::int64_t least = 0;
  while (least < most) {
    const std::int64_t middle = (least + most) / 2;
    if (repeats(grid, middle, 2, areas)) {
      most = middle;
    } else {
      least = middle + 1;
    }
  }
  return least;
}

/// The cave has repeated since that step.
void TileStepper::stop_at(std::int64_t step, int period) {
  const std::int64_t last = std::min(step + period, state_.recipe.max_steps);
  const Uninterrupted whole;  // The grid from before the pass is about to be lost.
  if (period == 2 && (last - state_.step) % 2 != 0) run_pass(stages_between(state_.recipe, 0, 1));
  state_.step = last;
  state_.period = last == step + period ? period : 0;
}

/// A pass hides its single steps. So ask only whether the grid now repeats; if it does, it began to within the last
/// pass, and the grid before that pass tells when.
void TileStepper::stop_if_settled(std::int64_t steps) {
  const std::int64_t tile = active_.y / tiling_.piece.height * tiling_.columns() + active_.x / tiling_.piece.width;
  if (!repeats(state_.grid, 0, 2, {tiling_[std::min(tile, tiling_.count() - 1)]}) ||
      !repeats(state_.grid, 0, 2, tiles()))
    return;
  const int period = repeats(state_.grid, 0, 1, tiles()) ? 1 : 2;
  stop_at(state_.step - steps + steps_until_repeating(before_, steps, tiles(true)), period);
}

void TileStepper::switch_to_patches_if_few() {
  const Recipe& recipe = state_.recipe;
  const bool suits = !state_.endless && !recipe.window && recipe.stages[0].sparse < 0 &&
                     recipe.lattice().is_classic() && tiling_.count() >= 4;
  if (!suits) return;
  ActivePatches patches(source(state_.grid), recipe.stages[0], isa_);
  const double share = patches.look(sampled_patches);
  nearly_few_ = share < nearly_few_active && share < quick_fall * active_share_;
  active_share_ = share;
  if (share > few_active) return;
  patches.look(1);
  patches_.emplace(std::move(patches));
}

void TileStepper::advance_patches() {
  ActivePatches& patches = patches_.value();
  const std::int64_t start = state_.step;
  const bool settles = !patches.prepare();
  const std::int64_t steps = settles ? steps_until_repeating(state_.grid, ActivePatches::steps, patches.active()) : 0;
  const Uninterrupted whole;
  patches.apply(state_.grid);
  state_.step += ActivePatches::steps;
  last_pass_.clear();
  if (settles) stop_at(start + steps, repeats(state_.grid, 0, 1, tiles()) ? 1 : 2);
  if (settles || patches.active_share() > too_many_active) patches_.reset();
}

void TileStepper::advance(std::int64_t limit) {
  if (state_.finished()) return;
  const Recipe& recipe = state_.recipe;
  const std::int64_t left = std::min(limit, recipe.total_steps()) - state_.step;
  std::int64_t steps = std::min(left, nearly_few_ ? pass_reach / 2 : pass_reach);
  if (steps <= 0) return;
  if (left < ActivePatches::steps) patches_.reset();
  if (patches_) return advance_patches();
  while (reach_of(stages_between(recipe, state_.step, steps)) > pass_reach) --steps;
  make_room();
  const std::int64_t start = state_.step;
  try {
    run_pass(stages_between(recipe, start, steps));
    state_.step += steps;
    if (recipe.settles()) stop_if_settled(steps);
    if (recipe.settles() && !state_.finished() && steps > ActivePatches::steps) switch_to_patches_if_few();
  } catch (const Interrupted&) {
    if (std::exchange(state_.step, start) != start) state_.grid.swap(before_);
    forget();
    throw;
  }
  if (!state_.finished() && last_pass_.size() == 1 && left > steps && std::ranges::count(changed_, 1) == 0) {
    // The pass changed nothing, so neither will its repeats within this stage.
    const Stage rest = stages_between(recipe, state_.step - steps, left).front();
    state_.step += (rest.steps - steps) / steps * steps;
  }
  if (state_.finished()) sync();
}

bool TileStepper::unchanged_since(std::int64_t step) const {
  return last_pass_.size() == 1 && last_pass_[0].steps == state_.step - step && std::ranges::count(changed_, 1) == 0;
}

}  // namespace doline
