// doline._core: the jobs of run/, for the package to wrap. Results cross as the command line's JSON, and arrays as
// bytes.
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "cave/regions/measurer.hpp"
#include "evolve/play/kinds.hpp"
#include "io/base/version.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/match_json.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "python/session.hpp"
#include "run/across/inspect.hpp"
#include "run/across/resume.hpp"
#include "run/cave/cave_run.hpp"
#include "run/game/evolve_run.hpp"
#include "run/game/ladder_run.hpp"
#include "run/game/match_run.hpp"
#include "run/study/study_run.hpp"
#include "run/sweep/merge.hpp"
#include "run/sweep/sweep_run.hpp"

namespace nb = nanobind;

namespace doline::python {
namespace {

/// Width, height and the rows, each packed into whole bytes.
using Packed = std::tuple<std::int64_t, std::int64_t, nb::bytes>;

/// What stands for a file's name when a grid is an array.
constexpr std::string_view array_name = "(array)";

BitGrid unpack(const Packed& packed) {
  const auto& [width, height, bytes] = packed;
  BitGrid grid({width, height});
  const std::int64_t length = divide_up(width, 8);
  if (std::cmp_not_equal(bytes.size(), length * height)) refuse("the packed cells are not of that size");
  for (std::int64_t y = 0; y < height; ++y) {
    std::memcpy(grid.bytes(y), bytes.c_str() + y * length, static_cast<std::size_t>(length));
    grid.trim_row(y);
  }
  return grid;
}

nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }
void append(std::string& bytes, Row row) { bytes.append(reinterpret_cast<const char*>(row.data()), row.size_bytes()); }
TextSink into(std::string& text) {
  return [&](std::string_view piece) { text += piece; };
}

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

nb::list make_caves(const Keywords& keywords, const std::optional<Packed>& start, const std::string& resumed) {
  CaveRequest request;
  Session session(settings_of(request), keywords, resumed);
  request.given = session.given();
  BitGrid input = start ? unpack(*start) : BitGrid();
  std::string cells;
  nb::list caves;
  CaveHooks hooks;
  if (start) {
    request.input = array_name;
    hooks.input = [&] { return std::move(input); };
  }
  hooks.writer = [&](const GridHeader& header) {
    require_memory(1.25 * static_cast<double>(header.size.cells()), "an array of " + to_string(header.size),
                   "make it in windows");
    cells.clear();
    return std::make_unique<PackingWriter>(cells);
  };
  hooks.made = [&](const CaveResult& cave) {
    session.call_back([&] { caves.append(nb::make_tuple(to_json(record_of(cave)), bytes_of(cells))); });
  };
  session.run([&](const Context& context) { run_cave(request, hooks, context); });
  return caves;
}

std::string measure_cells(const Packed& cells, const Keywords& keywords) {
  Edge edge = Edge::wall;
  int connectivity = 4;
  Session session({edge_setting(edge), connectivity_setting(connectivity)}, keywords);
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
  json.values({{"digest", outcome->digest}, {"fields", sample_fields(plan)}})
      .encoded("rules", '[' + curves + ']')
      .end();
  return nb::make_tuple(text, bytes_of(samples), bytes_of(seeds), bytes_of(critical_samples(*outcome)));
}

nb::object sweep_fills(const Keywords& keywords, const std::string& resumed) {
  SweepRequest request;
  Session session(settings_of(request), keywords, resumed);
  request.given = session.given();
  require_memory(100 * static_cast<double>(request.shard.wanted ? 0 : SweepPlan(request.options).rows()),
                 "holding this sweep's samples", "run it with doline sweep");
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

/// The facts, the history unless that is in a folder, the champion's genome unless it has a text, and a byte
/// for each cell of a fixed arena.
nb::tuple evolve_programs(const Keywords& keywords, const std::optional<Packed>& arena,
                          const nb::object& each_generation, const std::string& resumed) {
  EvolveRequest request;
  Session session(settings_of(request), keywords, resumed);
  request.given = session.given();
  if (arena) {
    request.arena = array_name;
    request.options.game.arena = unpack(*arena);
  }
  const bool watched = !each_generation.is_none();
  std::string history;
  Record facts;
  Genome genome;
  std::string rock;
  session.run([&](const Context& context) {
    const Evolution state = run_evolution(request, context, [&](const GenerationRecord& record) {
      std::string row;
      append(row, history_row(record));
      if (request.run.checkpoint.empty()) history += row;
      if (watched) session.call_back([&] { each_generation(bytes_of(row)); });
    });
    facts = evolution_facts(state, store(sources_of(request)));
    for (const Mark mark :
         state.options.game.arena.empty() ? std::vector<Mark>() : state.options.game.empty_board().marks)
      rock += mark == Mark::rock ? '\1' : '\0';
    if (const Player champion = state.best_player(); !champion.is_program())
      genome = kind_of(state.options.players).pack(champion);
  });
  return nb::make_tuple(to_json(facts), bytes_of(history), nb::bytes(genome.data(), std::span(genome).size_bytes()),
                        bytes_of(rock));
}

/// Returns the study's folder, and the charts that are to be drawn.
std::tuple<std::string, std::vector<std::string>> study_settings(const Keywords& keywords, const std::string& resumed) {
  StudyRequest request;
  Session session(settings_of(request), keywords, resumed);
  request.given = session.given();
  std::vector<std::string> charts;
  session.run([&](const Context& context) { charts = run_study(request, context).charts; });
  return {request.run.checkpoint, charts};
}

std::optional<std::string> ladder_of(const std::string& folder, std::int64_t games) {
  std::optional<std::string> ladder;
  Session({}, {}).run([&](const Context& context) { ladder = rate_ladder(folder, games, context); });
  return ladder;
}

std::vector<std::tuple<std::string, std::string>> history_columns() {
  std::vector<std::tuple<std::string, std::string>> columns;
  for (const Column& column : history_layout().columns)
    columns.emplace_back(column.name, column.kind == Element::Kind::real ? "f8" : "i8");
  return columns;
}

/// A kind's name, a genome, and the moves to look ahead.
using HeldPlayer = std::tuple<std::string, nb::bytes, int>;

Player player_from(const HeldPlayer& held) {
  const auto& [name, bytes, depth] = held;
  const PlayerKind& kind = kind_of(static_cast<Kind>(parse_choice(name, kind_names())));
  Genome genome(bytes.size() / sizeof(Genome::value_type));
  std::memcpy(genome.data(), bytes.c_str(), std::span(genome).size_bytes());
  return kind.unpack(genome, kind.defaults()).looking_ahead(depth);
}

/// The fields of a BredGame.
using RunsGame = std::tuple<std::string, std::string, int, bool, std::optional<Packed>>;

std::string play_players(const std::string& first, const std::string& second, const Keywords& keywords,
                         const std::optional<Packed>& arena, const std::map<std::string, HeldPlayer>& held,
                         const std::vector<RunsGame>& games) {
  MatchRequest request;
  for (const auto& [name, board, line, in_caves, rock] : games)
    request.setup.follow(BredGame{name, parse_extent(board), line, in_caves, rock ? unpack(*rock) : BitGrid()});
  for (const auto& [name, player] : held) request.held[name] = player_from(player);
  Session session(settings_of(request), keywords);
  request.players = {first, second};
  request.given = session.given();
  if (arena) request.setup.use_arena(unpack(*arena));
  std::string text;
  session.run([&](const Context& context) {
    const MatchOutcome outcome = run_match(request, context);
    JsonWriter json(into(text));
    write_result(json.object().value("seed", request.seed), outcome.table.between(0, 1));
    const auto write = [&](const GameRecord& game) { write_record(json, game); };
    json.list("records");
    if (request.moves) outcome.replay(request.games, write, context);
    json.end().end();
  });
  return text;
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
  module.def("cave", make_caves, keywords, nb::arg("start").none(), resumed);
  module.def("measure", measure_cells);
  module.def("sweep", sweep_fills);
  module.def("merge", merge_folders);
  module.def("evolve", evolve_programs, keywords, nb::arg("arena").none(), nb::arg("each_generation").none(), resumed);
  module.def("study", study_settings);
  module.def("ladder", ladder_of);
  module.def("history_columns", history_columns);
  module.def("match", play_players, nb::arg("a"), nb::arg("b"), keywords, nb::arg("arena").none(), nb::arg("held"),
             nb::arg("games"));
  module.def("inspect", inspect_path);
  module.def("kind_of_run", [](const std::string& folder) { return to_string(kind_of_run(folder)); });
}

}  // namespace doline::python
