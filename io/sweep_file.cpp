#include "io/sweep_file.hpp"

#include <array>
#include <cstring>
#include <limits>

#include "cave/cave.hpp"
#include "io/contact_sheet.hpp"
#include "io/spool.hpp"
#include "kernels/refuse.hpp"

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

std::vector<Column> sample_columns(const SweepPlan& plan) {
  std::vector<Column> columns{{"fill", Element::Kind::real}, {"sample"}, {"seed", Element::Kind::natural}, {"curve"}};
  for (const Column& column : result_columns(plan)) columns.push_back(column);
  for (Column& column : columns) column.name = "samples/" + column.name;
  return columns;
}

std::vector<Column> curve_columns() {
  return {{"curves/birth"},
          {"curves/survival"},
          {"curves/width"},
          {"curves/height"},
          {"curves/steps"},
          {"curves/percolation", Element::Kind::real},
          {"curves/percolation_error", Element::Kind::real}};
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
        file_(path, sweep_format),
        samples_(group("samples", sample_columns(plan), plan.caves())),
        curves_(group("curves", curve_columns(), plan.caves() / plan.caves_per_curve())) {
    file_.set_attributes("/", sweep_facts(plan));
    file_.write("fills", plan.fills);
  }

  void add_cave(Row result) override {
    const Noise noise = plan_.noise_of(cave_);
    row_ = {to_cell(noise.fill), to_cell(plan_.sample_of(cave_)), noise.seed, to_cell(curve_)};
    row_.insert(row_.end(), result.begin(), result.end());
    samples_.append(row_);
    ++cave_;
  }

  void add_curve(const Curve& curve) override {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const CurveKey& key = curve.key;
    const Bound percolation = curve.percolation.value_or(Bound{none, none});
    curves_.append(std::array<Cell, 7>{key.stage.rule.birth, key.stage.rule.survival, to_cell(key.size.width),
                                       to_cell(key.size.height), to_cell(key.stage.steps), to_cell(percolation.fill),
                                       to_cell(percolation.error)});
    for (const auto& [low, high] : curve.intervals) {
      const IntervalRow row{to_cell(curve_), to_cell(low.fill), to_cell(low.error), to_cell(high.fill),
                            to_cell(high.error)};
      intervals_.write({reinterpret_cast<const char*>(row.data()), sizeof(row)});
      ++interval_count_;
    }
    ++curve_;
  }

  void publish() override {
    ColumnWriter columns = group("intervals", interval_columns(), interval_count_);
    IntervalRow row{};
    const auto take = [&](std::string_view bytes) {
      std::memcpy(row.data(), bytes.data(), sizeof(row));
      columns.append(row);
    };
    intervals_.replay(take, sizeof(row));
    file_.publish();
  }

 private:
  using IntervalRow = std::array<Cell, 5>;

  ColumnWriter group(const char* name, const std::vector<Column>& columns, std::int64_t rows) {
    file_.set_attributes(name, {});
    return {file_, columns, rows};
  }

  const SweepPlan& plan_;
  Hdf5Writer file_;
  ColumnWriter samples_;
  ColumnWriter curves_;
  Spool intervals_;  ///< Their number is known only at the end.
  std::int64_t interval_count_ = 0;
  std::int64_t cave_ = 0;
  std::int64_t curve_ = 0;
  std::vector<Cell> row_;
};

/// The first sample of the first size, at the most steps: a row for each rule, and a column for each of an even spread
/// of fills.
class SheetSweepWriter : public SweepWriter {
 public:
  SheetSweepWriter(const Path& path, const SweepPlan& plan, const Context& context)
      : plan_(plan),
        context_(context),
        columns_(plan.fills.size() <= 16 ? std::ssize(plan.fills) : 11),
        sheet_(path, layout(path)) {}

