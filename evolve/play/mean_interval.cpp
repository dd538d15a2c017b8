#include "evolve/play/mean_interval.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace doline {

std::array<double, 2> mean_interval(std::span<const std::int64_t> counts) {
  constexpr double z = 1.96;
  std::vector<double> weights(counts.begin(), counts.end());
  weights.front() += z * z / 2;
  weights.back() += z * z / 2;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto score = [&](std::size_t i) { return static_cast<double>(i) / static_cast<double>(weights.size() - 1); };

  double mean = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) mean += weights[i] / total * score(i);
  double variance = 0;
  for (std::size_t i = 0; i < weights.size(); ++i)
    variance += weights[i] / total * (score(i) - mean) * (score(i) - mean);
  const double error = z * std::sqrt(variance / total);
  return {std::max(0.0, mean - error), std::min(1.0, mean + error)};
}

}  // namespace doline
