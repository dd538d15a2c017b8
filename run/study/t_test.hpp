// Student's t test of whether the mean of a few samples is 0.
#pragma once

#include <span>

namespace doline {

struct TestedMean {
  double mean;
  double error;  ///< Half the width of its 95% interval.
  double p;      ///< The chance of a mean as far from 0, on either side, if the true one is 0.
};

/// Of one sample alone, the error and p are NaN.
[[nodiscard]] TestedMean test_mean(std::span<const double> samples);

}  // namespace doline
