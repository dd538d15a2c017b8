#include "cave/sweep/sweep_plan.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "cave/regions/measurer.hpp"
#include "cave/step/bands.hpp"
#include "cave/step/stepper.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

constexpr std::int64_t max_list_length = 100'001;
constexpr double max_sweep_caves = 1e12;

/// Fills are whole billionths, so that a range's points are the decimals that they look like.
constexpr double billion = 1e9;

std::int64_t parse_billionths(std::string_view text) {
  const double share = parse_share(text);
  const std::int64_t whole = std::llround(share * billion);
  if (static_cast<double>(whole) / billion != share) refuse("{} has more than 9 decimals", in_quotes(text));
  return whole;
}

/// A number, or FROM:TO:STEP with both ends. `unit` is the step if none is written, or 0 if one must be.
template <class Parse>
std::vector<std::int64_t> parse_range(std::string_view text, std::int64_t unit, Parse parse) {
  const auto parts = split(text, ':');
  if (parts.size() == 1) return {parse(text)};
  if (parts.size() > 3 || (parts.size() == 2 && unit == 0))
    refuse("{} is not a range; write FROM:TO:STEP", in_quotes(text));
  const std::int64_t from = parse(parts[0]);
  const std::int64_t to = parse(parts[1]);
  const std::int64_t step = parts.size() == 3 ? parse(parts[2]) : unit;
  if (step == 0) refuse("{} has a step of 0; give a larger one", in_quotes(text));
  if (to < from) refuse("{} is reversed; write the lower end first", in_quotes(text));
  if ((to - from) / step >= max_list_length)
    refuse("{} has over {} points; give a larger step", in_quotes(text), max_list_length);
  std::vector<std::int64_t> values;
  for (std::int64_t value = from; value < to; value += step) values.push_back(value);
  values.push_back(to);
  return values;
}

template <class Parse>
std::vector<std::int64_t> parse_numbers(const std::vector<std::string>& texts, std::int64_t unit, Parse parse) {
  std::set<std::int64_t> values;
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ',')) {
      for (const std::int64_t value : parse_range(item, unit, parse)) values.insert(value);
      if (std::ssize(values) > max_list_length) refuse("there are over {} points; give fewer", max_list_length);
    }
  }
  return {values.begin(), values.end()};
}

std::vector<double> parse_fills(const std::vector<std::string>& texts) {
  std::vector<double> fills;
  for (const std::int64_t whole : parse_numbers(texts, 0, parse_billionths))
    fills.push_back(static_cast<double>(whole) / billion);
  return fills;
}

std::vector<std::int64_t> parse_step_list(const std::vector<std::string>& texts) {
  return parse_numbers(texts, 1, [](std::string_view text) { return parse_integer(text, 0, 1'000'000); });
}

std::vector<Extent> parse_sizes(const std::vector<std::string>& texts) {
  std::vector<Extent> sizes;
  const auto add = [&](Extent size) {
    check_extent(size);
    if (sizes.size() == 1000) refuse("there are over 1000 sizes; give fewer");
    if (std::ranges::count(sizes, size) == 0) sizes.push_back(size);
  };
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ',')) {
      if (item.find(':') == std::string_view::npos) {
        add(parse_extent(item));
        continue;
      }
      for (const std::int64_t side :
           parse_range(item, 0, [](std::string_view part) { return parse_integer(part, 0, max_side); }))
        add({side, side});
    }
  }
  return sizes;
}

std::vector<Rule> parse_rules(const std::vector<std::string>& texts, const std::string& set) {
  std::vector<Rule> rules;
  std::vector<bool> seen(1 << 18);
  const auto add = [&](Rule rule) {
    const auto number = static_cast<std::size_t>(rule.birth << 9 | rule.survival);
    if (!seen[number]) rules.push_back(rule);
    seen[number] = true;
  };
  const auto add_text = [&](std::string_view text) {
    for (const std::string_view item : split(text, ';')) {
      const auto limits = split(item, ',');
      if (item.find(':') == std::string_view::npos || limits.size() != 2) {
        add(parse_rule(item));
        continue;
      }
      const auto counts = [](std::string_view range) {
        return parse_range(range, 1, [](std::string_view part) { return parse_integer(part, 0, 8); });
      };
      for (const std::int64_t d : counts(limits[0])) {
        for (const std::int64_t b : counts(limits[1])) add(threshold_rule(static_cast<int>(d), static_cast<int>(b)));
      }
    }
  };
  for (const std::string& text : texts) add_text(text);
  if (set == "classic") add_text("3,4; 2,4; 3,6; 5,6");
  if (set == "threshold") add_text("0:8,0:8");
  for (unsigned number = 0; set == "all" && number < seen.size(); ++number) {
    add({static_cast<std::uint16_t>(number >> 9), static_cast<std::uint16_t>(number & 511)});
  }
  return rules;
}

std::string parse_rule_set(std::string_view text) {
  const std::vector<std::string> sets{"classic", "threshold", "all"};
  return sets[parse_choice(text, sets)];
}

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

}  // namespace

