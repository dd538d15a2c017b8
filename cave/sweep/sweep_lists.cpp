#include "cave/sweep/sweep_lists.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "kernels/base/refuse.hpp"
#include "kernels/base/setting.hpp"

namespace doline {
namespace {

constexpr std::int64_t max_list_length = 100'001;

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

}  // namespace

std::vector<double> parse_fills(const std::vector<std::string>& texts) {
  std::vector<double> fills;
  for (const std::int64_t whole : parse_numbers(texts, 0, parse_billionths))
    fills.push_back(static_cast<double>(whole) / billion);
  return fills;
}

std::vector<std::int64_t> parse_step_list(const std::vector<std::string>& texts) {
  std::vector<std::string> numbers;
  bool settles = false;
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ',')) {
      if (lower(trim(item)) == "settle") {
        settles = true;
      } else {
        numbers.emplace_back(item);
      }
    }
  }
  std::vector<std::int64_t> steps =
      parse_numbers(numbers, 1, [](std::string_view text) { return parse_integer(text, 0, max_sweep_steps); });
  if (settles) steps.push_back(settle);
  return steps;
}

std::vector<Stage> parse_stages(const std::vector<std::string>& texts) {
  std::vector<Stage> stages;
  std::int64_t steps = 0;
  for (const std::string& text : texts) {
    steps += stages.emplace_back(parse_stage(text)).steps;
    if (steps > max_sweep_steps) refuse("a sweep's cave has at most {} steps", max_sweep_steps);
  }
  return stages;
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

}  // namespace doline
