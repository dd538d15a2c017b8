#include "io/sweep/sweep_file.hpp"

#include <fmt/ranges.h>

#include <array>

#include "cave/sweep/sweep_settings.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

bool is_of_histogram(std::string_view figure) { return figure.starts_with("regions_of_"); }

/// Each figure as a list over the fills. Those of the histogram make one list, of a list for each fill.
void write_figures(JsonWriter& json, const Curve& curve, double Average::*part, const std::string& suffix) {
  std::vector<std::size_t> histogram;
  std::vector<double> numbers;
  for (std::size_t figure = 0; figure < curve.figures.size(); ++figure) {
    if (is_of_histogram(curve.figures[figure])) {
      histogram.push_back(figure);
      continue;
    }
    numbers.clear();
    for (const CurvePoint& point : curve.points) numbers.push_back(point.averages[figure].*part);
    json.numbers(curve.figures[figure] + suffix, numbers);
  }
  if (histogram.empty()) return;
  json.list("histogram" + suffix);
  for (const CurvePoint& point : curve.points) {
    numbers.clear();
    for (const std::size_t figure : histogram) numbers.push_back(point.averages[figure].*part);
    json.numbers({}, numbers);
  }
  json.end();
}

/// An estimate as two values, which are missing if it is.
Record figures_of(const std::optional<Estimate>& estimate, const char* name, const char* error_name) {
  return {{name, estimate ? Value(estimate->value) : Value()},
          {error_name, estimate ? Value(estimate->error) : Value()}};
}

void write_transition(JsonWriter& json, const Transition& size) {
  json.object().values({{"size", size.side}, {"used", size.used}});
  json.values(figures_of(size.wrapping, "wrapping", "wrapping_error"));
  json.values(figures_of(size.spanning, "spanning", "spanning_error"));
  json.values(figures_of(size.width, "width", "width_error"));
  for (const auto& [name, field] :
       {std::pair{"fills", &PercolationPoint::fill}, std::pair{"wraps", &PercolationPoint::wraps},
        std::pair{"spans", &PercolationPoint::spans}}) {
    std::vector<double> numbers;
    for (const PercolationPoint& point : size.points) numbers.push_back(point.*field);
    json.numbers(name, numbers);
  }
  json.end();
}

class JsonSweepWriter : public SweepWriter {
 public:
  JsonSweepWriter(const Path& path, const SweepPlan& plan) : plan_(plan), file_(path), json_(file_.sink()) {
    write_sweep_head(json_.object(), plan);
    if (!plan.options.threshold) json_.list("rules");
  }
  void add_thresholds(const std::vector<PercolationThreshold>& thresholds) override {
    write_thresholds(json_, thresholds);
    json_.list("rules");
  }
  void add_curve(const Curve& curve) override { write_curve(json_, plan_, curve); }
  void publish() override {
    json_.end().end();
    file_.write("\n");
    file_.publish();
  }

 private:
  const SweepPlan& plan_;
  OutputFile file_;
  JsonWriter json_;
};

class CsvSweepWriter : public SweepWriter {
 public:
  CsvSweepWriter(const Path& path, const SweepPlan& plan) : plan_(plan), file_(path) {
    const std::vector<std::string> figures = figure_names(plan);
    std::vector<Value> names{"rule", "width", "height", "steps", "fill", "samples"};
    names.insert(names.end(), figures.begin(), figures.end());
    names.insert(names.begin() + deviation_column, "wall_share_sd");
    if (plan.lattice().is_3d()) names.insert(names.begin() + depth_column, "depth");
    if (plan.options.threshold) names.insert(names.end(), {"threshold", "threshold_error", "nu", "nu_error"});
    if (plan.layout.period) names.emplace_back("behavior");
    for (const std::string& figure : figures) names.emplace_back(figure + "_se");
    write_csv_line(file_.sink(), names);
  }

  void add_thresholds(const std::vector<PercolationThreshold>& thresholds) override {
    for (const PercolationThreshold& threshold : thresholds) {
      std::vector<Value>& values = thresholds_.emplace_back();
      for (const auto& estimate : {threshold.fill, threshold.nu}) {
        for (const auto& figure : figures_of(estimate, "", "")) values.push_back(figure.second);
      }
    }
  }

  void add_curve(const Curve& curve) override {
    const std::string rule = recipe_name(curve.key.stage.rule, curve.key.stages);
    const std::vector<Value> threshold =
        thresholds_.empty() ? std::vector<Value>() : thresholds_[curves_++ % thresholds_.size()];
    for (const CurvePoint& point : curve.points) {
      std::vector<Value> line{rule,       curve.key.size.width, curve.key.size.height, steps_value(curve.key.stage),
                              point.fill, plan_.samples};
      for (const Average& average : point.averages) line.emplace_back(average.mean);
      line.insert(line.begin() + deviation_column, point.wall_share.sd);
      if (curve.key.size.is_3d()) line.insert(line.begin() + depth_column, curve.key.size.depth);
      line.insert(line.end(), threshold.begin(), threshold.end());
      if (plan_.layout.period) line.emplace_back(curve.behavior);
      for (const Average& average : point.averages) line.emplace_back(average.standard_error);
      write_csv_line(file_.sink(), line);
    }
  }
  void publish() override { file_.publish(); }

 private:
  static constexpr int depth_column = 3;
  static constexpr int deviation_column = 7;

  const SweepPlan& plan_;
  OutputFile file_;
  std::vector<std::vector<Value>> thresholds_;
  std::size_t curves_ = 0;
};

std::vector<Column> columns_named(const std::vector<std::string>& names) {
  std::vector<Column> columns(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) columns[i].name = names[i];
  return columns;
}

}  // namespace

