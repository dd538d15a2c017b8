// The groups that `threshold` adds to a sweep's .h5. docs/files.md gives the layouts.
#pragma once

#include "cave/sweep/sweep_rows.hpp"
#include "io/base/table.hpp"

namespace doline {

class ThresholdTables {
 public:
  /// The file and the plan must outlive it.
  ThresholdTables(Hdf5Writer& file, const SweepPlan& plan);

  /// Each critical row, in order.
  void add(SweepRow row);
  void finish(const std::vector<PercolationThreshold>& thresholds);

  /// The columns of each group.
  [[nodiscard]] static std::vector<std::vector<Column>> groups();

 private:
  Hdf5Writer& file_;
  const SweepPlan& plan_;
  ColumnWriter critical_;
  std::int64_t rows_ = 0;
};

/// Makes the group that the columns are in, as "group/name", and starts them.
[[nodiscard]] ColumnWriter start_table(Hdf5Writer& file, const std::vector<Column>& columns, std::int64_t rows);

}  // namespace doline
