// A sweep's .h5, with every sample.
#include <array>
#include <cstring>
#include <limits>

#include "cave/sweep/sweep_lists.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "io/base/spool.hpp"
#include "io/sweep/sweep_file.hpp"
#include "io/sweep/threshold_tables.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

std::vector<Column> sample_columns(const SweepPlan& plan) {
  std::vector<Column> columns{{"fill", Element::Kind::real}, {"sample"}, {"seed", Element::Kind::natural}, {"curve"}};
  for (const Column& column : result_columns(plan)) columns.push_back(column);
  for (Column& column : columns) column.name = "samples/" + column.name;
  return columns;
}

std::vector<Column> curve_columns(const SweepPlan& plan) {
  std::vector<Column> columns{{"curves/birth"},
                              {"curves/survival"},
                              {"curves/width"},
                              {"curves/height"},
                              {"curves/steps"},
                              {"curves/percolation", Element::Kind::real},
                              {"curves/percolation_error", Element::Kind::real}};
  if (plan.lattice().is_3d()) columns.push_back({"curves/depth"});
  return columns;
}

std::vector<Column> interval_columns() {
  using enum Element::Kind;
  return {{"intervals/curve"},
          {"intervals/low", real},
          {"intervals/low_error", real},
          {"intervals/high", real},
          {"intervals/high_error", real}};
}

class Hdf5SweepWriter : public SweepWriter {
 public:
  Hdf5SweepWriter(const Path& path, const SweepPlan& plan)
      : plan_(plan),
        file_(path, version_for(plan, sweep_format)),
        samples_(start_table(file_, sample_columns(plan), plan.caves())),
        curves_(start_table(file_, curve_columns(plan), plan.curves())) {
    file_.set_attributes("/", sweep_facts(plan));
    file_.write("fills", plan.fills);
    if (plan.options.threshold) thresholds_.emplace(file_, plan);
  }

  void add_critical(SweepRow row) override {
    thresholds_->add(row);
    for (const std::int64_t entry : row) digest_.add(entry);
  }

  void add_thresholds(const std::vector<PercolationThreshold>& thresholds) override { thresholds_->finish(thresholds); }

  void add_cave(Row result) override {
    const Noise noise = plan_.noise_of(cave_);
    row_ = {to_entry(noise.fill), to_entry(plan_.sample_of(cave_)), noise.seed, to_entry(curve_)};
    row_.insert(row_.end(), result.begin(), result.end());
    samples_.append(row_);
    for (const Entry entry : result.first(plan_.layout.counts)) digest_.add(entry);
    ++cave_;
  }

  void add_curve(const Curve& curve) override {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const CurveKey& key = curve.key;
    const Bound percolation = curve.percolation.value_or(Bound{none, none});
    const auto [birth, survival] = packed_counts(key.stage.rule);
    row_ = {birth,
            survival,
            to_entry(key.size.width),
            to_entry(key.size.height),
            to_entry(key.stage.steps),
            to_entry(percolation.fill),
            to_entry(percolation.error)};
    if (key.size.is_3d()) row_.push_back(to_entry(key.size.depth));
    curves_.append(row_);
    for (const auto& [low, high] : curve.intervals) {
      const IntervalRow row{to_entry(curve_), to_entry(low.fill), to_entry(low.error), to_entry(high.fill),
                            to_entry(high.error)};
      intervals_.write({reinterpret_cast<const char*>(row.data()), sizeof(row)});
      ++interval_count_;
    }
    ++curve_;
  }

  void publish() override {
    ColumnWriter columns = start_table(file_, interval_columns(), interval_count_);
    IntervalRow row{};
    const auto take = [&](std::string_view bytes) {
      std::memcpy(row.data(), bytes.data(), sizeof(row));
      columns.append(row);
    };
    intervals_.replay(take, sizeof(row));
    file_.set_attributes("/", {{"digest", digest_.text()}});
    file_.publish();
  }

 private:
  using IntervalRow = std::array<Entry, 5>;

  const SweepPlan& plan_;
  Hdf5Writer file_;
  ColumnWriter samples_;
  ColumnWriter curves_;
  std::optional<ThresholdTables> thresholds_;
  Spool intervals_;  ///< Their number is known only at the end.
  std::int64_t interval_count_ = 0;
  std::int64_t cave_ = 0;
  std::int64_t curve_ = 0;
  std::vector<Entry> row_;
  Digest digest_;
};

}  // namespace

std::unique_ptr<SweepWriter> open_sweep_results(const Path& path, const SweepPlan& plan) {
  return std::make_unique<Hdf5SweepWriter>(path, plan);
}

void verify_sweep_results(const Hdf5Reader& file) {
  file.require_format(sweep_format);
  SweepOptions options;
  restore(settings_of(options), file.attributes());
  const SweepPlan plan(options);
  if (file.shape("samples/walls")[0] != plan.caves()) refuse("its samples do not match its settings");
  auto groups = options.threshold ? ThresholdTables::groups() : std::vector<std::vector<Column>>();
  groups.insert(groups.end(),
                {sample_columns(plan), curve_columns(plan), interval_columns(), {{"fills", Element::Kind::real}}});
  for (const std::vector<Column>& columns : groups) {
    const std::int64_t rows = file.shape(columns[0].name)[0];
    for (std::int64_t first = 0; first < rows; first += 1 << 17) {
      std::ignore = read_columns(file, columns, rows, first, std::min<std::int64_t>(1 << 17, rows - first));
    }
  }
}

}  // namespace doline
