// Life-like rules: what becomes of a cell, given how many of its neighbours are wall.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kernels/lattice.hpp"

namespace doline {

/// Numbers of neighbours, with both ends. By default it is empty.
struct CountRange {
  std::uint16_t least = 1;
  std::uint16_t most = 0;

  [[nodiscard]] constexpr bool contains(int count) const { return count >= least && count <= most; }
  friend constexpr bool operator==(CountRange, CountRange) = default;
};

struct Rule {
  std::uint32_t birth = 0;     ///< Bit n: a floor with n wall neighbours becomes wall.
  std::uint32_t survival = 0;  ///< Bit n: a wall with n wall neighbours stays.
  Lattice lattice{};
  /// With a radius above 1, these two hold in place of the bits.
  CountRange wide_birth{};
  CountRange wide_survival{};

  [[nodiscard]] constexpr bool next(bool wall, int neighbours) const {
    if (lattice.is_wide()) return (wall ? wide_survival : wide_birth).contains(neighbours);
    return (((wall ? survival : birth) >> neighbours) & 1) != 0;
  }
  friend constexpr bool operator==(Rule, Rule) = default;
};

/// The rule "D,B": a wall stays with at least D wall neighbours, and a floor becomes wall with more than B.
struct Threshold {
  int d = 0;
  int b = 0;
};

/// Both numbers lie from 0 to the lattice's neighbours.
[[nodiscard]] constexpr Rule threshold_rule(int d, int b, Lattice lattice = {}) {
  const int most = lattice.neighbours();
  if (!lattice.is_wide()) {
    const std::uint32_t all = (2U << most) - 1;
    return {(all << (b + 1)) & all, (all << d) & all, lattice};
  }
  const auto from = [&](int least) {
    return least > most ? CountRange()
                        : CountRange{static_cast<std::uint16_t>(least), static_cast<std::uint16_t>(most)};
  };
  return {0, 0, lattice, from(b + 1), from(d)};
}

inline constexpr Rule life{.birth = 0b1000, .survival = 0b1100};

/// The rule's D and B, if it is a threshold rule.
[[nodiscard]] std::optional<Threshold> as_threshold(Rule rule);

/// A rule as written, which in the form "(3,4,0.4)" includes a fill.
struct RuleAndFill {
  Rule rule;
  std::optional<double> fill{};
  bool names_lattice = false;  ///< Its notation tells its lattice.
};

/// Reads "3,4", "(3,4)", "(3,4,0.4)", "B3/S23", "b3s23", "S23/B3" and "23/3" as rules on that lattice. These bring
/// their own: "life", "B245/S3H", "B13/S012V", Golly's "R4,C0,M1,S41..81,B41..81,NM" and "3D13..26/14..26", and
/// "13-26/13-14,17-19/2/M". Throws InputError.
[[nodiscard]] RuleAndFill parse_rule_and_fill(std::string_view text, Lattice lattice = {});

/// The same, but refuses a fill.
[[nodiscard]] Rule parse_rule(std::string_view text, Lattice lattice = {});

/// In Golly's notation for its lattice.
[[nodiscard]] std::string to_string(Rule rule);

}  // namespace doline
