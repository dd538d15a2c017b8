#include "cave/sweep/sweep_lists.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "cave/settings/lattice_settings.hpp"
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
      refuse("the ranges have over {} points in total; give fewer", 20 * max_list_length);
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
      item.find(':') == std::string_view::npos ? take(parse_extent(item, 3))
                                               : take_squares(parse_range(item, 0, parse_side));
  }
}

/// As "2:4,4:6".
bool is_range_of_rules(std::string_view item) {
  return item.find(':') != std::string_view::npos && split(item, ',').size() == 2;
}

Range count_range(std::string_view text, Lattice lattice) {
  return parse_range(text, 1, [&](std::string_view part) { return parse_integer(part, 0, lattice.neighbours()); });
}

/// Each rule once, in the order written.
class RuleList {
 public:
  explicit RuleList(Lattice lattice) : lattice_(lattice), seen_few_(lattice.neighbours() <= 8 ? most_rules : 0) {}

  void add(Rule rule) {
    if (rule.lattice != lattice_)
      refuse("{} is for {}, but the sweep has {}; run a separate sweep for each lattice", to_string(rule),
             to_string(rule.lattice), to_string(lattice_));
    if (!is_new(rule)) return;
    list.push_back(rule);
    if (list.size() > most_rules) refuse("there are over {} rules; give fewer", most_rules);
  }

  void add_text(std::string_view text) {
    for (const std::string_view item : split(text, ';')) {
      if (!is_range_of_rules(item)) {
        add(parse_rule(item, lattice_));
        continue;
      }
      const auto limits = split(item, ',');
      for (const std::int64_t d : count_range(limits[0], lattice_).points()) {
        for (const std::int64_t b : count_range(limits[1], lattice_).points())
          add(threshold_rule(static_cast<int>(d), static_cast<int>(b), lattice_));
      }
    }
  }

  std::vector<Rule> list;

 private:
  static constexpr std::size_t most_rules = 1 << 18;

  bool is_new(Rule rule) {
    if (seen_few_.empty()) return seen_.insert(packed_counts(rule)).second;
    auto seen = seen_few_[rule.birth << 9 | rule.survival];
    const bool before = seen;
    seen = true;
    return !before;
  }

  Lattice lattice_;
  std::vector<bool> seen_few_;  ///< With up to 8 neighbours, for each rule.
  std::set<std::array<std::uint32_t, 2>> seen_;
};

}  // namespace

std::array<std::uint32_t, 2> packed_counts(Rule rule) {
  const auto packed = [](CountRange range) { return range.least | std::uint32_t{range.most} << 16; };
  return rule.lattice.is_wide() ? std::array{packed(rule.wide_birth), packed(rule.wide_survival)}
                                : std::array{rule.birth, rule.survival};
}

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

std::vector<Stage> parse_stages(const std::vector<std::string>& texts, Lattice lattice) {
  std::vector<Stage> stages;
  std::int64_t steps = 0;
  for (const std::string& text : texts) {
    steps += stages.emplace_back(parse_stage(text, lattice)).steps;
    if (stages.size() > 256) refuse("a recipe has from 1 to 256 stages");
    if (steps > max_sweep_steps) refuse("a sweep's cave has at most {} steps", max_sweep_steps);
  }
  return stages;
}

std::vector<Extent> parse_sizes(const std::vector<std::string>& texts) {
  std::vector<Extent> sizes;
  std::set<std::array<std::int64_t, 3>> seen;
  const auto add = [&](Extent size) {
    check_extent(size);
    if (seen.insert({size.width, size.height, size.depth}).second) sizes.push_back(size);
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

std::vector<std::string> single_rules(const std::vector<std::string>& texts) {
  std::vector<std::string> rules;
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ';')) {
      if (!is_range_of_rules(item)) rules.emplace_back(item);
    }
  }
  return rules;
}

void check_rule_list(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    for (const std::string_view item : split(text, ';')) {
      if (!is_range_of_rules(item)) {
        std::ignore = parse_rule(item, parse_on_any_lattice(item).rule.lattice);
        continue;
      }
      for (const std::string_view range : split(item, ','))
        count_range(range, Lattice(Neighborhood::moore, max_radius));
    }
  }
}

void check_stage_list(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    const std::string_view rule = rule_in_stage(text);
    std::ignore = parse_stages({text}, rule == text ? Lattice() : parse_on_any_lattice(rule).rule.lattice);
  }
}

std::vector<Rule> parse_rules(const std::vector<std::string>& texts, const std::string& set, Lattice lattice) {
  const int neighbours = lattice.neighbours();
  RuleList rules(lattice);
  for (const std::string& text : texts) rules.add_text(text);
  if (set == "classic")
    rules.add_text(lattice.is_classic() ? "3,4; 2,4; 3,6; 5,6" : to_string(usual_recipe(lattice).stages[0].rule));
  if (set == "threshold") rules.add_text(fmt::format("0:{0},0:{0}", neighbours));
  if (set != "all") return std::move(rules.list);
  if (neighbours > 8) refuse("{} have too many rules to sweep them all; use `rules=threshold`", to_string(lattice));
  const std::uint32_t sets = 2U << neighbours;
  for (std::uint32_t number = 0; number < sets * sets; ++number) rules.add({number / sets, number % sets, lattice});
  return std::move(rules.list);
}

std::string parse_rule_set(std::string_view text) {
  const std::vector<std::string> sets{"classic", "threshold", "all"};
  return sets[parse_choice(text, sets)];
}

}  // namespace doline
