#include "run/study/study_plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "kernels/base/refuse.hpp"
#include "settings/layers.hpp"

namespace doline {
namespace {

/// The value in `vary` that leaves a setting unset.
constexpr std::string_view unset = "default";

/// Those of an evolution that its study does not decide.
Settings open_settings(EvolveRequest& request) {
  return without(settings_of(request.options) + sources_of(request), {key::seed});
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
  if (name == key::seed.name())
    refuse("the seed cannot be varied, since every arm runs on all seeds; list them with `seeds`");
  EvolveRequest any;
  const std::vector<std::string> names = names_of(open_settings(any));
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

/// For each arm, its value of each varied setting. The last one changes fastest.
std::vector<Layer> varied_layers(const std::vector<Variation>& variations) {
  std::vector<Layer> layers(1);
  for (const auto& [name, values] : variations) {
    std::vector<Layer> longer;
    for (const Layer& layer : layers) {
      for (const std::string_view value : values)
        longer.emplace_back(layer)[name] = {phrase("`vary`: {}", name), {std::string(value)}};
    }
    layers = std::move(longer);
  }
  return layers;
}

/// One layer of all that an arm is given.
Layer layer_of_arm(Layer common, const Layer& varied) {
  for (const auto& [name, written] : varied) {
    common[name] = written;
    if (lower(written.values.back()) == unset) common.erase(name);
  }
  return common;
}

/// As it was read, or as it was written if the arm keeps no value of it, as of a preset.
Value varied_value(const Setting& setting, const Written& written, const Given& given) {
  const Value value = setting.get();
  const std::string text = written.values.back();
  if (lower(text) != unset && (!given.contains(setting.name) || value == Value())) return text;
  if (to_text(value).empty()) return std::string(unset);
  return setting.repeats() ? Value(to_text(value)) : value;
}

}  // namespace

Settings settings_of(StudyRequest& request) {
  Settings settings{
      list_setting(
          "vary", ValueType::text, "FLAG=A,B,C", request.vary,
          "Try these values of a flag of evolve, where default leaves it unset. May repeat, for every combination")
          .common(),
      Setting{"seeds", ValueType::numbers, "A:B", "Run each combination on these seeds, given as a range or a list",
              [&](std::string_view text) { request.seeds = parse_seeds(text); },
              [&] { return Value(fmt::format("{}", fmt::join(request.seeds, ","))); }}
          .by_default("1:5")
          .may_change_on_resume()
          .common(),
      integer_setting("games", request.games, {"auto", usual_study_games}, 2, 100'000'000,
                      "The games between each pair of champions; auto gives each champion up to 10000 in all")
          .may_change_on_resume(),
      output_setting(
          request.outputs,
          "Write the table (.csv), the results (.json) or the chart (.png, .svg or .pdf) here too. May repeat")};
  settings = settings + settings_of(request.run, "generations");
  EvolveRequest usual;
  for (const Setting& own : open_settings(usual)) settings.push_back(deferred(own, request.common));
  return settings;
}

void require_all_settings_used(const StudyRequest& request) {
  std::map<std::string, std::string> unused;  // Each with the reason.
  std::set<std::string> used;
  for (const Layer& varied : varied_layers(variations_of(request))) {
    const Layer layer = layer_of_arm(request.common, varied);
    EvolveRequest run;
    const Settings settings = open_settings(run);
    const Given given = apply_layers(settings, {layer}, Inapplicable::leave_out);
    for (const Setting& setting : settings) {
      if (given.contains(setting.name)) used.insert(setting.name);
      if (const Condition* unmet = setting.unmet(given); unmet != nullptr && layer.contains(setting.name))
        unused.try_emplace(setting.name, phrase("{} {}", layer.at(setting.name).place, marked(unmet->otherwise)));
    }
  }
  for (const auto& [name, complaint] : unused) {
    if (!used.contains(name)) refuse("{}", complaint);
  }
}

std::vector<Arm> arms_of(const StudyRequest& request) {
  const std::vector<Variation> variations = variations_of(request);
  std::vector<Arm> arms;
  for (const Layer& varied : varied_layers(variations)) {
    EvolveRequest run;
    const Settings settings = open_settings(run);
    run.given = apply_layers(settings, {layer_of_arm(request.common, varied)}, Inapplicable::leave_out);
    run.given.add(key::seed);
    run.run = request.run;
    run.run.time = 0;
    run.run.automatic.reset();
    run.run.resume = true;
    run.run.resumption = {};

    const std::size_t number = arms.size();
    Arm& arm = arms.emplace_back();
    for (const Variation& variation : variations) {
      arm.settings.emplace_back(
          variation.name, varied_value(*find_setting(settings, variation.name), varied.at(variation.name), run.given));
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
