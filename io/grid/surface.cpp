#include "io/grid/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"

namespace doline {
namespace {

using Place = std::array<std::int64_t, 3>;

/// A rectangle across an axis, which faces up that axis or down it.
struct Facet {
  std::size_t axis;
  bool faces_up;
  Place corner;
  std::int64_t wide;  ///< Along the next axis.
  std::int64_t high;  ///< Along the one after that.

  [[nodiscard]] std::array<Place, 4> corners() const {
    std::array<Place, 4> all{corner, corner, corner, corner};
    for (const std::size_t i : {1U, 2U}) all[i][(axis + 1) % 3] += wide;
    for (const std::size_t i : {2U, 3U}) all[i][(axis + 2) % 3] += high;
    if (!faces_up) std::swap(all[1], all[3]);
    return all;
  }
};

/// Takes the largest rectangles of like entries that are not 0 out of a plane, row by row.
template <class Visit>
void take_rectangles(std::vector<std::int8_t>& plane, std::int64_t width, bool merges, Visit visit) {
  for (std::int64_t at = 0; at < std::ssize(plane); ++at) {
    const auto start = plane.begin() + at;
    const std::int8_t sign = *start;
    if (sign == 0) continue;
    std::int64_t wide = 1;
    std::int64_t high = 1;
    while (merges && at % width + wide < width && start[wide] == sign) ++wide;
    while (merges && at + high * width < std::ssize(plane) &&
           std::count(start + high * width, start + high * width + wide, sign) == wide)
      ++high;
    for (std::int64_t row = 0; row < high; ++row) std::fill_n(start + row * width, wide, 0);
    visit(at % width, at / width, wide, high, sign > 0);
  }
}

template <class Visit>
void for_each_facet(const BitGrid& grid, bool walled, bool merges, Visit visit) {
  const Place sides{grid.size().width, grid.size().height, grid.size().depth};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t across = (axis + 1) % 3;
    const std::size_t down = (axis + 2) % 3;
    const auto place_of = [&](std::int64_t layer, std::int64_t u, std::int64_t v) {
      Place place{};
      place[axis] = layer;
      place[across] = u;
      place[down] = v;
      return place;
    };
    std::vector<std::int8_t> before(static_cast<std::size_t>(sides[across] * sides[down]), walled ? 1 : 0);
    std::vector<std::int8_t> plane(before.size());
    for (std::int64_t layer = 0; layer <= sides[axis]; ++layer) {
      stop_if_interrupted();
      for (std::size_t at = 0; at < plane.size(); ++at) {
        const auto [x, y, z] = place_of(layer, static_cast<std::int64_t>(at) % sides[across],
                                        static_cast<std::int64_t>(at) / sides[across]);
        const std::int8_t wall = (layer < sides[axis] ? grid.wall({x, y, z}) : walled) ? 1 : 0;
        plane[at] = static_cast<std::int8_t>(std::exchange(before[at], wall) - wall);
      }
      take_rectangles(plane, sides[across], merges,
                      [&](std::int64_t u, std::int64_t v, std::int64_t wide, std::int64_t high, bool faces_up) {
                        visit(Facet{axis, faces_up, place_of(layer, u, v), wide, high});
                      });
    }
  }
}

Surface::Vector vector_of(Place place) {
  return {static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2])};
}

/// Before the faces, and all that comes with them, double in number.
void require_room_for_more(const Surface& surface) {
  constexpr double bytes_a_face = 400;
  if (surface.faces.size() == surface.faces.capacity())
    require_memory(bytes_a_face * static_cast<double>(surface.faces.size()), "the cave's mesh");
}

/// Moves each corner that share of the way to the mean of itself and those beside it, but not far from its home.
void relax(Surface& surface, const std::vector<Surface::Vector>& homes, float share) {
  constexpr float most_shift = 0.45F;  // Under half a cell, so that thin walls and gaps stay open.
  std::vector<Surface::Vector> sums(homes.size());
  std::vector<float> counts(homes.size());
  for (const auto& face : surface.faces) {
    for (std::size_t i = 0; i < 4; ++i) {
      counts[face[i]] += 3;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const std::size_t near : {i + 3, i, i + 1}) sums[face[i]][axis] += surface.corners[face[near % 4]][axis];
      }
    }
  }
  for (std::size_t i = 0; i < homes.size(); ++i) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      surface.corners[i][axis] = std::clamp(std::lerp(surface.corners[i][axis], sums[i][axis] / counts[i], share),
                                            homes[i][axis] - most_shift, homes[i][axis] + most_shift);
  }
}

/// Of each corner, from the areas of its faces.
void find_normals(Surface& surface) {
  surface.normals.assign(surface.corners.size(), {});
  for (const auto& face : surface.faces) {
    const auto diagonal = [&](std::size_t from, std::size_t axis) {
      return surface.corners[face[from + 2]][axis % 3] - surface.corners[face[from]][axis % 3];
    };
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float area = diagonal(0, axis + 1) * diagonal(1, axis + 2) - diagonal(0, axis + 2) * diagonal(1, axis + 1);
      for (const std::uint32_t corner : face) surface.normals[corner][axis] += area;
    }
  }
  for (auto& [x, y, z] : surface.normals) {
    // Where two walls touch at a point, the faces can cancel.
    if (x * x + y * y + z * z < 1e-12F) z = 1;
    const float length = std::sqrt(x * x + y * y + z * z);
    for (float* part : {&x, &y, &z}) *part /= length;
  }
}

}  // namespace

Surface blocky_surface(const BitGrid& grid, bool walled) {
  Surface surface;
  for_each_facet(grid, walled, true, [&](const Facet& facet) {
    require_room_for_more(surface);
    const auto first = static_cast<std::uint32_t>(surface.corners.size());
    surface.faces.push_back({first, first + 1, first + 2, first + 3});
    Surface::Vector normal{};
    normal[facet.axis] = facet.faces_up ? 1 : -1;
    for (const Place& corner : facet.corners()) {
      surface.corners.push_back(vector_of(corner));
      surface.normals.push_back(normal);
    }
  });
  return surface;
}

Surface smooth_surface(const BitGrid& grid, bool walled) {
  constexpr int rounds = 12;
  const Extent size = grid.size();
  const Extent points{size.width + 1, size.height + 1, size.depth + 1};
  require_memory(4 * static_cast<double>(points.cells()), "the cave's mesh");
  std::vector<std::uint32_t> numbers(static_cast<std::size_t>(points.cells()), UINT32_MAX);
  Surface surface;
  for_each_facet(grid, walled, false, [&](const Facet& facet) {
    require_room_for_more(surface);
    auto face = surface.faces.emplace_back().begin();
    for (const auto& [x, y, z] : facet.corners()) {
      std::uint32_t& number = numbers[static_cast<std::size_t>((z * points.height + y) * points.width + x)];
      if (number == UINT32_MAX) {
        number = static_cast<std::uint32_t>(surface.corners.size());
        surface.corners.push_back(vector_of({x, y, z}));
      }
      *face++ = number;
    }
  });
  const std::vector<Surface::Vector> homes = surface.corners;
  for (int round = 0; round < rounds; ++round) {
    stop_if_interrupted();
    // Taubin's method: the step back undoes the shrinking, but not the smoothing.
    relax(surface, homes, 1);
    relax(surface, homes, -1.0F);
  }
  find_normals(surface);
  return surface;
}

}  // namespace doline
