#include "cave/sweep/sweep_settings.hpp"

#include <algorithm>

#include "cave/regions/measurer.hpp"
#include "cave/settings/lattice_settings.hpp"
#include "cave/sweep/sweep_lists.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

void check_band(const SweepOptions& options) {
  require_share(options.band_low);
  require_share(options.band_high);
  if (options.band_low >= options.band_high)
    refuse("'{}:{}' is reversed or empty; write the lower end first", options.band_low, options.band_high);
}

/// A list whose items are tried out as they are given, so that a mistake is put down to its flag or its line.
template <class Parse>
Setting checked_list(Key name, ValueType type, std::string_view placeholder, std::vector<std::string>& field,
                     Parse parse, const char* help) {
  Setting setting = list_setting(name, type, std::string(placeholder), field, help);
  setting.set = [parse, &field](std::string_view text) { parse({field.emplace_back(text)}); };
  return setting;
}

// A preset writes into the lists of rules, steps and stages. The settings below replace what it wrote.

Setting sweep_preset_setting(SweepOptions& options) {
  return recipe_preset_setting("The rule, steps and edge of a known recipe", [&options](const Recipe& preset) {
    options.rule = options.steps = options.stage = {};
    if (preset.is_plain()) {
      options.rule = {to_string(preset.stages[0].rule)};
      options.steps = {std::to_string(preset.stages[0].steps)};
    } else {
      for (const Stage& stage : preset.stages) options.stage.push_back(to_string(stage));
    }
    options.edge = preset.edge;
  });
}

Setting rule_list_setting(SweepOptions& options) {
  Setting setting = checked_list(key::rule, ValueType::rule, "RULE", options.rule, check_rule_list,
                                 "A rule as for cave, or ranges of D and B as 2:4,4:6. May repeat");
  setting.clear = [&options] { options.rule = options.stage = {}; };
  return std::move(setting).common();
}

Setting rule_set_setting(SweepOptions& options) {
  const auto set = [&options](std::string_view text) {
    options.rules = parse_rule_set(text);
    options.rule = options.stage = {};
  };
  return Setting{.name = key::rules,
                 .type = ValueType::word,
                 .placeholder = "classic|threshold|all",
                 .help =
                     "The four classic rules, the 81 pairs D,B, or all 262144. On another lattice: its default rule, "
                     "its pairs, or all of its own",
                 .set = set,
                 .get = [&options] { return options.rules.empty() ? Value() : Value(options.rules); },
                 .words = {"classic", "threshold", "all"}}
      .by_default("classic, unless `rule` is given")
      .instead_of({key::rule})
      .common();
}

Setting stage_list_setting(SweepOptions& options) {
  Setting setting = checked_list(key::stage, ValueType::text, stage_placeholder, options.stage, check_stage_list,
                                 "A stage of a longer recipe as for cave, in place of `rule` and `steps`. May repeat");
  setting.clear = [&options] { options.rule = options.steps = options.stage = {}; };
  return std::move(setting).instead_of({key::rule, key::rules}, std::string(stages_have_their_own));
}

Setting threshold_setting(SweepOptions& options) {
  Setting setting = switch_setting(
      key::threshold, options.threshold,
      "Also estimate the percolation threshold: the fill above which an infinite cave has no infinite floor region");
  setting.set = [&options](std::string_view text) {
    options.threshold = parse_switch(text);
    if (options.threshold) options.edge = Edge::wrap;
  };
  return setting;
}

Setting band_setting(SweepOptions& options) {
  const auto set = [&](std::string_view text) {
    const auto ends = split(text, text.find(':') == std::string_view::npos ? ',' : ':');
    if (ends.size() != 2) refuse("{} is not a band; write LOW:HIGH, as 0.25:0.80", in_quotes(text));
    options.band_low = parse_share(ends[0]);
    options.band_high = parse_share(ends[1]);
    check_band(options);
  };
  return {"band",
          ValueType::numbers,
          "LOW:HIGH",
          "The range of wall densities that counts as interesting",
          set,
          [&] { return Value(fmt::format("{}:{}", options.band_low, options.band_high)); },
          [&] { check_band(options); }};
}

