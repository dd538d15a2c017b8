// doline._core: the jobs of run/, for the package to wrap. Results cross as the command line's JSON, and arrays as
// bytes.
#include <nanobind/stl/pair.h>
#include <algorithm>
#include <limits>

#include "cave/regions/measurer.hpp"
#include "io/base/version.hpp"
#include "kernels/base/memory.hpp"
#include "python/crossing.hpp"
#include "python/declarations.hpp"
#include "python/game_jobs.hpp"
#include "python/session.hpp"
#include "run/across/inspect.hpp"
#include "run/across/resume.hpp"
#include "run/cave/cave_run.hpp"
#include "run/sweep/like_run.hpp"
#include "run/sweep/merge.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline::python {
namespace {

class PackingWriter : public GridWriter {
 public:
  explicit PackingWriter(std::string& bytes) : bytes_(bytes) {}
  void write(const Band& band) override {
    const auto length = static_cast<std::size_t>(divide_up(band.grid.width(), 8));
    for (std::int64_t y = 0; y < band.rows; ++y)
      bytes_.append(reinterpret_cast<const char*>(band.grid.bytes(y)), length);
  }

 private:
  std::string& bytes_;
};

/// The width, the height, and a double for each cell.
using PackedFills = std::tuple<std::int64_t, std::int64_t, nb::bytes>;

FillMap unpack_fills(const PackedFills& packed) {
  const auto& [width, height, bytes] = packed;
  FillMap map{{width, height}, std::vector<double>(bytes.size() / sizeof(double))};
  check_extent(map.size);
  if (std::ssize(map.fills) != map.size.cells()) refuse("the packed fills do not match the given size");
  std::memcpy(map.fills.data(), bytes.c_str(), std::span(map.fills).size_bytes());
  for (const double fill : map.fills) blame(named(key::fill_map), [&] { require_share(fill); });
  return map;
}

/// `facts` are those of the start, as JSON. `pins` has the walls and the floor of each mask or stamp that is an array.
nb::list make_caves(Keywords keywords, const std::optional<Packed>& start, const std::string& facts,
                    const std::map<std::string, std::pair<Packed, Packed>>& pins,
                    const std::optional<PackedFills>& fills, const std::string& resumed) {
  if (start) keywords[std::string(key::input.name())] = {std::string(array_name)};
  if (fills) keywords[std::string(key::fill_map.name())] = {std::string(array_name)};
  CaveRequest request;
  Session session(settings_of(request), keywords, resumed, TakesDevice::yes);
  request.given = session.given();
  session.keep_state(request.run, "cave");
  StoredGrid input{start ? unpack(*start) : BitGrid(), record_from_json(facts)};
  std::string cells;
  nb::list caves;
  CaveHooks hooks;
  if (start) hooks.input = [&] { return std::move(input); };
  for (const auto& [name, grids] : pins) hooks.pins[name] = {unpack(grids.first), unpack(grids.second)};
  if (fills) hooks.fill_map = unpack_fills(*fills);
  hooks.writer = [&](const GridHeader& header) {
    require_memory(1.25 * static_cast<double>(header.size.cells()), "an array of " + to_string(header.size),
                   "make it in windows");
    cells.clear();
    return std::make_unique<PackingWriter>(cells);
  };
  hooks.made = [&](const CaveResult& cave) {
    Record record = record_of(cave);
    if (request.output.invert) assign(record, "invert", true);
    session.call_back([&] { caves.append(nb::make_tuple(to_json(record, features_of(cave.facts)), bytes_of(cells))); });
  };
  session.run([&](const Context& context) { run_cave(request, hooks, context); });
  return caves;
}

std::string measure_cells(const Packed& cells, const Keywords& keywords) {
  Edge edge = Edge::wall;
  int connectivity = 4;
  Session session(measure_settings(edge, connectivity), keywords);
  const BitGrid grid = unpack(cells);
  Measures found;
  session.run([&](const Context& context) { found = measure(grid, edge == Edge::wrap, connectivity, context.isa); });
  return to_json(record_of(found));
}

/// By curve and sample: the seed, and then the critical fills. A rule without them has 0 and NaN.
std::string critical_samples(const SweepOutcome& outcome) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const SweepPlan& plan = outcome.plan;
  std::string bytes;
  for (std::int64_t curve = 0; curve < plan.curves() && plan.options.threshold; ++curve) {
    const Extent size = plan.size_of(curve);
    const auto& sizes = outcome.thresholds[static_cast<std::size_t>(curve % plan.curves_per_size())].sizes;
    const auto& samples = std::ranges::find(sizes, size.width, &Transition::side)->samples;
    for (std::int64_t i = 0; i < plan.options.samples; ++i) {
      const CriticalFills fills =
          samples.empty() ? CriticalFills{none, none, none} : samples[static_cast<std::size_t>(i)];
      const Seed seed = samples.empty() ? 0 : plan.seed_of(size, i);
      append(bytes, std::array{seed, to_entry(fills.wraps_x), to_entry(fills.wraps_y), to_entry(fills.spans)});
    }
  }
  return bytes;
}

