#include "run/study/t_test.hpp"

#include <cmath>
#include <vector>

#include "tests/support/testing.hpp"

namespace doline {

TEST(Student, GivesThePublishedQuantiles) {
  for (const auto& [count, t] : {std::pair(2, 12.7062), {3, 4.3027}, {5, 2.7764}, {10, 2.2622}, {121, 1.9799}}) {
    std::vector<double> samples(static_cast<std::size_t>(count));
    samples[0] = count;  // The mean and its standard error are both 1.
    EXPECT_NEAR(test_mean(samples).error, t, 1e-4);
    for (double& sample : samples) sample += t - 1;
    EXPECT_NEAR(test_mean(samples).p, 0.05, 1e-4);
  }
}

TEST(Student, CopesWithoutSpread) {
  EXPECT_EQ(test_mean(std::vector(5, 0.0)).p, 1);
  EXPECT_NEAR(test_mean(std::vector(5, 3.0)).p, 0, 1e-12);
  EXPECT_TRUE(std::isnan(test_mean(std::vector(1, 3.0)).error));
}

}  // namespace doline
