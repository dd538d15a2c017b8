#include "evolve/play/sprt.hpp"

#include <cmath>
#include <numbers>

namespace doline {
namespace {

// Where a match ends is part of its result, so these two are series, and not libm's functions.

double portable_log(double number) {
  int exponent = 0;
  const double fraction = std::frexp(number, &exponent);
  const double ratio = (fraction - 1) / (fraction + 1);
  double sum = 0;
  for (int power = 33; power > 0; power -= 2) sum = sum * ratio * ratio + 1.0 / power;
  return 2 * ratio * sum + exponent * std::numbers::ln2;
}

double expected_score(double elo) {
  const double exponent = std::abs(elo) * std::numbers::ln10 / 400;
  double odds = 1;
  for (int term = 40; term > 0; --term) odds = 1 + odds * exponent / term;
  return elo >= 0 ? odds / (1 + odds) : 1 / (1 + odds);
}

/// Among distributions with that mean, the likeliest gives a pair's score x the share `seen / (1 + tilt (x - mean))`.
/// This is its log-likelihood, less that of the shares that were seen.
double best_log_likelihood(const Sprt::Pairs& pairs, double mean) {
  const auto sum_over_pairs = [&](auto term) {
    double sum = 0;
    for (std::size_t halves = 0; halves < pairs.size(); ++halves) {
      if (pairs[halves] > 0) sum += static_cast<double>(pairs[halves]) * term(static_cast<double>(halves) / 4 - mean);
    }
    return sum;
  };
  // At either limit, a score of 1 or 0 that was never seen takes the share that is left.
  double low = -1 / (1 - mean);
  double high = 1 / mean;
  for (int round = 0; round < 40; ++round) {
    const double tilt = (low + high) / 2;
    (sum_over_pairs([&](double gap) { return gap / (1 + tilt * gap); }) > 0 ? low : high) = tilt;
  }
  return -sum_over_pairs([&](double gap) { return portable_log(1 + (low + high) / 2 * gap); });
}

}  // namespace

double Sprt::log_likelihood_ratio(const Pairs& pairs) const {
  return best_log_likelihood(pairs, expected_score(upper_elo)) - best_log_likelihood(pairs, expected_score(lower_elo));
}

Sprt::Decision Sprt::decision(const Pairs& pairs) const {
  const double ratio = log_likelihood_ratio(pairs);
  return ratio >= bound ? Decision::upper : ratio <= -bound ? Decision::lower : Decision::none;
}

std::string to_string(Sprt::Decision decision) {
  return std::array{"undecided", "H0", "H1"}.at(static_cast<std::size_t>(decision));
}

}  // namespace doline
