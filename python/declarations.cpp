#include "python/declarations.hpp"

#include <array>

#include "io/base/json.hpp"
#include "run/across/resume.hpp"
#include "run/base/machine_settings.hpp"
#include "run/cave/cave_request.hpp"
#include "run/game/evolve_run.hpp"
#include "run/game/match_run.hpp"
#include "run/game/solve_run.hpp"
#include "run/game/worth_run.hpp"
#include "run/study/study_plan.hpp"
#include "run/sweep/sweep_run.hpp"

namespace doline::python {
namespace {

/// In the order of `ValueType`.
constexpr std::array type_names{"toggle", "integer", "share", "time", "word",   "text",
                                "path",   "size",    "point", "rule", "colour", "numbers"};

void write_declarations(JsonWriter& json, const char* function, const Settings& settings) {
  int threads = 0;
  Isa isa = best_isa();
  json.list(function);
  for (const Setting& setting : settings + in_group("Every function", machine_settings(threads, isa))) {
    if (setting.is_hidden) continue;
    json.object()
        .values({{"name", std::string(setting.name)},
                 {"type", type_names.at(static_cast<std::size_t>(setting.type))},
                 {"words", setting.words},
                 {"repeats", setting.repeats()},
                 {"help", setting.help},
                 {"default", default_of(setting)},
                 {"group", std::string(setting.group)}})
        .end();
  }
  json.end();
}

template <class Request>
void write_declarations(JsonWriter& json, const char* function) {
  Request request;
  write_declarations(json, function, settings_of(request));
}

}  // namespace

Settings measure_settings(Edge& edge, int& connectivity) {
  return {edge_setting(edge), connectivity_setting(connectivity)};
}

std::string declarations_json() {
  Edge edge = Edge::wall;
  int connectivity = 4;
  std::vector<std::string> outputs;
  Device device;
  const Settings on_device = in_group("The device", {device_setting(device)});
  CaveRequest cave;
  SweepRequest sweep;
  EvolveRequest evolution;
  ResumeRequest changes;
  std::string text;
  JsonWriter json([&](std::string_view part) { text += part; });
  json.object();
  write_declarations(json, "cave", settings_of(cave) + on_device);
  write_declarations(json, "measure", measure_settings(edge, connectivity));
  write_declarations(json, "sweep", settings_of(sweep) + on_device);
  write_declarations(json, "merge", {sweep_output_setting(outputs)});
  write_declarations(json, "evolve", with_defaults_of_all_kinds(settings_of(evolution)));
  write_declarations<StudyRequest>(json, "study");
  write_declarations(json, "resume", changes.settings() + on_device);
  write_declarations<MatchRequest>(json, "match");
  write_declarations<SolveRequest>(json, "solve");
  write_declarations<WorthRequest>(json, "inspect");
  json.end();
  return text;
}

}  // namespace doline::python
