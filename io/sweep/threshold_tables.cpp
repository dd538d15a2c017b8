#include "io/sweep/threshold_tables.hpp"

#include <limits>

#include "cave/sweep/sweep_lists.hpp"
#include "cave/sweep/thresholds.hpp"

namespace doline {
namespace {

enum ThresholdGroup : std::size_t { critical_group, thresholds_group, transitions_group, shares_group };

std::vector<Column> columns_in(const std::string& group, std::initializer_list<const char*> whole,
                               std::initializer_list<const char*> real) {
  std::vector<Column> columns;
  for (const char* name : whole) columns.push_back({group + '/' + name});
  for (const char* name : real) columns.push_back({group + '/' + name, Element::Kind::real});
  return columns;
}

std::int64_t exact_rows(const SweepPlan& plan) {
  std::int64_t curves = 0;
  for (std::int64_t curve = 0; curve < plan.curves_per_size(); ++curve)
    curves += has_critical_fills(plan, curve) ? 1 : 0;
  return curves * std::ssize(plan.sizes) * plan.options.samples;
}

/// Whole numbers, and then each estimate's value and error, which are not a number if it is missing.
std::vector<Entry> row_with(std::initializer_list<std::int64_t> whole,
                            std::initializer_list<std::optional<Estimate>> estimates) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  std::vector<Entry> row(whole.begin(), whole.end());
  for (const std::optional<Estimate>& estimate : estimates) {
    const auto [value, error] = estimate.value_or(Estimate{none, none});
    row.insert(row.end(), {to_entry(value), to_entry(error)});
  }
  return row;
}

}  // namespace

ColumnWriter start_table(Hdf5Writer& file, const std::vector<Column>& columns, std::int64_t rows) {
  file.set_attributes(columns[0].name.substr(0, columns[0].name.find('/')), {});
  return {file, columns, rows};
}

std::vector<std::vector<Column>> ThresholdTables::groups() {
  return {columns_in("critical", {"curve", "sample", "seed"}, {"wraps_x", "wraps_y", "spans"}),
          columns_in("thresholds", {"birth", "survival", "steps", "monotone"}, {"fill", "error", "nu", "nu_error"}),
          columns_in("transitions", {"threshold", "size", "used"},
                     {"wrapping", "wrapping_error", "spanning", "spanning_error", "width", "width_error"}),
          columns_in("shares", {"transition"}, {"fill", "wraps", "spans"})};
}

ThresholdTables::ThresholdTables(Hdf5Writer& file, const SweepPlan& plan)
    : file_(file), plan_(plan), critical_(start_table(file, groups()[critical_group], exact_rows(plan))) {}

void ThresholdTables::add(SweepRow row) {
  const std::int64_t curve = rows_ / plan_.options.samples;
  const std::int64_t sample = rows_++ % plan_.options.samples;
  if (!has_critical_fills(plan_, curve)) return;
  const CriticalFills fills = critical_fills_of(row);
  critical_.append(std::array{to_entry(curve), to_entry(plan_.options.first_sample + sample),
                              plan_.seed_of(plan_.size_of(curve), sample), to_entry(fills.wraps_x),
                              to_entry(fills.wraps_y), to_entry(fills.spans)});
}

void ThresholdTables::finish(const std::vector<PercolationThreshold>& thresholds) {
  std::int64_t points = 0;
  for (const PercolationThreshold& threshold : thresholds) {
    for (const Transition& size : threshold.sizes) points += std::ssize(size.points);
  }
  ColumnWriter estimates = start_table(file_, groups()[thresholds_group], std::ssize(thresholds));
  ColumnWriter transitions = start_table(file_, groups()[transitions_group], plan_.curves());
  ColumnWriter shares = start_table(file_, groups()[shares_group], points);
  std::int64_t transition = 0;
  for (std::int64_t number = 0; const PercolationThreshold& threshold : thresholds) {
    const Stage& stage = threshold.stage;
    const auto [birth, survival] = packed_counts(stage.rule);
    estimates.append(
        row_with({birth, survival, stage.steps, threshold.monotone ? 1 : 0}, {threshold.fill, threshold.nu}));
    for (const Transition& size : threshold.sizes) {
      transitions.append(row_with({number, size.side, size.used ? 1 : 0}, {size.wrapping, size.spanning, size.width}));
      for (const PercolationPoint& point : size.points)
        shares.append(
            std::array{to_entry(transition), to_entry(point.fill), to_entry(point.wraps), to_entry(point.spans)});
      ++transition;
    }
    ++number;
  }
}

}  // namespace doline
