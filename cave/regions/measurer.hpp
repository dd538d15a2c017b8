// The measures of a cave, taken band by band so that it need not be held whole.
#pragma once

#include <optional>

#include "cave/regions/regions.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key connectivity{"connectivity"};
}  // namespace key

/// Throws InputError unless it is 4 or 8.
void check_connectivity(int connectivity);

/// Floor is 4-connected and wall 8-connected, or with 8 the other way round.
[[nodiscard]] Setting connectivity_setting(int& connectivity);

/// As `doline cave --measure` reports them.
[[nodiscard]] Record record_of(const Measures& measures);

/// Throws InputError if a cave is too wide to be measured, or to be measured in this much memory.
void require_measurable(std::int64_t width);

class Measurer {
 public:
  /// Throws InputError if the cave is too wide.
  Measurer(std::int64_t width, bool wrap, int connectivity, Isa isa);

  /// From the top down.
  void add(const Band& band);
  [[nodiscard]] Measures finish();

 private:
  std::int64_t width_;
  bool diagonal_walls_;
  const RegionKernels& kernels_;
  Strip floor_;
  // Only on a torus.
  std::optional<Strip> wall_;
  std::optional<Strip> unwrapped_floor_;

  std::vector<std::uint64_t> first_row_;
  std::vector<std::uint64_t> last_row_;
  std::int64_t perimeter_ = 0;
  /// Euler's number of the walls: their islands less the regions that they enclose. So the walls need no labelling.
  std::int64_t euler_ = 0;
};

}  // namespace doline
