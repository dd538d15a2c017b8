#include "io/sweep/sweep_file.hpp"

#include <fmt/ranges.h>

#include <array>

#include "cave/sweep/sweep_settings.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// What is reported of a point, by name. Its histogram is apart.
std::vector<std::pair<const char*, double>> figures_of(const CurvePoint& point) {
  std::vector<std::pair<const char*, double>> figures{{"wall_share", point.wall_share.value},
                                                      {"wall_share_sd", point.wall_share.sd},
                                                      {"interesting_share", point.interesting_share}};
  if (point.means.empty()) return figures;
  figures.insert(figures.end(), {{"regions", point.means[regions_field]},
                                 {"largest_region", point.means[largest_field]},
                                 {"connected_share", point.connected.value},
                                 {"islands", point.means[islands_field]},
                                 {"perimeter", point.means[perimeter_field]},
                                 {"spans", point.means[spans_field]},
                                 {"second_moment", point.means[squares_field]}});
  return figures;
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
    const std::vector<std::string> fields = sample_fields(plan);
    std::vector<Value> names{"rule", "width", "height", "steps", "fill", "samples"};
    if (plan.lattice().is_3d()) names.insert(names.begin() + 3, "depth");
    for (const auto& figure : figures_of({.means = std::vector<double>(plan.options.measure ? fields.size() : 0)}))
      names.emplace_back(figure.first);
    for (std::size_t i = histogram_field; i < fields.size(); ++i) names.emplace_back(fields[i]);
    if (plan.options.threshold) names.insert(names.end(), {"threshold", "threshold_error", "nu", "nu_error"});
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
      if (curve.key.size.is_3d()) line.insert(line.begin() + 3, curve.key.size.depth);
      for (const auto& figure : figures_of(point)) line.emplace_back(figure.second);
      for (std::size_t i = histogram_field; i < point.means.size(); ++i) line.emplace_back(point.means[i]);
      line.insert(line.end(), threshold.begin(), threshold.end());
      write_csv_line(file_.sink(), line);
    }
  }
  void publish() override { file_.publish(); }

 private:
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

std::vector<Column> result_columns(const SweepPlan& plan) { return columns_named(sample_fields(plan)); }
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
  const auto names = figures_of(curve.points[0]);
  std::vector<std::vector<double>> columns(names.size());
  for (const CurvePoint& point : curve.points) {
    for (std::size_t i = 0; const auto& figure : figures_of(point)) columns[i++].push_back(figure.second);
  }
  for (std::size_t i = 0; i < names.size(); ++i) json.numbers(names[i].first, columns[i]);
  if (plan.options.measure) {
    json.list("histogram");
    for (const CurvePoint& point : curve.points) json.numbers({}, std::span(point.means).subspan(histogram_field));
    json.end();
  }
  json.end();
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
  if (extension == ".html") return points * fields * 6 + std::min(2e3 * points, 8e6);
  if (extension == ".h5")
    return 50e3 + 20 * static_cast<double>(plan.critical_rows()) + caves * (2.5 + fields / 2) +
           points / static_cast<double>(plan.fills.size()) * 30;
  return points * (extension == ".csv" ? 60 : 30) + points * fields * 6 +
         points / static_cast<double>(plan.fills.size()) * 200;
}

}  // namespace doline
