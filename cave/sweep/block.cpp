#include "cave/sweep/block.hpp"

#include <algorithm>
#include <map>

#include "cave/sweep/device_sweep.hpp"
#include "cave/sweep/tasks.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/exec/scratch.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

// In nanoseconds of one thread.
constexpr double usual_task = 4e6;
constexpr double usual_wave = 1e8;

/// Rules that share one drawing of the noise, at most.
constexpr std::int64_t rules_per_task = 32;

/// Enough that every rank and a few threads on each have one.
constexpr std::int64_t stacks_in_block = 64;

bool is_critical(const SweepPlan& plan, std::int64_t row) { return row < plan.critical_rows(); }

std::int64_t width_of(const SweepPlan& plan, bool critical) {
  return critical ? std::ssize(critical_fields(plan)) : static_cast<std::int64_t>(plan.layout.first_observed);
}

/// From the first row of its kind.
std::int64_t number_of(const SweepPlan& plan, std::int64_t row) {
  return is_critical(plan, row) ? row : row - plan.critical_rows();
}

/// The runs of `length` that some of a list touch.
Slice covering(Slice items, std::int64_t length) {
  return {items.first / length, divide_up(items.first + items.count, length) - items.first / length};
}

}  // namespace

Slice Block::next_rows(const SweepPlan& plan, Slice wanted, int threads, Device device) {
  const bool critical = is_critical(plan, wanted.first);
  const std::int64_t length = critical ? plan.options.samples : plan.caves_per_curve();
  const std::int64_t curve = number_of(plan, wanted.first) / length;
  const std::int64_t place = number_of(plan, wanted.first) % length;
  const std::int64_t most = std::min(wanted.count, most_entries / width_of(plan, critical));

  const Methods methods(plan, plan.size_of(curve),
                        std::clamp<std::int64_t>(most / plan.samples, 1, std::ssize(plan.fills)), !device.is_cpu());
  const Method method = critical ? Method::critical : methods.of(curve);
  const TaskCosts costs = critical ? methods.critical_costs(curve) : methods.costs(method);
  const std::int64_t per_task = method == Method::levels ? std::ssize(plan.fills) : method == Method::batch ? lanes : 1;
  const double per_row =
      (costs.start + costs.step * methods.steps_of(curve) + costs.result) / static_cast<double>(per_task);
  const double for_a_wave = std::min(usual_wave / per_row, 0x1p18 / static_cast<double>(width_of(plan, critical)));
  std::int64_t count = threads * std::max(static_cast<std::int64_t>(for_a_wave), per_task);

  const auto step_count = std::ssize(plan.steps);
  const std::int64_t left_of_rule = step_count - curve % step_count;
  const bool noise_matters = method == Method::batch && 10 * costs.start > per_row * lanes;
  if ((method == Method::levels || noise_matters) && step_count == 1)
    count = std::max(count, std::clamp(8 * count, 8 * length, rules_per_task * length));
  if (is_on_device(method)) {
    const std::int64_t rows_in_stack =
        methods.stack_size(method) * (method == Method::device_levels ? std::ssize(plan.fills) : 1);
    count = std::max(stacks_in_block * rows_in_stack * step_count, length);
  }
  if (!critical && method != Method::single && step_count > 1) count = std::max(count, left_of_rule * length);

  count = std::min(count, most);
  return {wanted.first, place > 0 || count < length ? std::min(count, length - place) : count / length * length};
}

Block::Block(const SweepPlan& plan, Slice rows, Device device)
    : plan_(plan),
      rows_(rows),
      critical_(is_critical(plan, rows.first)),
      width_(width_of(plan, critical_)),
      length_(critical_ ? plan.options.samples : plan.caves_per_curve()),
      curves_(covering({number_of(plan, rows.first), rows.count}, length_)),
      places_{number_of(plan, rows.first) % length_, std::min(rows.count, length_)},
      fills_(critical_ ? Slice{0, 1} : covering(places_, plan.samples)),
      device_(device),
      methods_(plan, plan.size_of(curves_.first), std::max<std::int64_t>(places_.count / plan.samples, 1),
               !device.is_cpu()) {
  std::map<Method, std::size_t> open;
  for (std::int64_t curve = curves_.first; curve < curves_.first + curves_.count; ++curve) {
    const Method method = critical_ ? Method::critical : methods_.of(curve);
    if (open.contains(method) && extend(groups_[open[method]], curve)) continue;
    open[method] = groups_.size();
    groups_.push_back(start_group(method, curve));
  }
  for (std::int64_t first = 0; Group & group : groups_) {
    group.tasks.first = first;
    first += group.tasks.count;
  }
  if (open.contains(Method::levels) || open.contains(Method::device_levels)) {
    scale_ = FillScale(
        std::span(plan.fills).subspan(static_cast<std::size_t>(fills_.first), static_cast<std::size_t>(fills_.count)));
  }
}