/// The JSON, with the names of a sample's fields, and every sample. A shard gives None.
nb::object collect_sweep(Session& session, const std::function<SweepOutcome(const SweepHooks&, const Context&)>& run) {
  std::string curves;
  std::string samples;
  std::optional<SweepOutcome> outcome;
  JsonWriter curve_json(into(curves));
  const SweepHooks hooks{[&](const SweepPlan& plan, const Curve& curve) { write_curve(curve_json, plan, curve); },
                         [&](Row result) { append(samples, result); }, ThresholdBuilder::Samples::kept};
  session.run([&](const Context& context) { outcome = run(hooks, context); });
  if (outcome->digest.empty()) return nb::none();

  const SweepPlan& plan = outcome->plan;
  std::string seeds;
  for (std::int64_t cave = 0; cave < plan.caves(); ++cave) append(seeds, std::array{plan.noise_of(cave).seed});
  std::string text;
  JsonWriter json(into(text));
  write_sweep_head(json.object(), plan);
  if (plan.options.threshold) write_thresholds(json, outcome->thresholds);
  json.values({{"digest", outcome->digest},
               {"fields", sample_fields(plan)},
               {"first_real", static_cast<std::int64_t>(plan.layout.first_real)}})
      .encoded("rules", '[' + curves + ']')
      .end();
  return nb::make_tuple(text, bytes_of(samples), bytes_of(seeds), bytes_of(critical_samples(*outcome)));
}

/// The function gets the width, height and depth, and the packed rows.
Observe observe_from(nb::handle function, Session& session) {
  return [function, &session](const BitGrid& cave) {
    std::string rows;
    PackingWriter(rows).write({cave, 0, cave.height()});
    const Extent size = cave.size();
    return session.ask<Observation>(
        [&] { return nb::cast<Observation>(function(size.width, size.height, size.depth, bytes_of(rows))); });
  };
}

/// `facts` are those of the example, as JSON.
std::string search_like(Keywords keywords, const std::optional<Packed>& example, const std::string& facts) {
  if (example) keywords[std::string(key::like.name())] = {std::string(array_name)};
  SweepRequest request;
  Session session(settings_of(request), keywords, "", TakesDevice::yes);
  request.given = session.given();
  std::optional<StoredGrid> stored;
  if (example) stored = StoredGrid{unpack(*example), record_from_json(facts)};
  std::string text;
  session.run([&](const Context& context) {
    JsonWriter json(into(text));
    write_found_recipes(json.object(), find_like(request, context, std::move(stored)));
    json.end();
  });
  return text;
}

nb::object sweep_fills(const Keywords& keywords, const nb::object& observe, const std::string& resumed) {
  SweepRequest request;
  Session session(settings_of(request), keywords, resumed, TakesDevice::yes);
  request.given = session.given();
  session.keep_state(request.run, "sweep");
  if (!observe.is_none()) request.observe = observe_from(observe, session);
  require_memory(100 * static_cast<double>(request.shard.wanted ? 0 : SweepPlan(request.options).rows()),
                 "storing this sweep's samples", "run it with doline sweep");
  return collect_sweep(
      session, [&](const SweepHooks& hooks, const Context& context) { return run_sweep(request, hooks, context); });
}

nb::object merge_folders(const std::vector<std::string>& folders, const Keywords& keywords) {
  std::vector<std::string> outputs;
  Session session({sweep_output_setting(outputs)}, keywords);
  return collect_sweep(session, [&](const SweepHooks& hooks, const Context& context) {
    return merge_shards(folders, outputs, hooks, context);
  });
}

std::string inspect_path(const std::string& path, const Keywords& keywords) {
  WorthRequest request;
  Session session(settings_of(request), keywords);
  request.given = session.given();
  std::string text;
  session.run([&](const Context& context) {
    JsonWriter json(into(text));
    write_inspection(json.object(), inspect(path, request, context));
    json.end();
  });
  return text;
}

}  // namespace

NB_MODULE(_core, module) {  // NOLINT: the macro's own names
  translate_errors();
  module.attr("version") = std::string(version());
  const nb::arg keywords("keywords");
  const nb::arg resumed("resumed");
  module.def("cave", make_caves, keywords, nb::arg("start").none(), nb::arg("facts"), nb::arg("pins"),
             nb::arg("fills").none(), resumed);
  module.def("measure", measure_cells);
  module.def("sweep", sweep_fills, keywords, nb::arg("observe").none(), resumed);
  module.def("like", search_like, keywords, nb::arg("example").none(), nb::arg("facts"));
  module.def("merge", merge_folders);
  define_game_jobs(module);
  module.def("declarations", declarations_json);
  module.def("inspect", inspect_path);
  module.def("kind_of_run", [](const std::string& folder) { return to_string(kind_of_run(folder)); });
}

}  // namespace doline::python
