#include "cave/sweep/sweep_lists.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "kernels/base/refuse.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

constexpr std::int64_t max_list_length = 100'001;

/// Fills are whole billionths, so that a range's points are the decimals that they look like.
constexpr double billion = 1e9;

std::int64_t parse_billionths(std::string_view text) { return std::llround(parse_share(text) * billion); }

/// FROM:TO:STEP with both ends, or one number.
struct Range {
  std::int64_t from;
  std::int64_t to;
  std::int64_t step;

  [[nodiscard]] std::int64_t count() const { return divide_up(to - from, step) + 1; }
  [[nodiscard]] std::vector<std::int64_t> points() const {
    std::vector<std::int64_t> values;
    for (std::int64_t value = from; value < to; value += step) values.push_back(value);
    values.push_back(to);
    return values;
  }
};

/// `unit` is the step if none is written, or 0 if one must be.
template <class Parse>
Range parse_range(std::string_view text, std::int64_t unit, Parse parse) {
  const auto parts = split(text, ':');
  if (parts.size() == 1) return {parse(text), parse(text), 1};
  if (parts.size() > 3 || (parts.size() == 2 && unit == 0))
    refuse("{} is not a range; write FROM:TO:STEP", in_quotes(text));
  const Range range{parse(parts[0]), parse(parts[1]), parts.size() == 3 ? parse(parts[2]) : unit};
  if (range.step == 0) refuse("{} has a step of 0; give a larger one", in_quotes(text));
  if (range.to < range.from) refuse("{} is reversed; write the lower end first", in_quotes(text));
  if ((range.to - range.from) / range.step >= max_list_length)
    refuse("{} has over {} points; give a larger step", in_quotes(text), max_list_length);
  return range;
}

/// Each range once, in the order written. Ranges may overlap, but not so much that going through them takes long.
class Ranges {
 public:
  void add(Range range) {
    if (!seen_.insert({range.from, range.to, range.step}).second) return;
    list_.push_back(range);
    points_ += range.count();
    if (points_ > 20 * max_list_length)
      refuse("the ranges have over {} points in all; give fewer", 20 * max_list_length);
  }

  [[nodiscard]] std::vector<std::int64_t> sorted_points() const {
    std::vector<std::int64_t> values;
    for (const Range& range : list_) std::ranges::copy(range.points(), std::back_inserter(values));
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    if (std::ssize(values) > max_list_length) refuse("there are over {} points; give fewer", max_list_length);
    return values;
  }

  [[nodiscard]] std::size_t size() const { return list_.size(); }

 private:
  std::set<std::array<std::int64_t, 3>> seen_;
  std::vector<Range> list_;
  std::int64_t points_ = 0;
};

Ranges fill_ranges(const std::vector<std::string>& texts) {
  Ranges ranges;
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ',')) ranges.add(parse_range(item, 0, parse_billionths));
  }
  return ranges;
}

Ranges step_ranges(const std::vector<std::string>& texts, bool& settles) {
  Ranges ranges;
  const auto parse_count = [](std::string_view part) { return parse_integer(part, 0, max_sweep_steps); };
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ',')) {
      if (lower(item) == "settle") {
        settles = true;
      } else {
        ranges.add(parse_range(item, 1, parse_count));
      }
    }
  }
  return ranges;
}

/// Calls `take(size)` for each size that is written alone, and `take_squares(sides)` for each range.
template <class Take, class TakeSquares>
void for_each_size(const std::vector<std::string>& texts, Take take, TakeSquares take_squares) {
  const auto parse_side = [](std::string_view part) { return parse_integer(part, 0, max_side); };
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ','))
      item.find(':') == std::string_view::npos ? take(parse_extent(item))
                                               : take_squares(parse_range(item, 0, parse_side));
  }
}

}  // namespace

double rounded_fill(double fill) { return std::round(fill * billion) / billion; }

std::vector<double> parse_fills(const std::vector<std::string>& texts) {
  std::vector<double> fills;
  for (const std::int64_t whole : fill_ranges(texts).sorted_points())
    fills.push_back(static_cast<double>(whole) / billion);
  return fills;
}

std::vector<std::int64_t> parse_step_list(const std::vector<std::string>& texts) {
  bool settles = false;
  std::vector<std::int64_t> steps = step_ranges(texts, settles).sorted_points();
  if (settles) steps.push_back(settle);
  return steps;
}

std::vector<Stage> parse_stages(const std::vector<std::string>& texts) {
  std::vector<Stage> stages;
  std::int64_t steps = 0;
  for (const std::string& text : texts) {
    steps += stages.emplace_back(parse_stage(text)).steps;
    if (stages.size() > 256) refuse("a recipe has from 1 to 256 stages");
    if (steps > max_sweep_steps) refuse("a sweep's cave has at most {} steps", max_sweep_steps);
  }
  return stages;
}

std::vector<Extent> parse_sizes(const std::vector<std::string>& texts) {
  std::vector<Extent> sizes;
  std::set<std::pair<std::int64_t, std::int64_t>> seen;
  const auto add = [&](Extent size) {
    check_extent(size);
    if (seen.emplace(size.width, size.height).second) sizes.push_back(size);
    if (sizes.size() > 1000) refuse("there are over 1000 sizes; give fewer");
  };
  Ranges ranges;
  for_each_size(texts, add, [&](Range sides) {
    const std::size_t before = ranges.size();
    ranges.add(sides);
    if (ranges.size() == before) return;
    for (const std::int64_t side : sides.points()) add({side, side});
  });
  return sizes;
}

void check_fill_list(const std::vector<std::string>& texts) { fill_ranges(texts); }

void check_step_list(const std::vector<std::string>& texts) {
  bool settles = false;
  step_ranges(texts, settles);
}

void check_size_list(const std::vector<std::string>& texts) {
  for_each_size(texts, check_extent, [](Range sides) { check_extent({sides.from, sides.to}); });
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
        return parse_range(range, 1, [](std::string_view part) { return parse_integer(part, 0, 8); }).points();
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
