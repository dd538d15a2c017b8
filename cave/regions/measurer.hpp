// The measures of a cave, taken band by band so that it need not be held whole.
#pragma once

#include <optional>

#include "cave/regions/regions.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline {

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
  [[nodiscard]] std::int64_t differences(const std::uint64_t* a, const std::uint64_t* b,
                                         std::vector<std::uint64_t>& scratch) const;

  std::int64_t width_;
  bool wrap_;
  const GridKernels& kernels_;
  Strip floor_;
  Strip wall_;
  std::optional<Strip> unwrapped_floor_;
  std::vector<std::uint64_t> first_row_;
  std::vector<std::uint64_t> last_row_;
  std::int64_t perimeter_ = 0;
};

}  // namespace doline
