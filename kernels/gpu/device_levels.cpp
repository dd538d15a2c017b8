#include "kernels/gpu/device_levels.hpp"

#include <algorithm>
#include <numeric>

namespace doline {
namespace {

std::vector<std::uint32_t> threshold_codes_of(std::span<const Rule> rules) {
  std::vector<std::uint32_t> codes;
  for (const Rule rule : rules) {
    // A recipe's stage of no steps may have any rule.
    const auto [d, b] = as_threshold(rule).value_or(Threshold());
    codes.push_back(static_cast<std::uint32_t>(d + 16 * b));
  }
  return codes;
}

}  // namespace

DeviceLevelRules::DeviceLevelRules(Accelerator& device, std::span<const Rule> rules)
    : codes(device, threshold_codes_of(rules)), count(std::ssize(rules)) {}

DeviceLevels::DeviceLevels(Accelerator& device, Extent size, std::int64_t count, std::int64_t fills)
    : size_(size), count_(count), fills_(fills), levels_(device, count * size.cells() * std::int64_t{sizeof(Level)}) {}

DeviceLevels::DeviceLevels(Accelerator& device, Extent size, std::span<const Seed> seeds, std::span<const double> fills)
    : DeviceLevels(device, size, std::ssize(seeds), std::ssize(fills)) {
  std::vector<std::uint64_t> limits(fills.size());
  std::ranges::transform(fills, limits.begin(), least_floor);
  device.run({"noise"}, "draw_levels", {count_ * size.height * divide_up(size.width, 64), 20'000},
             {levels_, DeviceBuffer(device, std::vector(seeds.begin(), seeds.end())), DeviceBuffer(device, limits),
              fills_, size.width, size.height});
}

DeviceLevels DeviceLevels::stepped_once(const DeviceLevelRules& rules, std::int64_t count, Edge edge) const {
  Accelerator& device = levels_.device();
  DeviceLevels next(device, size_, count, fills_);
  const auto [width, height, depth] = size_;
  const std::int64_t rows = rows_for_an_item(device, count * width, height);
  device.run({"levels"}, "step_levels", {count * width * divide_up(height, rows), 300 + 90 * std::min(rows, height)},
             {levels_, next.levels_, rules.codes, count_, count / rules.count, width, height,
              static_cast<std::int64_t>(edge), rows, fills_});
  return next;
}

std::vector<std::int64_t> DeviceLevels::walls() const {
  constexpr std::int64_t most_span = 256 * group_size;
  Accelerator& device = levels_.device();
  const std::int64_t levels = fills_ + 1;
  const std::int64_t parts = divide_up(size_.cells(), most_span);
  const std::int64_t span = divide_up(size_.cells(), parts);
  const DeviceBuffer counts(device, std::vector<std::uint32_t>(static_cast<std::size_t>(count_ * levels)));
  device.run({"levels"}, "count_levels", {count_ * parts * group_size, 500 + 40 * span / group_size},
             {levels_, counts, size_.cells(), levels, span, parts});

  const std::vector<std::uint32_t> cells = counts.items<std::uint32_t>();
  std::vector<std::int64_t> all;
  for (auto field = cells.begin(); field != cells.end(); field += levels)
    std::partial_sum(field, field + fills_, std::back_inserter(all));
  return all;
}

}  // namespace doline