  void publish() override {
    for (std::int64_t i = 0; i < std::ssize(plan_.rules) * columns_; ++i) {
      if (context_.is_cancelled()) throw Interrupted();
      Recipe recipe = recipe_at(i);
      // A large cave shows its corner. The rest is made only as far as it bears on that, unless the corner meets the
      // far side.
      const std::int64_t enough = shown_side + recipe.total_steps();
      if (recipe.edge != Edge::wrap)
        recipe.size = {std::min(recipe.size.width, enough), std::min(recipe.size.height, enough)};
      sheet_.add(make_cave(recipe, context_.silent()).cropped({{}, shown()}), caption_at(i));
    }
    sheet_.publish();
  }

 private:
  static constexpr std::int64_t shown_side = 256;

  [[nodiscard]] Extent shown() const {
    return {std::min(plan_.sizes[0].width, shown_side), std::min(plan_.sizes[0].height, shown_side)};
  }

  [[nodiscard]] Recipe recipe_at(std::int64_t i) const {
    const std::int64_t fill = columns_ == 1 ? 0 : i % columns_ * (std::ssize(plan_.fills) - 1) / (columns_ - 1);
    return plan_.recipe_of(((i / columns_ + 1) * std::ssize(plan_.steps) - 1) * plan_.caves_per_curve() +
                           fill * plan_.options.samples);
  }

  [[nodiscard]] std::string caption_at(std::int64_t i) const {
    const Recipe recipe = recipe_at(i);
    return fmt::format("{}  {}", short_name(recipe.stages[0].rule), recipe.fill);
  }

  [[nodiscard]] SheetLayout layout(const Path& path) const {
    if (plan_.rules.size() > 256)
      refuse("{}: a contact sheet shows at most 256 rules, not {}; use .csv or .h5", path.string(), plan_.rules.size());
    SheetLayout result{shown(), std::ssize(plan_.rules) * columns_, columns_};
    for (std::int64_t i = 0; i < result.count; ++i)
      result.caption_length = std::max(result.caption_length, caption_at(i).size());
    return result;
  }

  const SweepPlan& plan_;
  const Context& context_;
  std::int64_t columns_;
  ContactSheet sheet_;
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

std::unique_ptr<SweepWriter> open_sweep_writer(const Path& path, const SweepPlan& plan, const Context& context) {
  require_extension(path, {".json", ".csv", ".h5", ".png"});
  const std::string extension = extension_of(path);
  if (extension == ".json") return std::make_unique<JsonSweepWriter>(path, plan);
  if (extension == ".csv") return std::make_unique<CsvSweepWriter>(path, plan);
  if (extension == ".h5") return std::make_unique<Hdf5SweepWriter>(path, plan);
  return std::make_unique<SheetSweepWriter>(path, plan, context);
}

double sweep_file_bytes(const Path& path, const SweepPlan& plan) {
  const auto caves = static_cast<double>(plan.caves());
  const double points = caves / static_cast<double>(plan.options.samples);
  const auto fields = static_cast<double>(sample_fields(plan).size());
  const std::string extension = extension_of(path);
  if (extension == ".png") return 50e3 * static_cast<double>(plan.rules.size());
  if (extension == ".h5")
    return 50e3 + caves * (2.5 + fields / 2) + points / static_cast<double>(plan.fills.size()) * 30;
  return points * (extension == ".csv" ? 60 : 30) + points * fields * 6 +
         points / static_cast<double>(plan.fills.size()) * 200;
}

void verify_sweep_results(const Hdf5Reader& file) {
  file.require_format(sweep_format);
  SweepOptions options;
  restore(settings_of(options), file.attributes());
  const SweepPlan plan(options);
  for (const auto& columns :
       {sample_columns(plan), curve_columns(), interval_columns(), {{"fills", Element::Kind::real}}}) {
    const std::int64_t rows = file.shape(columns[0].name)[0];
    for (std::int64_t first = 0; first < rows; first += 1 << 17) {
      std::ignore = read_columns(file, columns, rows, first, std::min<std::int64_t>(1 << 17, rows - first));
    }
  }
}

}  // namespace doline
