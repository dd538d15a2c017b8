// The settings of a sweep.
#include <memory>

#include "cave/regions/measurer.hpp"
#include "cave/sweep.hpp"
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
Setting checked_list(const char* name, const char* placeholder, std::vector<std::string>& field, Parse parse,
                     const char* help) {
  Setting setting = list_setting(name, placeholder, field, help);
  setting.set = [parse, &field](std::string_view text) { parse({field.emplace_back(text)}); };
  return setting;
}

/// Lets a setting undo part of a preset, just before it is first given.
Setting overriding(Setting setting, const std::function<void()>& undo) {
  setting.set = [set = setting.set, undo](std::string_view text) {
    undo();
    set(text);
  };
  return setting;
}

/// A preset writes into the other settings. This remembers what is still its own there, and so gives way.
class SweepPreset {
 public:
  explicit SweepPreset(SweepOptions& options) : options_(options) {}

  void apply(std::string_view name) {
    Recipe recipe;
    preset_setting(recipe).set(name);
    options_.rule = options_.steps = options_.stage = {};
    if (recipe.is_plain()) {
      options_.rule = {to_string(recipe.stages[0].rule)};
      options_.steps = {std::to_string(recipe.stages[0].steps)};
    } else {
      for (const Stage& stage : recipe.stages) options_.stage.push_back(to_string(stage));
    }
    options_.edge = recipe.edge;
    has_rule_ = has_steps_ = has_stages_ = has_edge_ = true;
  }

  void drop_rule() { drop(has_rule_, options_.rule); }
  void drop_steps() { drop(has_steps_, options_.steps); }
  void drop_recipe() {
    drop_rule();
    drop_steps();
    drop(has_stages_, options_.stage);
  }
  void drop_edge() {
    if (std::exchange(has_edge_, false)) options_.edge = SweepOptions().edge;
  }

 private:
  static void drop(bool& is_own, std::vector<std::string>& list) {
    if (std::exchange(is_own, false)) list.clear();
  }

  SweepOptions& options_;
  bool has_rule_ = false;
  bool has_steps_ = false;
  bool has_stages_ = false;
  bool has_edge_ = false;
};

Setting band_setting(SweepOptions& options) {
  const auto set = [&](std::string_view text) {
    const auto ends = split(text, text.find(':') == std::string_view::npos ? ',' : ':');
    if (ends.size() != 2) refuse("{} is not a band; write LOW:HIGH, as 0.25:0.80", in_quotes(text));
    options.band_low = parse_share(ends[0]);
    options.band_high = parse_share(ends[1]);
    check_band(options);
  };
  return {"band",
          "LOW:HIGH",
          "The wall shares of an interesting cave",
          set,
          [&] { return Value(fmt::format("{}:{}", options.band_low, options.band_high)); },
          [&] { check_band(options); }};
}

Setting rule_set_setting(std::string& rules) {
  return {"rules", "classic|threshold|all",
          "The four classic rules, the 81 pairs D,B, or all 262144 [classic, unless `rule` is given]",
          [&](std::string_view text) { rules = parse_rule_set(text); },
          [&] { return rules.empty() ? Value() : Value(rules); }};
}

}  // namespace

Settings settings_of(SweepOptions& options) {
  const auto preset = std::make_shared<SweepPreset>(options);
  const auto parse_own_rules = [](const std::vector<std::string>& texts) { return parse_rules(texts, ""); };
  Setting threshold = switch_setting("threshold", options.threshold,
                                     "Also find the fill at which the floor of an endless cave stops percolating");
  threshold.set = [&options, preset, set = threshold.set](std::string_view text) {
    set(text);
    if (options.threshold) preset->drop_edge();
  };
  return {
      overriding(checked_list("rule", "RULE", options.rule, parse_own_rules,
                              "A rule as for cave, or ranges of D and B as 2:4,4:6. May repeat"),
                 [preset] { preset->drop_rule(); }),
      overriding(rule_set_setting(options.rules), [preset] { preset->drop_rule(); }),
      {"preset", "NAME", "The rule, steps and edge of a known recipe, as for cave",
       [preset](std::string_view text) { preset->apply(text); }, [] { return Value(); }, nullptr, true},
      overriding(checked_list("stage", "'RULE xSTEPS [sparse=N]'", options.stage, parse_stages,
                              "A stage of a longer recipe as for cave, in place of `rule` and `steps`. May repeat"),
                 [preset] { preset->drop_recipe(); }),
      checked_list("fill", "LIST", options.fill, check_fill_list,
                   "Fills, as 0.3,0.4 or FROM:TO:STEP with both ends. May repeat [0:1:0.01]"),
      checked_list("size", "LIST", options.size, check_size_list,
                   "Sizes, as 64,300x200 or FROM:TO:STEP. May repeat [256, or 64,128,256 with `threshold`]"),
      overriding(checked_list("steps", "LIST", options.steps, check_step_list,
                              "Steps, as 1,7 or FROM:TO or settle. May repeat [7]"),
                 [preset] { preset->drop_steps(); }),
      integer_setting("max_steps", options.max_steps, 0, max_sweep_steps, "Where `steps=settle` gives up"),
      overriding(edge_setting(options.edge), [preset] { preset->drop_edge(); }),
      integer_setting("samples", options.samples, 1, 1'000'000'000, "Caves for each rule, size, steps and fill"),
      integer_setting("first_sample", options.first_sample, 0, std::int64_t{1} << 53,
                      "The first sample's number, to extend a sweep of the same seed"),
      band_setting(options),
      share_setting("min_connected", options.min_connected,
                    "The share of the floor that its largest region must also hold; implies `measure`"),
      switch_setting("measure", options.measure,
                     "Also measure regions, islands and perimeter, and find the fill at which half the caves span"),
      threshold,
      connectivity_setting(options.connectivity),
      seed_setting(options.seed),
  };
}

}  // namespace doline
