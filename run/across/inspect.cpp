#include "run/across/inspect.hpp"

#include <algorithm>
#include <set>

#include "cave/settings/recipe_settings.hpp"
#include "cave/step/backend.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/population/ladder.hpp"
#include "io/base/input_file.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"
#include "io/grid/contact_sheet.hpp"
#include "io/sweep/sweep_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/identity.hpp"
#include "run/cave/cave_command.hpp"
#include "run/cave/cave_job.hpp"
#include "run/game/evolve_run.hpp"
#include "run/study/study_run.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline {
namespace {

Record describe_grid(const StoredGrid& stored, const Backend& backend) {
  const Extent size = stored.grid.size();
  const Tally sum = backend.count(stored.grid);
  Record facts;
  assign_size(facts, size);
  std::set<std::string_view> seen{"width", "height", "depth"};
  for (const auto& fact : stored.facts) {
    if (seen.insert(fact.first).second) facts.push_back(fact);
  }
  assign(facts, "walls", sum.walls);
  assign(facts, "wall_share", static_cast<double>(sum.walls) / static_cast<double>(size.cells()));
  assign(facts, "digest", grid_digest(size, sum));
  if (lookup(stored.facts, "steps") != Value()) assign(facts, "command", cave_command_line(stored.facts));
  return facts;
}

/// A contact sheet has a recipe for each of its caves.
Inspection describe_grid_file(const Path& path, const Context& context) {
  StoredGrid stored = read_cells(path, context);
  return blame(path.string(), [&] {
    Inspection inspection{.kind = "cave", .caves = take_sheet_recipes(stored.facts)};
    inspection.facts = describe_grid(stored, backend_of(context));
    std::vector<std::string> commands;
    for (Record& cave : inspection.caves) assign(cave, "command", commands.emplace_back(cave_command_line(cave)));
    if (!commands.empty()) assign(inspection.facts, "commands", commands);
    return inspection;
  });
}

Record describe_snapshot(const Hdf5Reader& file, const Backend& backend) {
  Record facts = describe_grid(read_verified_snapshot(file, backend), backend);
  if (file.has("run")) {
    const Record run = file.attributes("run");
    Recipe recipe;
    restore(settings_of(recipe), run);
    const std::int64_t goal = recipe.total_steps();
    assign(facts, "total_steps", goal);
    assign(facts, "finished", lookup_integer(facts, "steps") >= goal || lookup(facts, "settled") == Value(true));
  }
  return facts;
}

Inspection describe_hdf5(const Hdf5Reader& file, const Backend& backend) {
  const std::string format = file.format();
  if (file.has("run")) std::ignore = file.attributes("run");  // Only to find any damage.
  if (format == evolution_format.name) {
    const Evolution state = read_evolution(file);
    if (file.has("champion_net")) std::ignore = read_champion(file);
    Record facts = file.attributes();
    assign(facts, "total_generations", lookup(facts, "generations"));
    assign(facts, "generations", state.generation);
    assign(facts, "finished", state.finished());
    const Player best = state.islands.front().members.empty() ? Player() : state.best_player();
    if (const Program* champion = best.policy().program()) {
      const ProgramKind& kind = program_kind_of(champion->kind);
      assign(facts, "listing", kind.listing_of(kind.readable(*champion)));
    }
    std::erase_if(facts, [](const auto& fact) { return fact.first == "changes" || fact.first == "champion_member"; });
    return {.kind = "evolution", .facts = facts, .changes = state.changes};
  }
  if (format == net_format.name) {
    std::ignore = read_champion(file);
    Record facts = file.attributes();
    for (const auto& [name, value] : file.has("bred") ? file.attributes("bred") : Record()) {
      if (lookup(facts, name) == Value()) assign(facts, name, value);
    }
    return {"net", facts};
  }
  if (format == study_format.name) {
    file.require_format(study_format);
    return {"study", file.attributes()};
  }
  if (format == history_layout().format.name) {
    std::ignore = read_segment(file, history_layout());
    return {"history", file.attributes()};
  }
  if (format == sweep_format.name) {
    verify_sweep_results(file);
    return {"sweep", file.attributes()};
  }
  if (format == sweep_checkpoint_format.name) {
    std::ignore = read_sweep_state(file);
    Record facts = file.attributes();
    assign(facts, "finished", lookup_integer(facts, "caves_done") == lookup_integer(facts, "caves_wanted"));
    return {"sweep", facts};
  }
  if (format == sweep_segment_format.name || format == critical_segment_format.name) {
    const SweepPlan plan = stored_plan(file.attributes());
    std::ignore = read_segment(file, format == sweep_segment_format.name ? cave_layout(plan) : critical_layout(plan));
    return {"samples", file.attributes()};
  }
  return {"cave", describe_snapshot(file, backend)};
}

Inspection describe_program(const Program& program) {
  const ProgramKind& kind = program_kind_of(program.kind);
  const Program live = kind.readable(program);
  return {"program",
          {{"players", to_string(program.kind)},
           {"length", std::ssize(program.code)},
           {"live_length", std::ssize(live.code)},
           {"program", to_string(program)},
           {"listing", kind.listing_of(live)}}};
}

/// A .txt may be a program or a grid.
Inspection describe_file(const Path& path, const Context& context) {
  const Backend& backend = backend_of(context);
  if (extension_of(path) == ".h5")
    return blame(path.string(), [&] { return describe_hdf5(Hdf5Reader(path), backend); });
  const bool small_text = extension_of(path) == ".txt" && std::filesystem::file_size(path) <= max_program_bytes;
  const std::string text = small_text ? lower(blame(path.string(), [&] { return read_text(path); })) : "";
  const auto is_named = [&](const std::string& kind) { return text.find(kind) != std::string::npos; };
  if (std::ranges::none_of(kind_names(), is_named)) return describe_grid_file(path, context);
  return describe_program(read_program(path));
}

void verify_results(const Path& path, const Record& identity) {
  if (!std::filesystem::exists(path)) return;
  blame(path.filename().string(), [&] {
    const Hdf5Reader file(path);
    verify_sweep_results(file);
    require_same_run(file.attributes(), identity);
  });
}

Inspection describe_run(const Path& folder, const Backend& backend) {
  Inspection run;
  Record identity;
  read_newest_checkpoint(folder, {}, [&](const Hdf5Reader& file) {
    run = describe_hdf5(file, backend);
    identity = identity_of(file);
  });
  run.is_run = true;
  for (const Path& path : list_checkpoints(folder)) {
    try {
      blame(path.filename().string(), [&] {
        const Hdf5Reader file(path);
        std::ignore = describe_hdf5(file, backend);
        require_same_run(identity_of(file), identity);
      });
      run.checkpoints.push_back(path.filename().string());
    } catch (const InputError& error) {
      if (std::filesystem::exists(path)) run.damaged.emplace_back(error.what());
    }
  }
  const auto note_damage = [&](const auto& verify) {
    try {
      verify();
    } catch (const InputError& error) {
      run.damaged.emplace_back(error.what());
    }
  };
  const auto pass_over = [](Row) {};
  if (run.kind == "evolution")
    note_damage([&] {
      JournalReader(folder, history_layout(), identity).read(lookup_integer(run.facts, "generation"), pass_over);
    });
  if (run.kind != "sweep") return run;
  note_damage([&] {
    Shard shard;
    restore({shard_setting(shard)}, run.facts);
    SweepJournalReader(folder, stored_plan(run.facts), shard, identity)
        .read(lookup_integer(run.facts, "caves_done"), pass_over);
  });
  note_damage([&] { verify_results(folder / "results.h5", identity); });
  return run;
}

Inspection describe(const Path& path, const Context& context) {
  if (std::filesystem::is_directory(path)) return describe_run(path, backend_of(context));
  if (std::filesystem::exists(path)) return describe_file(path, context);
  if (const auto net = open_shipped_net(path.string())) return describe_hdf5(*net, backend_of(context));
  if (const std::optional<Player> shipped = Player::shipped(path.string())) return describe_program(shipped->program());
  refuse("{}: there is no such file or folder", path.string());
}

Evolution evolution_at(const Path& path) {
  Evolution state;
  const auto load = [&](const Hdf5Reader& file) { state = read_evolution(file); };
  if (std::filesystem::is_directory(path)) {
    read_newest_checkpoint(path, {}, load);
  } else {
    load(Hdf5Reader(path));
  }
  return state;
}

/// Whether the later half of an evolution has brought a better champion.
void add_trend(Record& facts, const Evolution& state, const Context& context) {
  const std::vector<PastChampion> champions = champions_of(state);
  if (champions.size() < 2) return;
  const std::int64_t span = std::max<std::int64_t>(1, champions.back().generation / 2);
  const auto trend = trend_of(state, span, Referee(state.options.game, context), context.only_cancelling());
  if (!trend) return;
  assign(facts, "improving", trend->improving);
  assign(facts, "trend",
         fmt::format("the champion of generation {} scores {:.3f} ±{:.3f} against that of generation {}",
                     trend->generation, trend->result.score(), trend->result.error(), trend->earlier));
}

}  // namespace

