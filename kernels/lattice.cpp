#include "kernels/lattice.hpp"

#include <cstdlib>

#include "kernels/base/refuse.hpp"

namespace doline {

std::vector<Point> Lattice::offsets(bool odd_row) const {
  std::vector<Point> all;
  const int depth = is_3d_ ? 1 : 0;
  for (int z = -depth; z <= depth; ++z) {
    for (int y = -radius_; y <= radius_; ++y) {
      for (int x = -radius_; x <= radius_; ++x) {
        const int distance = std::abs(x) + std::abs(y) + std::abs(z);
        const bool is_beyond = is_hex() ? y != 0 && x == (odd_row ? -1 : 1)
                                        : neighborhood_ == Neighborhood::von_neumann && distance > radius_;
        if (distance > 0 && !is_beyond) all.push_back({x, y, z});
      }
    }
  }
  return all;
}

void check(Lattice lattice) {
  if (lattice.radius() < 1 || lattice.radius() > max_radius) refuse("`radius` is from 1 to {}", max_radius);
  if (lattice.is_hex() && lattice.is_3d()) refuse("`neighborhood=hex` is flat; give a `size` with two dimensions");
  if (lattice.is_wide() && (lattice.is_hex() || lattice.is_3d()))
    refuse("a `radius` above 1 is only for flat grids of squares; leave it out");
}

std::string to_string(Neighborhood neighborhood) {
  return neighborhood == Neighborhood::moore ? "moore" : neighborhood == Neighborhood::hex ? "hex" : "von-neumann";
}

std::string to_string(Lattice lattice) {
  if (lattice.is_hex()) return "hexagons";
  return fmt::format("{} with {} neighbours", lattice.is_3d() ? "cubes" : "squares", lattice.neighbours());
}

}  // namespace doline
