#include "cave/sweep/sweep_caves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "cave/cave.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/step/bands.hpp"
#include "cave/sweep/batch.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/exec/scratch.hpp"

namespace doline {
namespace {

/// A cave of this many cells keeps all threads busy by itself.
constexpr std::int64_t large_cave = 1 << 26;

/// In place of the walls of a cave that is another rank's to make.
constexpr std::int64_t not_made = -1;

/// Ranks take tasks in turn, so that each gets its part of the slow ones.
void for_own_tasks(std::int64_t tasks, const Team& team, const std::function<void(std::int64_t)>& body) {
  parallel_each(divide_up(tasks - team.rank, team.size), [&](std::int64_t i) { body(i * team.size + team.rank); });
}

void put_measures(const Measures& measures, std::span<std::int64_t> result) {
  const Components& regions = measures.regions;
  std::ranges::copy(std::array{regions.count, regions.largest, measures.islands, measures.perimeter,
                               std::int64_t{regions.spans ? 1 : 0}, static_cast<std::int64_t>(regions.squares)},
                    result.begin() + regions_field);
  std::copy_n(regions.histogram.begin(), result.size() - histogram_field, result.begin() + histogram_field);
}

void sweep_one(const SweepPlan& plan, std::int64_t cave, std::span<std::int64_t> result, const Context& context) {
  const Recipe recipe = plan.recipe_of(cave);
  std::optional<Measurer> measurer;
  if (plan.options.measure)
    measurer.emplace(recipe.size.width, recipe.edge == Edge::wrap, plan.options.connectivity, context.isa);
  const auto take = [&](const Band& band) {
    if (measurer) measurer->add(band);
  };
  if (can_stream(recipe)) {
    result[walls_field] = stream_cave(recipe, context, take).walls;
  } else {
    const BitGrid grid = make_cave(recipe, context);
    take({grid, 0, grid.height()});
    result[walls_field] = tally(grid, context.isa).walls;
  }
  if (measurer) put_measures(measurer->finish(), result);
}

/// Eight neighbouring caves of a curve make a batch. The same eight of other curves have the same noise, which costs
/// more than seven steps do, so a task draws it once for many curves.
template <class Result>
void sweep_batches(const SweepPlan& plan, std::int64_t first, std::int64_t end, Result result, Isa isa,
                   const Team& team) {
  constexpr std::int64_t curves_per_task = 32;
  const SweepOptions& options = plan.options;
  const std::int64_t length = plan.caves_per_curve();
  const std::int64_t first_curve = first / length;
  const std::int64_t end_curve = divide_up(end, length);
  // A wave that is the end of one curve and the start of the next has no batch in both.
  if (end_curve - first_curve == 2 && end - first < length) {
    sweep_batches(plan, first, end / length * length, result, isa, team);
    return sweep_batches(plan, end / length * length, end, result, isa, team);
  }
  const std::int64_t from = end_curve - first_curve == 1 ? first % length : 0;
  const std::int64_t batches = divide_up(std::min(length, end - first), lanes);
  const auto run_task = [&](std::int64_t task, CaveBatch& batch) {
    const std::int64_t offset = from + task % batches * lanes;
    const std::int64_t count = std::min<std::int64_t>(lanes, length - offset);
    const std::int64_t start = first_curve + task / batches * curves_per_task;
    std::array<Noise, lanes> noises;
    for (std::int64_t i = 0; i < count; ++i)
      noises[static_cast<std::size_t>(i)] = plan.noise_of(start * length + offset + i);
    batch.fill({noises.data(), static_cast<std::size_t>(count)});
    for (std::int64_t curve = start; curve < std::min(end_curve, start + curves_per_task); ++curve) {
      const std::int64_t base = curve * length + offset;
      if (base + count <= first || base >= end) continue;
      const auto walls = batch.step(plan.curve_of(base).stage);
      for (std::int64_t cave = std::max(base, first); cave < std::min(base + count, end); ++cave) {
        result(cave)[walls_field] = walls[static_cast<std::size_t>(cave - base)];
        if (!options.measure) continue;
        put_measures(
            measure(batch.cave(static_cast<int>(cave - base)), options.edge == Edge::wrap, options.connectivity, isa),
            result(cave));
      }
    }
  };
  Scratch<CaveBatch> scratch([&] { return CaveBatch(plan.curve_of(first).size, options.edge, isa); });
  for_own_tasks(batches * divide_up(end_curve - first_curve, curves_per_task), team,
                [&](std::int64_t task) { scratch.lend([&](CaveBatch& batch) { run_task(task, batch); }); });
}

}  // namespace

std::vector<std::string> sample_fields(const SweepPlan& plan) {
  if (!plan.options.measure) return {"walls"};
  std::vector<std::string> names{"walls",     "regions", "largest_region", "islands",
                                 "perimeter", "spans",   "second_moment"};
  const std::int64_t most = std::ranges::max(plan.sizes, {}, &Extent::cells).cells();
  for (std::int64_t size = 1; size <= most; size *= 2) names.push_back(fmt::format("regions_of_{}", size));
  return names;
}

std::int64_t wave_length(const SweepPlan& plan, std::int64_t first, const Team& team) {
  const Extent size = plan.curve_of(first).size;
  const std::int64_t least = CaveBatch::suits(size) ? lanes : 1;
  // A curve of fewer caves than a batch holds still costs a whole one.
  const double work = BitGrid::bytes_for(size) * static_cast<double>(divide_up(least, plan.caves_per_curve())) *
                      static_cast<double>(plan.steps.back() + (plan.options.measure ? 200 : 8));
  const std::int64_t each =
      std::max(least, static_cast<std::int64_t>(std::min(0x1p31 / work, plan.options.measure ? 0x1p13 : 0x1p17)));
  return std::min(size.cells() >= large_cave ? team.size : each * team.threads,
                  plan.caves_per_size() - first % plan.caves_per_size());
}

std::vector<std::int64_t> sweep_caves(const SweepPlan& plan, std::int64_t first, std::int64_t count,
                                      const Context& context, const Team& team) {
  const std::size_t width = sample_fields(plan).size();
  std::vector<std::int64_t> results(static_cast<std::size_t>(count) * width, not_made);
  const auto result = [&](std::int64_t cave) {
    return std::span(results).subspan(static_cast<std::size_t>(cave - first) * width, width);
  };
  if (CaveBatch::suits(plan.curve_of(first).size)) {
    sweep_batches(plan, first, first + count, result, context.isa, team);
  } else {
    const Context inner = count == 1 ? context : context.silent();
    for_own_tasks(count, team, [&](std::int64_t i) { sweep_one(plan, first + i, result(first + i), inner); });
  }
  return results;
}

void pool_results(const SweepPlan& plan, std::vector<std::int64_t>& results, const Team& team) {
  if (team.size == 1) return;
  const std::size_t width = sample_fields(plan).size();
  Message made;
  for (std::size_t at = 0; at < results.size(); at += width) {
    if (results[at + walls_field] == not_made) continue;
    made.put(at);
    for (std::size_t i = 0; i < width; ++i) made.put(results[at + i]);
  }
  for (Message& part : team.exchange(std::move(made))) {
    while (!part.used_up()) {
      const auto at = part.take<std::size_t>();
      for (std::size_t i = 0; i < width; ++i) results.at(at + i) = part.take<std::int64_t>();
    }
  }
}

}  // namespace doline