Settings settings_of(SweepOptions& options) {
  const auto set_band = [&](std::string_view text) {
    const auto ends = split(text, text.find(':') == std::string_view::npos ? ',' : ':');
    if (ends.size() != 2) refuse("{} is not a band; write LOW:HIGH, as 0.25:0.80", in_quotes(text));
    options.band_low = parse_share(ends[0]);
    options.band_high = parse_share(ends[1]);
    check_band(options);
  };
  const auto set_rules = [&](std::string_view text) { options.rules = parse_rule_set(text); };
  return {
      checked_list(
          "rule", "RULE", options.rule, [](const std::vector<std::string>& texts) { return parse_rules(texts, ""); },
          "A rule as for cave, or ranges of D and B as 2:4,4:6. May repeat"),
      {"rules", "classic|threshold|all",
       "The four classic rules, the 81 pairs D,B, or all 262144 [classic, unless `rule` is given]", set_rules,
       [&] { return options.rules.empty() ? Value() : Value(options.rules); }},
      checked_list("fill", "LIST", options.fill, parse_fills,
                   "Fills, as 0.3,0.4 or FROM:TO:STEP with both ends. May repeat [0:1:0.01]"),
      checked_list("size", "LIST", options.size, parse_sizes, "Sizes, as 64,300x200 or FROM:TO:STEP. May repeat [256]"),
      checked_list("steps", "LIST", options.steps, parse_step_list, "Steps, as 1,7 or FROM:TO. May repeat [7]"),
      edge_setting(options.edge),
      integer_setting("samples", options.samples, 1, 1'000'000'000, "Caves for each rule, size, steps and fill"),
      integer_setting("first_sample", options.first_sample, 0, std::int64_t{1} << 53,
                      "The first sample's number, to extend a sweep of the same seed"),
      {"band", "LOW:HIGH", "The wall shares of an interesting cave", set_band,
       [&] { return Value(fmt::format("{}:{}", options.band_low, options.band_high)); }, [&] { check_band(options); }},
      share_setting("min_connected", options.min_connected,
                    "The share of the floor that its largest region must also hold; implies `measure`"),
      switch_setting("measure", options.measure,
                     "Also measure regions, islands, perimeter and spanning, and find the percolation threshold"),
      connectivity_setting(options.connectivity),
      seed_setting(options.seed),
  };
}

SweepPlan::SweepPlan(SweepOptions given) : options(std::move(given)) {
  if (options.rule.empty() && options.rules.empty()) options.rules = "classic";
  if (options.fill.empty()) options.fill = {"0:1:0.01"};
  if (options.size.empty()) options.size = {"256"};
  if (options.steps.empty()) options.steps = {"7"};
  options.measure = options.measure || options.min_connected > 0;
  check_ranges(settings_of(options));
  if (!options.rules.empty()) options.rules = blame(named("rules"), [&] { return parse_rule_set(options.rules); });
  rules = blame(named("rule"), [&] { return parse_rules(options.rule, options.rules); });
  fills = blame(named("fill"), [&] { return parse_fills(options.fill); });
  sizes = blame(named("size"), [&] { return parse_sizes(options.size); });
  steps = blame(named("steps"), [&] { return parse_step_list(options.steps); });

  auto count = static_cast<double>(options.samples);
  for (const std::size_t factor : {rules.size(), fills.size(), sizes.size(), steps.size()})
    count *= static_cast<double>(factor);
  if (count > max_sweep_caves)
    refuse("this sweep has {:.2g} caves, and the limit is 1e12; use fewer rules, fills or samples", count);
  for (const Extent size : sizes) {
    if (size.cells() > std::int64_t{1} << (options.measure ? 31 : 40)) {
      refuse("`size`: {} is too large; a sweep's cave has at most 2^40 cells, or 2^31 with `measure`", to_string(size));
    }
    const Recipe longest{size, {{rules[0], steps.back()}}};
    if (can_stream(longest)) {
      require_room_to_stream(longest);
    } else {
      require_room_to_step(longest);
    }
  }
}

CurveKey SweepPlan::curve_of(std::int64_t cave) const {
  const auto curve = static_cast<std::size_t>(cave / caves_per_curve());
  return {sizes[curve / steps.size() / rules.size()],
          {rules[curve / steps.size() % rules.size()], steps[curve % steps.size()]}};
}

Noise SweepPlan::noise_of(std::int64_t cave) const {
  const Extent size = sizes[static_cast<std::size_t>(cave / caves_per_size())];
  return {random_bits(options.seed, Purpose::sample, {size.width, size.height, sample_of(cave)})[0] >> 11,
          fills[static_cast<std::size_t>(cave / options.samples) % fills.size()]};
}

Recipe SweepPlan::recipe_of(std::int64_t cave) const {
  const CurveKey curve = curve_of(cave);
  const Noise noise = noise_of(cave);
  return {.size = curve.size, .stages = {curve.stage}, .fill = noise.fill, .edge = options.edge, .seed = noise.seed};
}

}  // namespace doline
