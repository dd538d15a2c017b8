// The 95% interval of a mean score.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace doline {

/// `counts` tells how many samples had each of some evenly spaced scores, from 0 to 1.
///
/// This is the normal interval after adding about two samples at each end, which for wins and losses is that of Agresti
/// and Coull. Without them it would be too narrow for few samples, or when nearly all are alike.
[[nodiscard]] std::array<double, 2> mean_interval(std::span<const std::int64_t> counts);

}  // namespace doline
