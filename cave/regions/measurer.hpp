// The measures of a cave, taken band by band so that it need not be held whole.
#pragma once

#include <optional>

#include "cave/regions/regions.hpp"
#include "kernels/lattice.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key connectivity{"connectivity"};
}  // namespace key

/// Throws InputError unless it is 4, 8 or 6 for a flat grid, or 6 or 26 in three dimensions, where 4 and 8 stand for
/// those. 6 makes a flat grid hexagons, of which a torus has an even height.
void check_connectivity(int connectivity, Extent size, bool wrap);

/// The connectivity if it suits the lattice, and otherwise the lattice's usual one; but if it was `given`, it throws
/// InputError.
[[nodiscard]] int connectivity_on(Lattice lattice, int connectivity, bool given);

[[nodiscard]] Setting connectivity_setting(int& connectivity);

/// As `doline cave --measure` reports them.
[[nodiscard]] Record record_of(const Measures& measures);

/// Throws InputError if a cave is too large to be measured, or to be measured in this much memory.
void require_measurable(Extent size, int connectivity);

/// On hexagons and in three dimensions, it does hold the cave.
class Measurer {
 public:
  /// Throws InputError if the cave is too large.
  Measurer(Extent size, bool wrap, int connectivity, Isa isa);

  /// From the top down.
  void add(const Band& band);
  [[nodiscard]] Measures finish();

 private:
  std::int64_t width_;
  BitGrid whole_;
  std::function<Measures(const BitGrid&)> measure_whole_;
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