Inspection inspect(const Path& path, WorthRequest request, const Context& context) {
  Inspection inspection = describe(path, context);
  if (request.ancestry) {
    if (inspection.kind != "evolution")
      refuse("`ancestry` needs an evolution's folder or checkpoint, and {} is neither", path.string());
    if (const auto rule = request.given.first_of({key::game, key::board, key::line, key::opening, key::arena,
                                                  key::diagonals, key::gravity, key::win, key::exact_line}))
      refuse("{} does not apply to `ancestry`, which uses the run's own game", named(*rule));
    inspection.ancestry = blame(path.string(), [&] { return ancestry_of(evolution_at(path), request.games, context); });
    return inspection;
  }
  if (inspection.kind == "evolution" && request.games != 0) add_trend(inspection.facts, evolution_at(path), context);
  const bool asked = request.games > 0 || !request.output.empty() || !request.against.empty();
  if (!asked && (inspection.kind != "program" || request.games == 0)) return inspection;
  inspection.worth = run_worth(path.string(), std::move(request), context);
  return inspection;
}

void write_inspection(JsonWriter& json, const Inspection& inspection) {
  json.values(record_of(inspection));
  if (!inspection.caves.empty()) {
    json.list("caves");
    for (const Record& cave : inspection.caves) json.object().values(cave).end();
    json.end();
  }
  if (inspection.kind == "evolution") {
    json.list("changes");
    for (const Change& change : inspection.changes) json.object().values(record_of(change)).end();
    json.end();
  }
  if (!inspection.ancestry.empty()) write_ancestry_steps(json, inspection.ancestry);
  if (!inspection.worth) return;
  const auto& [game, games, program, worths, skills, reduced, cost] = *inspection.worth;
  json.values(record_of(skills))
      .object("worth")
      .values({{"board", to_string(game.board)}, {"line", std::int64_t{game.line}}, {"games", games}})
      .list("instructions");
  for (std::size_t i = 0; const ProgramPart& unit : units_of(program)) {
    const Worth& worth = worths[i++];
    json.object()
        .values({{"text", unit_text(program, unit)},
                 {"worth", worth.loss},
                 {"error", worth.error},
                 {"first", std::int64_t{unit.first}},
                 {"length", std::int64_t{unit.length}}})
        .end();
  }
  json.end();
  if (reduced) json.values({{"reduced", to_string(*reduced)}, {"cost", cost.loss}, {"cost_error", cost.error}});
  json.end();
}

Record record_of(const Inspection& inspection) {
  Record record{{"kind", inspection.kind}};
  for (const auto& fact : inspection.facts) {
    if (fact.first != "kind") record.push_back(fact);
  }
  if (inspection.is_run) {
    assign(record, "checkpoints", inspection.checkpoints);
    assign(record, "damaged", inspection.damaged);
  }
  assign(record, "intact", inspection.intact());
  return record;
}

}  // namespace doline
