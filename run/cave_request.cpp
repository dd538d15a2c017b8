#include "run/cave_request.hpp"

#include "cave/measures.hpp"
#include "kernels/refuse.hpp"

namespace doline {

Settings settings_of(CaveRequest& request) {
  return settings_of(request.recipe) +
         Settings{
             text_setting("input", "FILE", request.input,
                          "Start from this file (.png .txt .pbm .rle .h5, or - for text), not from noise. Its own rule "
                          "and edge hold unless given, and a larger --size centres it on floor"),
             integer_setting("count", request.count, 1, 1'000'000,
                             "Make this many caves, with consecutive seeds: numbered files, or for a .png one contact "
                             "sheet unless its name has {} for the number"),
             list_setting("output", "FILE", request.outputs,
                          "Write .png .txt .pbm .rle or .h5; - prints text. May repeat"),
             integer_setting("scale", request.scale, 1, 1024, "Pixels to a cell's side in pictures"),
             switch_setting("measure", request.measure,
                            "Also count regions, islands and the perimeter, and tell whether the floor spans the cave"),
             connectivity_setting(request.connectivity),
         } +
         settings_of(request.run, "steps");
}

void check(CaveRequest request) {
  check(request.recipe);
  check_ranges(settings_of(request));
  const Recipe& recipe = request.recipe;
  const Given& given = request.given;
  if (recipe.window && given.contains("edge")) refuse("--window excludes --edge, since an endless cave has none");
  if (!request.input.empty()) {
    if (recipe.window) refuse("--window excludes --input, since a window is cut from endless noise");
    if (given.contains("fill")) refuse("--fill excludes --input, which takes the place of the random fill");
    if (request.count > 1) refuse("--count excludes --input, since one file always gives the same cave");
  }
  if (given.contains("max_steps") && !recipe.settles()) refuse("--max-steps needs --steps settle");
  if (request.count > 1 && !request.run.checkpoint.empty()) {
    refuse("--checkpoint excludes --count, since a folder holds one cave; run each seed by itself");
  }
}

Record cave_facts(const Recipe& recipe, const std::string& input, std::int64_t step, int period) {
  Record facts{{"width", recipe.size.width}, {"height", recipe.size.height}};
  for (const auto& [name, value] : record_of(recipe)) {
    const bool of_noise = name == "fill" || name == "seed";
    if (name != "size") facts.emplace_back(name, of_noise && !input.empty() ? Value() : value);
  }
  assign(facts, "steps", step);
  if (recipe.settles()) {
    assign(facts, "settled", period != 0);
    assign(facts, "period", period != 0 ? Value(std::int64_t{period}) : Value());
  }
  if (!input.empty()) assign(facts, "input", input);
  return facts;
}

std::string cave_command_line(const Record& facts) {
  std::string line =
      fmt::format("doline cave --size {}x{}", lookup_integer(facts, "width"), lookup_integer(facts, "height"));
  CaveRequest request;
  for (const Setting& setting : settings_of(request)) {
    const Value value = lookup(facts, setting.name);
    // A cave that settled is the same as one that ran that number of steps.
    if (setting.name == "max_steps" || (setting.name == "scale" && to_text(value) == "1")) continue;
    line += flag_words(setting, value);
  }
  return line;
}

}  // namespace doline
