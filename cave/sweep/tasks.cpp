#include "cave/sweep/tasks.hpp"

#include <algorithm>
#include <bit>

#include "cave/cave.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/step/activity.hpp"
#include "cave/step/backend.hpp"

namespace doline {
namespace {

/// One of `count` equal parts.
std::span<std::int64_t> part_of(std::span<std::int64_t> whole, std::size_t count, std::size_t number) {
  return whole.subspan(whole.size() / count * number, whole.size() / count);
}

/// Takes `caves` from their noise to each curve in turn, and calls `look` with its place in the list. A curve goes on
/// from the one before it, if that has the same rule.
template <class Caves, class Look>
void step_through(const SweepPlan& plan, std::span<const std::int64_t> curves, Caves& caves, Look look) {
  std::optional<Stage> reached;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const CurveKey key = plan.key_of(curves[i]);
    const bool goes_on = reached && reached->rule == key.stage.rule;
    if (!goes_on) caves.restart();
    if (key.stages.empty()) caves.step({key.stage.rule, key.stage.steps - (goes_on ? reached->steps : 0)});
    for (const Stage& stage : key.stages) caves.step(stage);
    reached = key.stage;
    look(i);
  }
}

/// A batch that keeps so many of its caves as they were before their last step.
struct RememberingBatch {
  CaveBatch& batch;
  int remembered;
  std::vector<BitGrid> before{};

  void restart() {
    batch.restart();
    before.clear();
  }

  void step(const Stage& stage) {
    if (remembered == 0 || stage.steps == 0) return batch.step(stage);
    batch.step({stage.rule, stage.steps - 1});
    before.clear();
    for (int lane = 0; lane < remembered; ++lane) before.push_back(batch.cave(lane));
    batch.step({stage.rule, 1});
  }
};

}  // namespace

void put_measures(const Measures& measures, const RowLayout& layout, std::span<std::int64_t> row) {
  const Components& regions = measures.regions;
  std::ranges::copy(std::array{regions.count, regions.largest, measures.islands, measures.perimeter,
                               std::int64_t{regions.spans ? 1 : 0}, static_cast<std::int64_t>(regions.squares)},
                    row.begin() + regions_field);
  std::copy_n(regions.histogram.begin(), layout.counts - histogram_field, row.begin() + histogram_field);
  if (!layout.radii) return;
  row[*layout.radii] = std::bit_cast<std::int64_t>(measures.mean_region);
  row[*layout.radii + 1] = std::bit_cast<std::int64_t>(measures.correlation_length);
}

void Workspace::sweep_levels(std::span<const std::int64_t> curves, std::int64_t sample, std::int64_t band,
                             std::span<std::int64_t> rows) {
  const SweepOptions& options = plan_.options;
  const bool wrap = options.edge == Edge::wrap;
  if (!field_) field_.emplace(size_, options.edge, bands_.rows + 2 * bands_.halo, scale_, isa_);
  if (!measurer_ && options.measure) measurer_.emplace(size_, wrap, options.connectivity);
  const std::int64_t top = band * bands_.rows;
  const std::int64_t height = std::min(bands_.rows, size_.rows() - top);
  const std::int64_t above = wrap ? bands_.halo : std::min(bands_.halo, top);
  const std::int64_t below = wrap ? bands_.halo : std::min(bands_.halo, size_.rows() - top - height);
  field_->draw(plan_.seed_of(size_, sample), top - above, above + height + below);
  step_through(plan_, curves, *field_, [&](std::size_t curve) {
    const std::span<std::int64_t> own = part_of(rows, curves.size(), curve);
    if (!options.measure) return field_->count_walls(above, height, own);
    measurer_->measure(*field_, [&](std::size_t fill, std::int64_t walls, const Measures& measures) {
      const std::span<std::int64_t> row = part_of(own, scale_.never(), fill);
      row[walls_field] = walls;
      put_measures(measures, plan_.layout, row);
    });
  });
}

void Workspace::sweep_batch(std::span<const std::int64_t> curves, Slice caves, std::span<std::int64_t> rows) {
  const SweepOptions& options = plan_.options;
  if (!batch_) batch_.emplace(size_, options.edge, isa_);
  const auto count = static_cast<std::size_t>(caves.count);
  const std::size_t width = rows.size() / curves.size() / count;
  std::array<Noise, lanes> noises;
  for (std::size_t i = 0; i < count; ++i)
    noises[i] = plan_.noise_of(curves[0] * plan_.caves_per_curve() + caves.first + static_cast<std::int64_t>(i));
  batch_->fill({noises.data(), count});
  RememberingBatch stepped{*batch_, options.activity ? static_cast<int>(count) : 0};
  step_through(plan_, curves, stepped, [&](std::size_t curve) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::span<std::int64_t> row = rows.subspan((curve * count + lane) * width, width);
      row[walls_field] = batch_->walls()[lane];
      if (!stepped.before.empty())
        put_activity(count_differences(batch_->cave(static_cast<int>(lane)), stepped.before[lane], isa_), row);
      if (!options.measure) continue;
      put_measures(
          measure(batch_->cave(static_cast<int>(lane)), options.edge == Edge::wrap, options.connectivity, isa_),
          plan_.layout, row);
    }
  });
}

