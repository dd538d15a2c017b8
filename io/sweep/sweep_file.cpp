#include "io/sweep/sweep_file.hpp"

#include <array>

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

class JsonSweepWriter : public SweepWriter {
 public:
  JsonSweepWriter(const Path& path, const SweepPlan& plan) : plan_(plan), file_(path), json_(file_.sink()) {
    write_sweep_head(json_.object(), plan);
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
    for (const auto& figure : figures_of({.means = std::vector<double>(plan.options.measure ? fields.size() : 0)}))
      names.emplace_back(figure.first);
    for (std::size_t i = histogram_field; i < fields.size(); ++i) names.emplace_back(fields[i]);
    write_csv_line(file_.sink(), names);
  }

  void add_curve(const Curve& curve) override {
    const std::string rule = to_string(curve.key.stage.rule);
    for (const CurvePoint& point : curve.points) {
      std::vector<Value> line{rule,       curve.key.size.width, curve.key.size.height, curve.key.stage.steps,
                              point.fill, plan_.options.samples};
      for (const auto& figure : figures_of(point)) line.emplace_back(figure.second);
      for (std::size_t i = histogram_field; i < point.means.size(); ++i) line.emplace_back(point.means[i]);
      write_csv_line(file_.sink(), line);
    }
  }
  void publish() override { file_.publish(); }

 private:
  const SweepPlan& plan_;
  OutputFile file_;
};

}  // namespace

std::string short_name(Rule rule) {
  const auto limits = as_threshold(rule);
  return limits ? fmt::format("{},{}", limits->d, limits->b) : to_string(rule);
}

Record sweep_facts(const SweepPlan& plan) {
  SweepOptions options = plan.options;
  Record facts = store(settings_of(options));
  assign(facts, "caves", plan.caves());
  return facts;
}

std::vector<Column> result_columns(const SweepPlan& plan) {
  std::vector<Column> columns;
  for (const std::string& name : sample_fields(plan)) columns.push_back({name});
  return columns;
}

void write_sweep_head(JsonWriter& json, const SweepPlan& plan) {
  const SweepOptions& options = plan.options;
  json.values({{"seed", options.seed},
               {"caves", plan.caves()},
               {"samples", options.samples},
               {"first_sample", options.first_sample},
               {"edge", to_string(options.edge)},
               {"min_connected", options.min_connected}});
  json.numbers("band", std::array{options.band_low, options.band_high}).numbers("fills", plan.fills);
}

void write_curve(JsonWriter& json, const SweepPlan& plan, const Curve& curve) {
  const CurveKey& key = curve.key;
  json.object().values({{"rule", to_string(key.stage.rule)},
                        {"width", key.size.width},
                        {"height", key.size.height},
                        {"steps", key.stage.steps}});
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

std::string sweep_extension(const Path& path) {
  require_extension(path, {".json", ".csv", ".h5", ".png"});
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
  const double points = caves / static_cast<double>(plan.options.samples);
  const auto fields = static_cast<double>(sample_fields(plan).size());
  const std::string extension = sweep_extension(path);
  if (extension == ".png") return 50e3 * static_cast<double>(plan.rules.size());
  if (extension == ".h5")
    return 50e3 + caves * (2.5 + fields / 2) + points / static_cast<double>(plan.fills.size()) * 30;
  return points * (extension == ".csv" ? 60 : 30) + points * fields * 6 +
         points / static_cast<double>(plan.fills.size()) * 200;
}

}  // namespace doline