bool some_curve_settles(const SweepOptions& options) {
  return !options.steps.empty() && std::ranges::count(parse_step_list(options.steps), settle) > 0;
}

/// It has a value only where it applies, so that stored runs which lack it agree with new ones.
Setting settling_period_setting(SweepOptions& options) {
  Setting setting = max_period_setting(options.max_period, [&] { return some_curve_settles(options); });
  setting.default_text = default_of(setting);
  setting.get = [&, get = setting.get] { return some_curve_settles(options) ? get() : Value(); };
  return setting;
}

/// What a run stores about its columns. A user gives neither.
Settings column_settings(SweepOptions& options) {
  Setting radii = switch_setting("radii", options.radii, "").formerly(false);
  radii.get = [&] { return options.measure ? Value(options.radii) : Value(); };
  Settings settings{radii, list_setting("observed", ValueType::text, "NAME", options.observed, "")};
  for (Setting& setting : settings) setting.is_hidden = true;
  return settings;
}

/// Within a layer they are set in this order, so `rule` adds to `rules`, and `edge` comes after `threshold`.
Settings cave_settings(SweepOptions& options) {
  return {
      rule_set_setting(options),
      rule_list_setting(options),
      sweep_preset_setting(options),
      stage_list_setting(options),
      checked_list(key::fill, ValueType::numbers, "LIST", options.fill, check_fill_list,
                   "Fills, as 0.3,0.4 or FROM:TO:STEP with both ends. May repeat")
          .by_default("0:1:0.01")
          .common(),
      checked_list(key::size, ValueType::size, "LIST", options.size, check_size_list,
                   "Sizes, as 64,300x200, 32x32x32 or FROM:TO:STEP. May repeat")
          .by_default("256, or 64,128,256 with `threshold`")
          .common(),
      checked_list(key::steps, ValueType::numbers, "LIST", options.steps, check_step_list,
                   "Steps, as 1,7 or FROM:TO or settle. May repeat")
          .by_default("7")
          .only_if([&] { return options.stage.empty(); }, {key::stage},
                   "does not apply to a recipe that is given in stages; set its rules and steps with `stage`"),
      integer_setting(key::max_steps, options.max_steps, 0, max_sweep_steps, "The most steps that `steps=settle` runs")
          .only_if([&] { return some_curve_settles(options); }, {key::steps, key::stage}, "needs `steps=settle`"),
      settling_period_setting(options),
      threshold_setting(options).common(),
      edge_setting(options.edge),
      integer_setting("samples", options.samples, 1, 1'000'000'000,
                      "The number of caves for each rule, size, step count and fill")
          .common(),
      integer_setting("first_sample", options.first_sample, 0, std::int64_t{1} << 53,
                      "The first sample's number, to extend a sweep of the same seed"),
  };
}

Settings measure_settings(SweepOptions& options) {
  const auto labels_regions = [&] { return options.measure || options.min_connected > 0 || options.threshold; };
  return {
      band_setting(options),
      share_setting(
          key::min_connected, options.min_connected,
          "The fraction of the floor that an interesting cave's largest region must contain; implies `measure`"),
      switch_setting(key::measure, options.measure,
                     "Also measure regions, islands and perimeter, and find the fill at which half the caves span"),
      switch_setting(key::activity, options.activity,
                     "Also measure the fraction of cells that changed in the last step. With `steps=settle`, also "
                     "report whether the caves die out, freeze, cycle or keep changing"),
      connectivity_setting(options.connectivity)
          .only_if(labels_regions, {key::measure, key::min_connected, key::threshold},
                   "needs `measure` or `threshold`, since the wall density does not depend on it"),
  };
}

}  // namespace

Settings settings_of(SweepOptions& options) {
  return in_group("The caves", cave_settings(options) + lattice_settings(options.neighborhood, options.radius)) +
         in_group("What is measured", measure_settings(options) + column_settings(options)) +
         Settings{seed_setting(options.seed)};
}

}  // namespace doline
