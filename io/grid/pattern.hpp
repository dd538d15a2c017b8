// What the readers of Golly's formats share. Each goes through its text twice: to measure the pattern, then to paint
// it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cave/step/endless.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

/// No coordinate in a file is further from 0, so that no sum of them overflows.
inline constexpr std::int64_t max_coordinate = std::int64_t{1} << 60;

/// Its coordinates are Golly's, in which a bounded grid of w by h has its top left at (-(w / 2), -(h / 2)).
struct Pattern {
  Rule rule = life;          ///< The formats' own default.
  bool has_history = false;  ///< Its rule is like LifeHistory, whose odd states are alive.
  Edge edge = Edge::open;
  std::optional<Extent> bounds{};
  bool bounded_by_doline = false;  ///< Its bounds are from a comment, and on hexagons a rectangle from (0, 0).
  bool centred = false;            ///< Its walls belong in the middle of its bounds.
  Area box{};                      ///< What the file shows, floor included.
  Area walls{};
  std::vector<std::string> doubts{};

  BitGrid* canvas = nullptr;  ///< Null while it is measured.
  Point corner{};             ///< Of the canvas.

  /// Takes a rule as Golly spells it, with any topology.
  void set_rule(std::string_view text);

  /// Whether a cell in that state is wall. It refuses a state that the rule lacks.
  [[nodiscard]] bool is_alive(int state);

  /// Golly's hexagons lie in a sheared grid, in which each row is half a cell further left than the one above.
  void add_walls(Point start, std::int64_t length);
};

/// Calls `visit(line, number)` for each line that is not blank, until that returns false. A refusal names the line.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  Lines lines(text);
  try {
    for (std::string_view line; lines.next(line) && visit(line, lines.number());) {
    }
  } catch (const InputError& error) {
    refuse("line {}: {}", lines.number(), error.marked());
  }
}

[[nodiscard]] bool is_rle_header(std::string_view line);

/// Whether it has nothing but whole numbers and blanks, if that.
[[nodiscard]] inline bool is_coordinates(std::string_view text) {
  return text.find_first_not_of("0123456789-+ \t") == std::string_view::npos;
}

void walk_rle(std::string_view text, Pattern& pattern);
void walk_mcell(std::string_view text, Pattern& pattern);
void walk_life_1(std::string_view text, Pattern& pattern);  ///< Life 1.05, Life 1.06 and Xlife.
void walk_plaintext(std::string_view text, Pattern& pattern);
void walk_macrocell(std::string_view text, Pattern& pattern);

}  // namespace doline
