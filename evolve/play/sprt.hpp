// A sequential test between two Elo differences: the generalised SPRT, on the five scores that a pair of games can
// have.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace doline {

/// Each wrong decision has a chance of at most about 5%. The differences are in ordinary, logistic Elo.
struct Sprt {
  enum class Decision { none, lower, upper };
  using Pairs = std::array<std::int64_t, 5>;  ///< As in `MatchResult`.

  /// ln(0.95 / 0.05)
  static constexpr double bound = 2.9444389791664403;

  double lower_elo = 0;
  double upper_elo = 0;

  /// Of the likeliest distribution of pairs that has the upper difference, to that which has the lower.
  [[nodiscard]] double log_likelihood_ratio(const Pairs& pairs) const;

  [[nodiscard]] Decision decision(const Pairs& pairs) const;
};

/// "undecided", "H0" or "H1".
[[nodiscard]] std::string to_string(Sprt::Decision decision);

}  // namespace doline