Block::Group Block::start_group(Method method, std::int64_t curve) const {
  Group group{method, {curve}};
  group.costs = critical_ ? methods_.critical_costs(curve) : methods_.costs(method);
  group.nanoseconds = group.costs.start + group.costs.step * methods_.steps_of(curve) + group.costs.result;
  if (method == Method::levels) group.per_task = fills_.count;
  if (method == Method::batch) group.per_task = lanes;
  if (is_on_device(method)) {
    const bool levels = method == Method::device_levels;
    const std::int64_t layers = levels ? plan_.samples : places_.count;
    group.stacked = std::min(layers, methods_.stack_size(method));
    group.per_task = group.stacked * (levels ? fills_.count : 1);
    group.nanoseconds *= static_cast<double>(group.stacked);
    group.tasks.count = divide_up(layers, group.stacked);
    return group;
  }
  if (method == Method::critical) {
    // Each sample tells the next where to look.
    group.per_task = std::clamp<std::int64_t>(static_cast<std::int64_t>(4 * usual_task / group.nanoseconds), 1, 256);
    group.nanoseconds *= static_cast<double>(std::min(group.per_task, places_.count));
  }
  group.tasks.count =
      method == Method::levels ? plan_.samples * methods_.band_count() : divide_up(places_.count, group.per_task);
  return group;
}

/// A task takes more curves while it is short, or while starting again would cost much beside it.
bool Block::extend(Group& group, std::int64_t curve) const {
  if (group.method == Method::single || group.method == Method::critical) return false;
  const std::int64_t step_count = std::ssize(plan_.steps);
  const std::int64_t last = group.curves.back();
  const bool same_rule = last / step_count == curve / step_count;
  const double done = same_rule ? methods_.steps_of(last) : 0;
  if (is_on_device(group.method)) {
    if (!same_rule && (group.rules + 1) * group.stacked > methods_.stack_size(group.method)) return false;
  } else {
    if (!same_rule && (group.method == Method::held || std::ssize(group.curves) >= rules_per_task)) return false;
    const double restart = group.costs.start + group.costs.step * done;
    if (group.nanoseconds > std::max(usual_task, 8 * restart)) return false;
  }
  const double each = group.costs.step * (methods_.steps_of(curve) - done) + group.costs.result;
  group.nanoseconds += each * static_cast<double>(group.stacked);
  group.rules += same_rule ? 0 : 1;
  group.curves.push_back(curve);
  return true;
}

const Block::Group& Block::group_of(std::int64_t task) const {
  return *std::prev(std::ranges::upper_bound(groups_, task, {}, [](const Group& group) { return group.tasks.first; }));
}

Block::Places Block::places_of(const Group& group, std::int64_t task) const {
  const std::int64_t own = task - group.tasks.first;
  if (group.method == Method::levels)
    return {fills_.first * plan_.samples + own % plan_.samples, fills_.count, plan_.samples};
  if (group.method == Method::device_levels) {
    const std::int64_t first = own * group.stacked;
    const std::int64_t samples = std::min(group.stacked, plan_.samples - first);
    return {fills_.first * plan_.samples + first, fills_.count * samples, plan_.samples, samples};
  }
  return {places_.first + own * group.per_task, std::min(group.per_task, places_.count - own * group.per_task), 1};
}

double Block::seconds_before(std::int64_t task) const {
  double sum = 0;
  for (const Group& group : groups_)
    sum += group.nanoseconds *
           static_cast<double>(std::clamp<std::int64_t>(task - group.tasks.first, 0, group.tasks.count));
  return sum / 1e9;
}

std::uint64_t Block::layout() const {
  Digest digest;
  digest.add(methods_.bands().rows);
  for (const Group& group : groups_) {
    digest.add(group.method).add(group.per_task).add(group.tasks.count);
    for (const std::int64_t curve : group.curves) digest.add(curve);
  }
  return digest.value();
}

