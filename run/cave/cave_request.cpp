#include "run/cave/cave_request.hpp"

#include <algorithm>

#include "cave/regions/measurer.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

Setting optional_share(std::string name, std::optional<double>& field, std::string help) {
  return {std::move(name), "SHARE", std::move(help), [&](std::string_view text) { field = parse_share(text); },
          [&] { return field ? Value(*field) : Value(); }};
}

/// The settings that differ from their defaults.
Record unusual(const std::function<Settings(CaveRequest&)>& settings, CaveRequest request) {
  CaveRequest usual;
  const Record defaults = store(settings(usual));
  Record record = store(settings(request));
  std::erase_if(record, [&](const auto& entry) { return entry.second == lookup(defaults, entry.first); });
  return record;
}

struct Exclusion {
  const char* flag;
  std::vector<const char*> others;
  const char* reason;
};

}  // namespace

Settings finishing_settings(CaveRequest& request) {
  return settings_of(request.shaping) +
         Settings{switch_setting("spawn", request.spawn, "Report a start, and a far exit that can be reached from it"),
                  connectivity_setting(request.connectivity)};
}

Settings settings_of(CaveRequest& request) {
  return settings_of(request.recipe) +
         Settings{
             optional_share("wall_share", request.wall_share,
                            "Find the fill that gives this share of wall, before any shaping"),
             text_setting("input", "FILE", request.input,
                          "Start from this file, or - for text, not from noise. Its own rule and edge hold unless "
                          "given, and a larger --size centres it on floor"),
             text_setting("mask", "FILE", request.mask,
                          "Pin cells through every step: in a .txt, # is wall, . is floor and ? is free; in a .png, "
                          "grey or clear is free"),
             {"chunk", "I,J", "Make this chunk, of --size, of an endless world whose floor is all connected",
              [&](std::string_view text) { request.chunk = parse_point(text, max_cells); },
              [&] { return request.chunk ? Value(to_string(*request.chunk)) : Value(); }},
             integer_setting("count", request.count, 1, 1'000'000,
                             "Make this many caves, with consecutive seeds: numbered files, or one .png or .gif of "
                             "them all unless its name has {} for the number"),
             optional_share("drift", request.drift,
                            "With --count, redraw only this share of the noise from each cave to the next"),
             share_setting("require_floor", request.require_floor,
                           "Try further seeds until this share of the shaped cave is floor"),
             integer_setting("max_tries", request.max_tries, 1, 1'000'000, "Seeds that --require-floor tries"),
         } +
         finishing_settings(request) +
         Settings{
             switch_setting("measure", request.measure,
                            "Also count regions, islands and the perimeter, and tell whether the floor spans the cave"),
             list_setting(
                 "output", "FILE", request.outputs,
                 "Write .png .txt .pbm .rle .h5 .csv .json .tmx, or a .gif of the steps; - prints text. May repeat"),
             integer_setting("scale", request.scale, 1, 1024, "Pixels to a cell's side in pictures"),
             switch_setting("strip", request.strip, "A .png shows the first steps side by side, and then the cave"),
             switch_setting("color_regions", request.color_regions, "A .png gives each floor region a colour"),
             switch_setting("invert", request.invert,
                            "Swap wall and floor in the outputs, except .h5 and .tmx, for tools in which 1 is floor"),
         } +
         settings_of(request.run, "steps");
}

std::string flag_needing_whole_grid(const CaveRequest& request) {
  const Record used = unusual([](CaveRequest& some) { return settings_of(some); }, request);
  for (const char* name : {"chunk", "border", "min_region", "min_island", "keep_largest", "connect", "spawn", "mask",
                           "require_floor", "color_regions"}) {
    if (lookup(used, name) != Value()) return flag_of(name);
  }
  return "";
}

