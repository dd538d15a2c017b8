#include "run/sweep/shard.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

Slice Shard::slice(Slice section) const {
  const auto edge = [&](std::int64_t before) {
    return section.count / count * before + section.count % count * before / count;
  };
  return {section.first + edge(number - 1), edge(number) - edge(number - 1)};
}

std::int64_t Shard::critical_rows(const SweepPlan& plan) const {
  return std::ssize(plan.sizes) * slice({0, plan.critical_rows() / std::ssize(plan.sizes)}).count;
}

std::int64_t Shard::rows(const SweepPlan& plan) const {
  return critical_rows(plan) + std::ssize(plan.sizes) * slice({0, plan.caves_per_size()}).count;
}

Slice Shard::rest_of_slice(const SweepPlan& plan, std::int64_t row) const {
  for (const Slice section : plan.sections()) {
    const Slice own = slice(section);
    if (row < own.count) return {own.first + row, own.count - row};
    row -= own.count;
  }
  return {plan.rows(), 0};
}

Setting shard_setting(Shard& shard) {
  const auto set = [&](std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() != 2) refuse("{} is not a shard; write I/N, as 3/16", in_quotes(text));
    const std::int64_t count = parse_integer(parts[1], 1, 100'000);
    const std::int64_t number = parse_integer(parts[0], 0, count);
    shard = {number == 0 ? count : number, count, true};
  };
  return {key::shard, ValueType::text,
          "I/N",      "Do only part I of N, for doline merge; needs `seed` and `checkpoint`. 0/N is the same as N/N",
          set,        [&] { return shard.wanted ? Value(to_string(shard)) : Value(); }};
}

std::string to_string(const Shard& shard) { return fmt::format("{}/{}", shard.number, shard.count); }

}  // namespace doline
