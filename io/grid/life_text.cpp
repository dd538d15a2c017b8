// Patterns that are drawn or listed cell by cell: Life 1.05, Life 1.06, Xlife, and plaintext (.cells).
#include <algorithm>

#include "io/grid/pattern.hpp"

namespace doline {
namespace {

Point parse_coordinates(std::string_view text) {
  text = trim(text);
  const std::size_t gap = text.find_first_of(" \t");
  if (gap == std::string_view::npos) refuse("{} is not a position; write X and Y", in_quotes(text));
  return {parse_integer(text.substr(0, gap), -max_coordinate, max_coordinate),
          parse_integer(text.substr(gap), -max_coordinate, max_coordinate)};
}

/// A count may stand before a cell, as in David Bell's dialect.
void add_drawn_row(std::string_view line, Point start, bool blanks_are_floor, Pattern& pattern) {
  std::int64_t width = 0;
  std::int64_t count = 0;
  for (; !line.empty(); line.remove_prefix(1)) {
    const char c = line[0];
    const bool blank = c == ' ' || c == '\t';
    if (blank && !blanks_are_floor) continue;
    if (c >= '0' && c <= '9' && (count > 0 || c != '0')) {
      count = 10 * count + (c - '0');
    } else {
      const bool wall = c == 'O' || c == 'o' || c == '*' || c == 'X' || c == 'x';
      if (!wall && !blank && c != '.')
        refuse("{} is not a cell; write O or * for wall and . for floor", in_quotes(first_character(line)));
      const std::int64_t length = std::max<std::int64_t>(std::exchange(count, 0), 1);
      if (wall) pattern.add_walls(start + Point{width, 0}, length);
      width += length;
    }
    if (std::max(count, width) > max_side) refuse("a row is longer than any grid");
  }
  if (count > 0) refuse("the row ends in a number; write O or * for wall and . for floor");
  pattern.box = enclosing(pattern.box, {start, {width, 1}});
}

}  // namespace

/// Xlife's lists of cells begin with #A, or with #R and any offset. In Life 1.05, #R has the rule.
void walk_life_1(std::string_view text, Pattern& pattern) {
  Point next;    // Where the next drawn row begins.
  Point offset;  // Of listed cells.
  for_each_line(text, [&](std::string_view line, std::int64_t /*number*/) {
    if (line.starts_with('#')) {
      const std::string key = lower(line.substr(0, 2));
      const std::string_view value = trim(line.substr(key.size()));
      const auto point = [&] { return value.empty() ? Point() : parse_coordinates(value); };
      if (key == "#p") next = point();
      if (key == "#a" && value.empty()) offset = {};
      if (key == "#r" && is_coordinates(value)) offset = point();
      if ((key == "#r" && !is_coordinates(value)) || line.starts_with("#U ")) pattern.set_rule(value);
      if (line.starts_with("#I ")) refuse("#I includes another pattern; in Xlife, save the whole as one file");
    } else if (is_coordinates(line)) {
      pattern.add_walls(offset + parse_coordinates(line), 1);
    } else {
      add_drawn_row(line, next, false, pattern);
      ++next.y;
    }
    return true;
  });
}

/// A blank line is a row of floor. So is a space a cell of floor, in a drawing without dots.
void walk_plaintext(std::string_view text, Pattern& pattern) {
  const auto is_comment = [](std::string_view line) { return line.starts_with('!') || line.starts_with('#'); };
  bool has_dots = false;
  for_each_line(text, [&](std::string_view line, std::int64_t /*number*/) {
    has_dots = !is_comment(line) && line.find('.') != std::string_view::npos;
    return !has_dots;
  });
  std::int64_t comments = 0;
  for_each_line(text, [&](std::string_view line, std::int64_t number) {
    if (is_comment(line)) {
      ++comments;
      return true;
    }
    const char* start = line.data();
    while (start != text.data() && start[-1] == ' ') --start;
    add_drawn_row({start, line.data() + line.size()}, {0, number - 1 - comments}, !has_dots, pattern);
    return true;
  });
}

}  // namespace doline