void check(CaveRequest request) {
  check(request.recipe);
  check_ranges(settings_of(request));
  const Record used = unusual([](CaveRequest& some) { return settings_of(some); }, request);
  // A preset or a rule may bring a fill and an edge along, which are no mistake.
  const auto has = [&](std::string_view name) {
    return name == "fill" || name == "edge" ? request.given.contains(name) : lookup(used, name) != Value();
  };
  for (const Exclusion& rule : std::initializer_list<Exclusion>{
           {"window", {"edge", "input"}, "a window is cut from an endless cave of noise"},
           {"chunk",
            {"window", "edge", "input", "mask", "border", "require_floor"},
            "a chunk must join its neighbours in an endless world"},
           {"input",
            {"fill", "wall_share", "count", "drift", "require_floor"},
            "a file takes the place of the random fill"},
           {"wall_share", {"fill"}, "it finds the fill"},
           {"drift", {"require_floor"}, "drifting caves share one seed"},
           {"strip", {"count", "color_regions"}, "a strip shows the steps of one cave, in two colours"},
           {"color_regions", {"invert"}, "it colours the floor"},
           {"checkpoint",
            {"count", "mask", "chunk", "wall_share", "require_floor", "strip"},
            "a folder holds the plain steps of one cave"},
       }) {
    for (const char* other : rule.others) {
      if (has(rule.flag) && has(other))
        refuse("{} excludes {}, since {}", flag_of(rule.flag), flag_of(other), rule.reason);
    }
  }
  if (const std::string flag = flag_needing_whole_grid(request); !flag.empty() && request.recipe.window) {
    refuse("{} excludes --window, since it needs the whole cave and windows would no longer join; see --chunk", flag);
  }
  if (request.chunk && request.recipe.settles())
    refuse("--chunk excludes --steps settle, since an endless cave has no last change");
  if (request.given.contains("max_steps") && !request.recipe.settles()) refuse("--max-steps needs --steps settle");
  if (has("passage_width") && !has("connect") && !has("chunk")) refuse("--passage-width needs --connect or --chunk");
  if (has("drift") && !has("count") && !request.given.contains("count"))
    refuse("--drift needs --count, the number of caves to drift through");
}

Record cave_facts(CaveRequest request, Recipe recipe, std::int64_t step, int period) {
  const bool settles = recipe.settles();
  if (recipe.stages.size() > 1) {
    const std::vector<Stage> done = stages_between(recipe, 0, step);
    recipe.stages = done.empty() ? std::vector<Stage>{{recipe.stages[0].rule, 0}} : done;
  }
  Record facts{
      {"width", recipe.size.width}, {"height", recipe.size.height}, {"rule", to_string(recipe.stages.back().rule)}};
  for (const auto& [name, value] : record_of(recipe)) {
    const bool of_noise = name == "fill" || name == "seed";
    if (name != "size") assign(facts, name, of_noise && !request.input.empty() ? Value() : value);
  }
  assign(facts, "steps", step);
  if (settles) {
    assign(facts, "settled", period != 0);
    assign(facts, "period", period != 0 ? Value(std::int64_t{period}) : Value());
  }
  const auto shaping_the_cells = [](CaveRequest& some) {
    Settings settings = settings_of(some);
    std::erase_if(settings, [](const Setting& s) {
      return s.name != "input" && s.name != "mask" && s.name != "chunk" && s.name != "drift";
    });
    return settings + finishing_settings(some);
  };
  for (const auto& [name, value] : unusual(shaping_the_cells, std::move(request))) assign(facts, name, value);
  return facts;
}

std::string cave_command_line(Record facts) {
  std::string line =
      fmt::format("doline cave --size {}x{}", lookup_integer(facts, "width"), lookup_integer(facts, "height"));
  // These are facts, but not what was asked for. A cave that settled is the same as one that ran that number of steps.
  std::vector<std::string> left_out{"max_steps", "wall_share"};
  if (lookup(facts, "stage") != Value()) left_out.insert(left_out.end(), {"rule", "steps"});
  if (lookup(facts, "chunk") != Value()) left_out.emplace_back("window");
  if (to_text(lookup(facts, "scale")) == "1") left_out.emplace_back("scale");
  assign(facts, "count", lookup(facts, "frame"));
  CaveRequest request;
  for (const Setting& setting : settings_of(request)) {
    if (std::ranges::count(left_out, setting.name) == 0) line += flag_words(setting, lookup(facts, setting.name));
  }
  return line;
}

}  // namespace doline
