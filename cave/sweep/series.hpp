// A mean against the fill, known at the swept fills and followed between them.
#pragma once

#include <vector>

#include "cave/sweep.hpp"

namespace doline {

inline constexpr double z_95 = 1.96;

/// Student's t for a 95% interval, to within 1%.
[[nodiscard]] double t_95(std::int64_t samples);

/// Two independent errors as one.
[[nodiscard]] double joined_errors(double a, double b);

struct Crossing {
  double fill = 0;
  double hidden = 0;  ///< How far off it may be for what happens between the two fills.
};

/// Between two fills it follows a monotone cubic.
struct Series {
  std::vector<double> fills{};
  std::vector<Mean> means{};

  [[nodiscard]] double at(std::size_t i) const { return means[i].value; }

  /// Where it has that level, between point i and the next, which lie on either side of it.
  [[nodiscard]] Crossing crossing(std::size_t i, double level) const;
};

}  // namespace doline
