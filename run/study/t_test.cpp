#include "run/study/t_test.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace doline {
namespace {

/// The chance that |t| exceeds tan(angle) times the root of its degrees of freedom, by the finite series in the cosine.
double chance_beyond(double angle, int freedom) {
  const bool odd = freedom % 2 == 1;
  const double cosine = std::cos(angle);
  double sum = 0;
  double term = odd ? cosine : 1;
  for (int power = odd ? 1 : 0; power <= freedom - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return std::max(0.0, 1 - (odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum));
}

}  // namespace

TestedMean test_mean(std::span<const double> samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  if (samples.size() < 2) return {mean, NAN, NAN};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double spread = std::sqrt(squares / count);
  const int freedom = static_cast<int>(samples.size()) - 1;
  double angle = 0;
  for (int bit = 2; bit < 50; ++bit) {
    const double further = angle + std::ldexp(std::numbers::pi, -bit);
    if (chance_beyond(further, freedom) > 0.05) angle = further;
  }
  return {mean, std::tan(angle) * spread, chance_beyond(std::atan2(std::abs(mean), spread), freedom)};
}

}  // namespace doline