Slice Block::wave(std::int64_t first, const Communicator& communicator) const {
  double nanoseconds = 0;
  std::int64_t entries = 0;
  std::int64_t most = INT64_MAX;
  std::int64_t end = first;
  while (end < tasks()) {
    const Group& group = group_of(end);
    const bool alone = methods_.is_large() && (group.method == Method::held || group.method == Method::single);
    const auto at_once =
        alone ? 1 : static_cast<std::int64_t>(std::clamp(0x1p31 / (group.costs.bytes + 1), 1.0, 0x1p20));
    if (alone || at_once * communicator.size < communicator.threads) most = std::min(most, at_once * communicator.size);
    const bool enough = nanoseconds >= usual_wave * communicator.threads || entries >= most_entries;
    if (end - first >= most || (enough && (end - first) % communicator.threads == 0)) break;
    nanoseconds += group.nanoseconds;
    entries += std::ssize(group.curves) * group.per_task * width_;
    ++end;
  }
  return {first, end - first};
}

Yields Block::run(Slice wave, const Context& context, const Communicator& communicator) const {
  Context inner = wave.count == 1 ? context.only_cancelling() : context.silent();
  inner.device = device_;
  Yields yields(static_cast<std::size_t>(wave.count));
  const auto run_task = [&](std::int64_t task, Workspace& workspace) {
    const Group& group = group_of(task);
    const Places places = places_of(group, task);
    std::vector<std::int64_t>& rows = yields[static_cast<std::size_t>(task - wave.first)];
    rows.resize(group.curves.size() * static_cast<std::size_t>(places.count * width_));
    const std::int64_t own = task - group.tasks.first;
    switch (group.method) {
      case Method::levels: return workspace.sweep_levels(group.curves, own % plan_.samples, own / plan_.samples, rows);
      case Method::batch: return workspace.sweep_batch(group.curves, {places.first, places.count}, rows);
      case Method::held: return workspace.sweep_held(group.curves, places.first, rows, inner);
      case Method::single: return workspace.sweep_single(group.curves[0], places.first, rows, inner);
      case Method::critical:
        return workspace.find_critical(group.curves[0], {places.first, places.count}, rows, inner.on_cpu());
      case Method::device_bits:
        return DeviceSweep(plan_, group.curves, rows, inner).on_bits({places.first, places.count});
      case Method::device_levels:
        return DeviceSweep(plan_, group.curves, rows, inner)
            .on_levels({places.first % plan_.samples, places.run}, fills_, scale_);
    }
  };
  Scratch<Workspace> scratch(
      [&] { return Workspace(plan_, plan_.size_of(curves_.first), scale_, methods_.bands(), context.isa); });
  // Ranks take tasks in turn, so that each gets its part of the slow ones.
  const auto run_own = [&](std::int64_t i) {
    scratch.lend(
        [&](Workspace& workspace) { run_task(wave.first + i * communicator.size + communicator.rank, workspace); });
  };
  if (wave.count > 1) {
    parallel_each(divide_up(wave.count - communicator.rank, communicator.size), run_own);
  } else if (communicator.rank == 0) {
    run_own(0);
  }
  return yields;
}

void Block::add_yields(Slice wave, const Yields& yields, std::span<std::int64_t> entries) const {
  for (std::int64_t task = wave.first; const std::vector<std::int64_t>& yield : yields) {
    const Group& group = group_of(task);
    const Places places = places_of(group, task++);
    const std::int64_t* from = yield.data();
    for (const std::int64_t curve : group.curves) {
      std::int64_t* const rows = entries.data() + (curve - curves_.first) * length_ * width_;
      for (std::int64_t i = 0; i < places.count; ++i, from += width_) {
        // Levels also give the first and last fill of a sample that the block has only from or up to its middle.
        const std::int64_t row = places[i] - places_.first;
        if (row < 0 || row >= places_.count) continue;
        for (std::int64_t field = 0; field < width_; ++field) rows[row * width_ + field] += from[field];
      }
    }
  }
}

void pool(Yields& yields, const Communicator& communicator) {
  if (communicator.size == 1) return;
  const auto ranks = static_cast<std::size_t>(communicator.size);
  Message own;
  for (auto task = static_cast<std::size_t>(communicator.rank); task < yields.size(); task += ranks)
    own.put_list(yields[task]);
  std::vector<Message> all = communicator.exchange(std::move(own));
  for (std::size_t task = 0; task < yields.size(); ++task)
    yields[task] = all[task % ranks].take_list<std::vector<std::int64_t>>();
}

}  // namespace doline
