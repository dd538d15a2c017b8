#include "run/study/study_plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "kernels/base/refuse.hpp"
#include "run/base/written.hpp"

namespace doline {
namespace {

/// The value in `vary` that leaves a setting unset.
constexpr std::string_view unset = "default";

/// Those of an evolution that its study does not decide.
Settings open_settings(EvolveRequest& request) {
  Settings settings = settings_of(request.options) + sources_of(request);
  std::erase_if(settings, [](const Setting& setting) { return setting.name == "seed"; });
  return settings;
}

Setting passed_on(const Setting& own, std::vector<std::string>& texts) {
  const std::string usual = own.placeholder.empty() ? "" : to_text(own.get());
  const bool repeats = own.repeats();
  return {own.name, own.placeholder, usual.empty() ? own.help : fmt::format("{} [{}]", own.help, usual),
          [&texts, repeats](std::string_view text) {
            if (!repeats) texts.clear();
            texts.emplace_back(text);
          },
          [&texts, repeats] { return repeats         ? Value(texts)
                                     : texts.empty() ? Value()
                                                     : Value(texts.back()); }};
}

std::vector<Seed> parse_seeds(std::string_view text) {
  std::vector<Seed> seeds;
  for (const std::string_view part : split(text, ',')) {
    const std::vector<std::string_view> ends = split(part, ':');
    const Seed first = parse_unsigned(ends.front());
    const Seed last = parse_unsigned(ends.back());
    if (ends.size() > 2 || last < first) refuse("{} is not a range of seeds, such as 1:5", in_quotes(part));
    for (Seed i = 0; i <= last - first; ++i) {
      if (seeds.size() == max_study_runs) refuse("a study has at most {} runs", max_study_runs);
      if (std::ranges::count(seeds, first + i) > 0) refuse("seed {} comes twice", first + i);
      seeds.push_back(first + i);
    }
  }
  return seeds;
}

struct Variation {
  std::string name;
  std::vector<std::string_view> values;
};

Variation parse_variation(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) refuse("{} is not FLAG=A,B,C, as in rounds=4,8,16", in_quotes(text));
  std::string name = replaced(lower(trim(text.substr(0, equals))), "-", "_");
  name.erase(0, name.find_first_not_of('_'));
  if (name == "seed") refuse("every arm runs on every seed; give them with `seeds`");
  EvolveRequest any;
  std::vector<std::string> names;
  for (const Setting& setting : open_settings(any)) names.push_back(setting.name);
  if (std::ranges::count(names, name) == 0)
    refuse("an evolution has no setting {}; {}", in_quotes(name), suggestion(name, names, "name one of its flags"));
  std::vector<std::string_view> values = split(text.substr(equals + 1), ',');
  if (std::ranges::count(values, "") > 0) refuse("{} has an empty value; for none, write {}", in_quotes(text), unset);
  return {std::move(name), std::move(values)};
}

/// Its number tells it from the others, and the rest is for people.
std::string folder_name(std::size_t arm, const Record& settings) {
  std::string name = std::to_string(arm + 1);
  for (const auto& [setting, value] : settings) name += fmt::format("-{}={}", setting, to_text(value));
  const auto is_odd = [](unsigned char c) {
    return c > 127 || (std::isalnum(c) == 0 && c != '.' && c != '=' && c != '-');
  };
  std::ranges::replace_if(name, is_odd, '_');
  return name.substr(0, 100);
}

std::vector<Variation> variations_of(const StudyRequest& request) {
  std::vector<Variation> variations;
  std::size_t runs = request.seeds.size();
  for (const std::string& text : request.vary) {
    const Variation variation = blame(named("vary"), [&] { return parse_variation(text); });
    if (std::ranges::count(variations, variation.name, &Variation::name) > 0)
      refuse("`vary` names {} twice; give all its values at once", named(variation.name));
    runs *= variation.values.size();
    if (runs > max_study_runs) refuse("a study has at most {} runs; use fewer `seeds`, or vary less", max_study_runs);
    variations.push_back(variation);
  }
  return variations;
}

}  // namespace

Settings settings_of(StudyRequest& request) {
  Settings settings{
      list_setting(
          "vary", "FLAG=A,B,C", request.vary,
          "Try these values of a flag of evolve, where default leaves it unset. May repeat, for every combination"),
      {"seeds", "A:B", "Run each combination on these seeds, given as a range or a list [1:5]",
       [&](std::string_view text) { request.seeds = parse_seeds(text); },
       [&] { return Value(fmt::format("{}", fmt::join(request.seeds, ","))); }},
      integer_setting("games", request.games, {"auto", usual_study_games}, 2, 100'000'000,
                      "Games between each two champions; auto gives each up to 10000 in all"),
      list_setting(
          "output", "FILE", request.outputs,
          "Write the table (.csv), the results (.json) or the chart (.png, .svg or .pdf) here too. May repeat")};
  settings = settings + settings_of(request.run, "generations");
  EvolveRequest usual;
  for (const Setting& own : open_settings(usual)) settings.push_back(passed_on(own, request.common[own.name]));
  return settings;
}

std::vector<Arm> arms_of(const StudyRequest& request) {
  const std::vector<Variation> variations = variations_of(request);
  std::size_t count = 1;
  for (const Variation& variation : variations) count *= variation.values.size();
  std::vector<Arm> arms(count);
  for (std::size_t number = 0; number < count; ++number) {
    WrittenSettings written;
    for (const auto& [name, texts] : request.common) {
      if (!texts.empty()) written[name] = {named(name), texts};
    }
    std::size_t stride = count;
    for (const auto& [name, values] : variations) {
      stride /= values.size();
      const std::string_view value = values[number / stride % values.size()];
      written[name] = {phrase("`vary`: {}", name), {std::string(value)}};
      if (lower(value) == unset) written.erase(name);
    }
    EvolveRequest run;
    run.run = request.run;
    run.given = apply_written(open_settings(run), {written});
    run.given.insert("seed");
    run.run.time = 0;
    run.run.automatic.reset();
    run.run.resume = true;

    Arm& arm = arms[number];
    const Record values = store(open_settings(run));
    for (const Variation& variation : variations) {
      const bool is_preset = variation.name == "game" && written.contains("game");  // It keeps no value.
      const Value value = is_preset ? Value(written["game"].values.back()) : lookup(values, variation.name);
      const bool is_list = std::holds_alternative<std::vector<std::string>>(value);
      arm.settings.emplace_back(variation.name, value == Value() || to_text(value).empty() ? Value(std::string(unset))
                                                : is_list                                  ? Value(to_text(value))
                                                                                           : value);
    }
    for (const Seed seed : request.seeds) {
      run.options.seed = seed;
      run.run.checkpoint =
          Path(request.run.checkpoint) / folder_name(number, arm.settings) / fmt::format("seed-{}", seed);
      arm.runs.push_back(run);
    }
  }
  return arms;
}

}  // namespace doline
