// Life-like rules: what becomes of a cell, given how many of its neighbours are wall.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/lattice.hpp"

namespace doline {

struct Rule {
  std::uint16_t birth = 0;     ///< Bit n: a floor with n wall neighbours becomes wall.
  std::uint16_t survival = 0;  ///< Bit n: a wall with n wall neighbours stays.
  Lattice lattice{};

  [[nodiscard]] constexpr bool next(bool wall, int neighbours) const {
    return (((wall ? survival : birth) >> neighbours) & 1) != 0;
  }
  friend constexpr bool operator==(Rule, Rule) = default;
};

/// The rule "D,B": a wall stays with at least D wall neighbours, and a floor becomes wall with more than B.
struct Threshold {
  int d = 0;
  int b = 0;
};

/// Both numbers lie in 0..8.
[[nodiscard]] constexpr Rule threshold_rule(int d, int b) {
  return {.birth = static_cast<std::uint16_t>((0x1ff << (b + 1)) & 0x1ff),
          .survival = static_cast<std::uint16_t>((0x1ff << d) & 0x1ff)};
}

inline constexpr Rule life{.birth = 0b1000, .survival = 0b1100};

/// The rule's D and B, if it is a threshold rule.
[[nodiscard]] std::optional<Threshold> as_threshold(Rule rule);

/// A rule as written, which in the form "(3,4,0.4)" includes a fill.
struct RuleAndFill {
  Rule rule;
  std::optional<double> fill{};
};

/// Reads "3,4", "(3,4)", "(3,4,0.4)", "B3/S23", "b3s23", "S23/B3", "23/3" or "life". Throws InputError.
[[nodiscard]] RuleAndFill parse_rule_and_fill(std::string_view text);

/// The same, but refuses a fill.
[[nodiscard]] Rule parse_rule(std::string_view text);

/// The B/S form.
[[nodiscard]] std::string to_string(Rule rule);

}  // namespace doline