std::string recipe_name(Rule rule, const std::vector<Stage>& stages) {
  std::vector<std::string> texts(stages.size());
  for (std::size_t i = 0; i < stages.size(); ++i) texts[i] = to_string(stages[i]);
  return stages.empty() ? to_string(rule) : fmt::format("{}", fmt::join(texts, "; "));
}

Value steps_value(const Stage& stage) { return stage.steps == settle ? Value("settle") : Value(stage.steps); }

std::string short_name(Rule rule) {
  const auto limits = as_threshold(rule);
  return limits ? fmt::format("{},{}", limits->d, limits->b) : to_string(rule);
}

Record sweep_facts(const SweepPlan& plan) {
  SweepOptions options = plan.options;
  Record facts = store(settings_of(options));
  if (const Lattice lattice = plan.lattice(); !lattice.is_classic()) {
    assign(facts, "neighborhood", to_string(lattice.neighborhood()));
    assign(facts, "radius", std::int64_t{lattice.radius()});
    assign(facts, "dimensions", std::int64_t{lattice.dimensions()});
  }
  assign(facts, "caves", plan.caves());
  if (options.threshold) assign(facts, "curve_samples", plan.samples);
  return facts;
}

std::vector<Column> result_columns(const SweepPlan& plan) {
  std::vector<Column> columns = columns_named(sample_fields(plan));
  for (Column& column : std::span(columns).subspan(plan.layout.first_real)) column.kind = Element::Kind::real;
  return columns;
}
std::vector<Column> critical_columns(const SweepPlan& plan) { return columns_named(critical_fields(plan)); }

void write_sweep_head(JsonWriter& json, const SweepPlan& plan) {
  const SweepOptions& options = plan.options;
  json.values({{"seed", options.seed},
               {"caves", plan.caves()},
               {"samples", options.samples},
               {"first_sample", options.first_sample},
               {"edge", to_string(options.edge)},
               {"min_connected", options.min_connected}});
  if (options.threshold) json.value("curve_samples", plan.samples);
  json.numbers("band", std::array{options.band_low, options.band_high}).numbers("fills", plan.fills);
}

void write_curve(JsonWriter& json, const SweepPlan& plan, const Curve& curve) {
  const CurveKey& key = curve.key;
  json.object().values({{"rule", recipe_name(key.stage.rule, key.stages)},
                        {"width", key.size.width},
                        {"height", key.size.height},
                        {"steps", steps_value(key.stage)}});
  if (key.size.is_3d()) json.value("depth", key.size.depth);
  json.list("intervals");
  for (const auto& [low, high] : curve.intervals) {
    json.object()
        .values({{"low", low.fill}, {"high", high.fill}, {"low_error", low.error}, {"high_error", high.error}})
        .end();
  }
  json.end();
  if (plan.options.measure) {
    json.value("percolation", curve.percolation ? Value(curve.percolation->fill) : Value());
    json.value("percolation_error", curve.percolation ? Value(curve.percolation->error) : Value());
  }
  if (!curve.behavior.empty()) json.value("behavior", curve.behavior);
  write_figures(json, curve, &Average::mean, "");
  write_figures(json, curve, &Average::standard_error, "_se");
  std::vector<double> deviations;
  for (const CurvePoint& point : curve.points) deviations.push_back(point.wall_share.sd);
  json.numbers("wall_share_sd", deviations).end();
}

void write_thresholds(JsonWriter& json, const std::vector<PercolationThreshold>& thresholds) {
  json.list("thresholds");
  for (const PercolationThreshold& threshold : thresholds) {
    json.object().values(
        {{"rule", recipe_name(threshold.stage.rule, threshold.stages)}, {"steps", steps_value(threshold.stage)}});
    json.values(figures_of(threshold.fill, "fill", "error")).values(figures_of(threshold.nu, "nu", "nu_error"));
    json.values({{"drifts", threshold.drifts()}, {"monotone", threshold.monotone}}).list("sizes");
    for (const Transition& size : threshold.sizes) write_transition(json, size);
    json.end().end();
  }
  json.end();
}

std::string sweep_extension(const Path& path) {
  require_extension(path, {".json", ".csv", ".h5", ".png", ".html"});
  return extension_of(path);
}

std::unique_ptr<SweepWriter> open_sweep_json(const Path& path, const SweepPlan& plan) {
  return std::make_unique<JsonSweepWriter>(path, plan);
}

std::unique_ptr<SweepWriter> open_sweep_csv(const Path& path, const SweepPlan& plan) {
  return std::make_unique<CsvSweepWriter>(path, plan);
}

double sweep_file_bytes(const Path& path, const SweepPlan& plan) {
  const auto caves = static_cast<double>(plan.caves());
  const double points = caves / static_cast<double>(plan.samples);
  const auto fields = static_cast<double>(sample_fields(plan).size());
  const std::string extension = sweep_extension(path);
  if (extension == ".png") return 50e3 * static_cast<double>(plan.rules.size());
  if (extension == ".html") return points * fields * 20 + std::min(2e3 * points, 8e6);
  if (extension == ".h5")
    return 50e3 + 20 * static_cast<double>(plan.critical_rows()) +
           caves * (2.5 + fields / 2 + 6 * (fields - static_cast<double>(plan.layout.first_real))) +
           points / static_cast<double>(plan.fills.size()) * 30;
  return points * (extension == ".csv" ? 60 : 30) + points * fields * (plan.samples > 1 ? 20 : 8) +
         points / static_cast<double>(plan.fills.size()) * 200;
}

}  // namespace doline