void Workspace::put_activity(std::int64_t changed, std::span<std::int64_t> row) const {
  row[plan_.layout.activity.value()] =
      std::bit_cast<std::int64_t>(static_cast<double>(changed) / static_cast<double>(size_.cells()));
}

void Workspace::report(const BitGrid& cave, std::span<std::int64_t> row) const {
  const SweepOptions& options = plan_.options;
  row[walls_field] = tally(cave, isa_).walls;
  if (options.measure)
    put_measures(measure(cave, options.edge == Edge::wrap, options.connectivity, isa_), plan_.layout, row);
}

void Workspace::sweep_held(std::span<const std::int64_t> curves, std::int64_t cave, std::span<std::int64_t> rows,
                           const Context& context) const {
  const Recipe last = plan_.recipe_of(curves.back() * plan_.caves_per_curve() + cave);
  CaveState state = backend_of(context).start_lazily(last, context);
  const std::unique_ptr<Stepper> stepper = backend_of(context).stepper(state, {});
  for (std::size_t i = 0; i < curves.size(); ++i) {
    for (const std::int64_t steps = plan_.key_of(curves[i]).stage.steps; state.step < steps;) {
      context.stop_if_cancelled();
      stepper->advance(steps);
    }
    const std::span<std::int64_t> row = part_of(rows, curves.size(), i);
    if (i > 0 && stepper->unchanged_since(plan_.key_of(curves[i - 1]).stage.steps)) {
      std::ranges::copy(part_of(rows, curves.size(), i - 1), row.begin());
    } else if (plan_.options.measure) {
      stepper->sync();
      report(state.grid, row);
    } else {
      row[walls_field] = stepper->count().walls;
    }
  }
}

void Workspace::sweep_single(std::int64_t curve, std::int64_t cave, std::span<std::int64_t> row,
                             const Context& context) const {
  const Recipe recipe = plan_.recipe_of(curve * plan_.caves_per_curve() + cave);
  const Backend& backend = backend_of(context);
  if (plan_.options.activity) {
    CaveState state = backend.start_lazily(recipe, context);
    put_activity(finish_and_count_changes(state, context), row);
    if (plan_.layout.period) row[*plan_.layout.period] = state.period;
    return report(state.grid, row);
  }
  if (!plan_.options.measure) {
    row[walls_field] = backend.count(recipe, context).walls;
    return;
  }
  if (!can_stream(recipe)) return report(backend.make(recipe, context), row);
  Measurer measurer(size_, recipe.edge == Edge::wrap, plan_.options.connectivity, isa_);
  row[walls_field] = backend.stream(recipe, context, [&](const Band& band) { measurer.add(band); }).walls;
  put_measures(measurer.finish(), plan_.layout, row);
}

void Workspace::try_fills(Recipe recipe, std::span<std::int64_t> row, const Context& context) {
  if (!percolation_) percolation_.emplace(size_, plan_.options.connectivity);
  for (std::size_t fill = 0; fill < plan_.fills.size(); ++fill) {
    recipe.fill = plan_.fills[fill];
    percolation_->floor() = make_cave(recipe, context.only_cancelling());
    percolation_->floor().invert();
    percolation_->label();
    for (std::size_t way = 0; way < passage_count; ++way) {
      if (percolation_->passages()[way]) row[fill / 64 * passage_count + way] |= std::int64_t{1} << fill % 64;
    }
  }
}

void Workspace::find_critical(std::int64_t curve, Slice samples, std::span<std::int64_t> rows, const Context& context) {
  Recipe recipe = plan_.recipe_of_curve(curve);
  const bool monotone = is_monotone(recipe.stages);
  if (monotone && !finder_) finder_.emplace(size_, plan_.options.connectivity, isa_);
  const std::vector<Stage> stages = stages_between(recipe, 0, recipe.total_steps());
  for (std::int64_t i = 0; i < samples.count; ++i) {
    const auto row = part_of(rows, static_cast<std::size_t>(samples.count), static_cast<std::size_t>(i));
    recipe.seed = plan_.seed_of(size_, samples.first + i);
    if (monotone) {
      std::ranges::copy(finder_->find(recipe.seed, stages), row.begin());
    } else {
      try_fills(recipe, row, context);
    }
  }
}

}  // namespace doline
