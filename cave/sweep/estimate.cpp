#include "cave/sweep/estimate.hpp"

#include <algorithm>
#include <chrono>

#include "cave/sweep/block.hpp"

namespace doline {
namespace {

/// Keeps an even spread of them.
template <class Item>
void thin_to(std::vector<Item>& list, std::size_t most) {
  const std::size_t count = std::min(list.size(), most);
  for (std::size_t i = 0; i < count; ++i) list[i] = list[(2 * i + 1) * list.size() / (2 * count)];
  list.resize(count);
}

/// The seconds that this machine takes for what the costs call one.
double pace_of(SweepPlan probe, Extent size, bool critical, const Context& context) {
  const double share = 1 / static_cast<double>(probe.sizes.size());
  const std::int64_t longest = size.is_3d() ? 64 : critical || probe.options.measure ? 512 : 4096;
  probe.sizes = {{std::min(size.width, longest), std::min(size.height, longest), std::min(size.depth, longest)}};
  thin_to(probe.rules, 32);
  thin_to(probe.steps, 1);
  probe.steps[0] = std::min<std::int64_t>(probe.steps[0], 64);
  probe.options.max_steps = std::min<std::int64_t>(probe.options.max_steps, 400);
  for (Stage& stage : probe.stages) stage.steps = std::min<std::int64_t>(stage.steps, 64);
  if (!probe.stages.empty()) probe.steps[0] = Recipe{.stages = probe.stages}.total_steps();

  const Communicator alone;
  const Block block(probe,
                    Block::next_rows(probe, critical ? probe.sections().front() : probe.sections().back(),
                                     alone.threads, context.device),
                    context.device);
  Slice wave = block.wave(0, alone);
  wave.count = std::min(
      wave.count,
      std::max<std::int64_t>(alone.threads, static_cast<std::int64_t>(share * static_cast<double>(wave.count))));
  if (!context.device.is_cpu()) std::ignore = block.run({0, 1}, context.silent(), alone);  // It compiles the kernels.
  const auto start = std::chrono::steady_clock::now();
  std::ignore = block.run(wave, context.silent(), alone);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
         block.seconds_before(wave.count);
}

}  // namespace

double estimate_seconds(const SweepPlan& plan, Slice rows, const Context& context) {
  constexpr std::int64_t looks = 16;
  constexpr double to_hand_on_a_row = 1.5e-8;
  if (rows.count == 0) return 0;
  const bool critical = rows.first < plan.critical_rows();
  const std::int64_t length = critical ? plan.options.samples : plan.caves_per_curve();
  const std::int64_t start = critical ? 0 : plan.critical_rows();

  // Blocks from an even spread of places stand for the rows up to the next.
  double cost = 0;
  const std::int64_t end = rows.first + rows.count;
  const std::int64_t stride = length * divide_up(divide_up(rows.count, looks), length);
  for (std::int64_t first = rows.first; first < end;) {
    const Block block(plan, Block::next_rows(plan, {first, end - first}, thread_count(), context.device),
                      context.device);
    const std::int64_t reach = std::max(block.rows().count, stride - (first - start) % length);
    const std::int64_t count = std::min(reach, end - first);
    cost += block.seconds_before(block.tasks()) * static_cast<double>(count) / static_cast<double>(block.rows().count);
    first += count;
  }
  const double making = cost * pace_of(plan, plan.size_of((rows.first - start) / length), critical, context);
  return making + to_hand_on_a_row * static_cast<double>(rows.count);
}

}  // namespace doline
