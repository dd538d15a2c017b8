#include "cave/sweep/device_sweep.hpp"

#include "cave/regions/measurer.hpp"
#include "cave/sweep/tasks.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/gpu/device_levels.hpp"

namespace doline {
namespace {

/// A stack that is under way, or else its noise.
template <class Stack>
struct Stepped {
  const Stack& noise;
  Stack own{};

  [[nodiscard]] const Stack& now() const { return own.empty() ? noise : own; }

  /// `step` gives the stack after one step. Once the whole stack repeats, the rest take no time.
  template <class Step>
  void advance(std::int64_t steps, Step step) {
    constexpr std::int64_t steps_between_looks = 48;  // A multiple of the usual periods.
    while (steps > 0) {
      const std::int64_t count = std::min(steps, steps_between_looks);
      Stack next = step(now());
      for (std::int64_t i = 1; i < count; ++i) next = step(next);
      steps -= count;
      if (steps >= count && !own.empty() && next.same_as(own)) steps %= count;
      own = std::move(next);
    }
  }
};

template <class Item>
const Item& item_at(const std::vector<Item>& items, std::int64_t place) {
  return items[static_cast<std::size_t>(place)];
}

std::span<std::int64_t> row_at(std::span<std::int64_t> rows, std::int64_t count, std::int64_t place) {
  const std::int64_t width = std::ssize(rows) / count;
  return rows.subspan(static_cast<std::size_t>(place * width), static_cast<std::size_t>(width));
}

}  // namespace

DeviceSweep::DeviceSweep(const SweepPlan& plan, std::span<const std::int64_t> curves, std::span<std::int64_t> rows,
                         const Context& context)
    : plan_(plan), context_(context), size_(plan.size_of(curves[0])) {
  for (std::int64_t place = 0; const std::int64_t curve : curves) {
    const Stage stage = plan.key_of(curve).stage;
    if (rules_.empty() || rules_.back() != stage.rule) rules_.push_back(stage.rule);
    by_steps_[stage.steps].push_back({std::ssize(rules_) - 1, row_at(rows, std::ssize(curves), place++)});
  }
}

/// Calls `look` at each number of steps, with the stack, the curves that end there, and whether it is still the noise,
/// which all rules share. `step(stack, rules, sparse)` takes one step.
template <class Rules, class Stack, class Step, class Look>
void DeviceSweep::step_through(const Stack& noise, Step step, Look look) const {
  Accelerator& device = accelerator_of(context_.device);
  Stepped<Stack> stack{noise};
  const auto advance = [&](std::span<const Rule> own_rules, std::int64_t steps, int sparse) {
    const Rules rules(device, own_rules);
    stack.advance(steps, [&](const Stack& from) { return step(from, rules, sparse); });
  };
  for (std::int64_t done = 0; const auto& [steps, ready] : by_steps_) {
    if (plan_.stages.empty()) advance(rules_, steps - std::exchange(done, steps), -1);
    for (const Stage& stage : plan_.stages) advance({&stage.rule, 1}, stage.steps, stage.sparse);
    look(stack.now(), ready, stack.own.empty());
  }
}

void DeviceSweep::on_bits(Slice caves) const {
  const Interruptible scope(context_);
  const SweepOptions& options = plan_.options;
  std::vector<Noise> noises;
  for (std::int64_t cave = caves.first; cave < caves.first + caves.count; ++cave)
    noises.push_back({plan_.seed_of(size_, cave % plan_.samples), item_at(plan_.fills, cave / plan_.samples)});
  DeviceGrids noise(accelerator_of(context_.device), size_, caves.count);
  noise.draw(noises, {{}, size_}, {});

  const auto step = [&](const DeviceGrids& from, const DeviceRules& rules, int sparse) {
    return from.stepped_once(rules, rules.count * caves.count, sparse, options.edge);
  };
  step_through<DeviceRules>(noise, step, [&](const DeviceGrids& stack, const std::vector<Ready>& curves, bool shared) {
    const std::vector<std::int64_t> walls = stack.walls();
    BitGrid cells = options.measure ? BitGrid({size_.width, size_.height, size_.slices() * stack.count()}) : BitGrid();
    if (options.measure) stack.read(0, cells.height(), cells, 0);
    const auto report = [&](std::int64_t first, std::int64_t end) {
      for (std::int64_t i = first; i < end; ++i) {
        const Ready& curve = item_at(curves, i / caves.count);
        const std::int64_t grid = (shared ? 0 : curve.rule * caves.count) + i % caves.count;
        const std::span<std::int64_t> row = row_at(curve.rows, caves.count, i % caves.count);
        row[walls_field] = item_at(walls, grid);
        if (!options.measure) continue;
        stop_if_interrupted();
        const BitGrid cave = cells.cropped({{0, 0, grid * size_.slices()}, size_});
        put_measures(measure(cave, options.edge == Edge::wrap, options.connectivity, context_.isa), plan_.layout, row);
      }
    };
    const std::int64_t rows = std::ssize(curves) * caves.count;
    options.measure ? parallel_spans(rows, 1, report) : report(0, rows);
  });
}

void DeviceSweep::on_levels(Slice samples, Slice fills, const FillScale& scale) const {
  const Interruptible scope(context_);
  const SweepOptions& options = plan_.options;
  std::vector<Seed> seeds;
  for (std::int64_t i = 0; i < samples.count; ++i) seeds.push_back(plan_.seed_of(size_, samples.first + i));
  const DeviceLevels noise(accelerator_of(context_.device), size_, seeds,
                           {&item_at(plan_.fills, fills.first), static_cast<std::size_t>(fills.count)});

  const auto step = [&](const DeviceLevels& from, const DeviceLevelRules& rules, int /*sparse*/) {
    return from.stepped_once(rules, rules.count * samples.count, options.edge);
  };
  step_through<DeviceLevelRules>(
      noise, step, [&](const DeviceLevels& stack, const std::vector<Ready>& curves, bool shared) {
        // Each of these numbers is a sample of one of the curves.
        const std::int64_t count = std::ssize(curves) * samples.count;
        const auto field_of = [&](std::int64_t i) {
          return (shared ? 0 : item_at(curves, i / samples.count).rule * samples.count) + i % samples.count;
        };
        const auto row_of = [&](std::int64_t i, std::int64_t fill) {
          return row_at(item_at(curves, i / samples.count).rows, fills.count * samples.count,
                        fill * samples.count + i % samples.count);
        };
        const std::vector<std::int64_t> walls = stack.walls();
        for (std::int64_t i = 0; i < count; ++i) {
          for (std::int64_t fill = 0; fill < fills.count; ++fill)
            row_of(i, fill)[walls_field] = item_at(walls, field_of(i) * fills.count + fill);
        }
        if (!options.measure) return;
        const std::vector<DeviceLevels::Level> levels = stack.read();
        parallel_spans(count, 1, [&](std::int64_t first, std::int64_t end) {
          LevelField field(size_, options.edge, size_.height, scale, context_.isa);
          LevelMeasurer measurer(size_, options.edge == Edge::wrap, options.connectivity);
          for (std::int64_t i = first; i < end; ++i) {
            field.assign({&item_at(levels, field_of(i) * size_.cells()), static_cast<std::size_t>(size_.cells())});
            measurer.measure(field, [&](std::size_t fill, std::int64_t /*walls*/, const Measures& measures) {
              put_measures(measures, plan_.layout, row_of(i, static_cast<std::int64_t>(fill)));
            });
          }
        });
      });
}

}  // namespace doline
