#include "evolve/classic/scan_edits.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace doline {
namespace {

constexpr int off_the_board = -1;
constexpr int empty_cell = 0;
constexpr int own_mark = 1;
constexpr int other_mark = 2;
constexpr int rock_cell = 3;

constexpr double diagonal_share = 0.2;   ///< Of new directions.
constexpr double aligned_share = 0.7;    ///< Of new guards, those that take the direction of another.
constexpr double unguarded_share = 0.1;  ///< Of new scans.
constexpr double added_share = 0.4;      ///< Of changes to a scan's guards.

Scan sorted(Scan scan) {
  std::ranges::sort(scan);
  return scan;
}

bool tests_cell(const Scan& scan, int dx, int dy) {
  return std::ranges::any_of(scan, [&](const Guard& guard) { return guard.dx == dx && guard.dy == dy; });
}

/// Mostly for a mark, and then mostly that it is there.
void draw_test(Guard& guard, Sight sight, Stream& random) {
  const int lot = random.below(32);
  guard.value = lot < 10   ? own_mark
                : lot < 20 ? other_mark
                : lot < 27 ? empty_cell
                : lot < 31 ? off_the_board
                           : rock_cell;
  if (sight == Sight::taken) guard.value = std::min(guard.value, own_mark);
  guard.equal = random.chance(guard.value == own_mark || guard.value == other_mark ? 0.75 : 0.5);
}

/// One step along an axis, or less often along a diagonal.
std::pair<int, int> random_direction(Stream& random) {
  const int sign = random.chance(0.5) ? 1 : -1;
  if (random.chance(diagonal_share)) return {1, sign};
  return sign > 0 ? std::pair(1, 0) : std::pair(0, 1);
}

Scan with_sides_swapped(Scan scan) {
  for (Guard& guard : scan) {
    if (guard.value == own_mark || guard.value == other_mark) guard.value = own_mark + other_mark - guard.value;
  }
  return scan;
}

/// The cell that the guard tests becomes the one to place on, and the one that was gets its test.
Scan centred_on(Scan scan, const Guard centre) {
  for (Guard& guard : scan) {
    if (guard == centre) guard.dx = guard.dy = 0;
    guard.dx -= centre.dx;
    guard.dy -= centre.dy;
  }
  std::erase_if(scan, [](const Guard& guard) { return std::max(std::abs(guard.dx), std::abs(guard.dy)) > max_offset; });
  return scan;
}

}  // namespace

Scan image_of(Scan scan, int symmetry) {
  for (Guard& guard : scan) {
    if ((symmetry & 1) != 0) guard.dx = -guard.dx;
    if ((symmetry & 2) != 0) guard.dy = -guard.dy;
    if ((symmetry & 4) != 0) std::swap(guard.dx, guard.dy);
  }
  return sorted(std::move(scan));
}

bool shadows(const Scan& earlier, const Scan& later) {
  return std::ranges::all_of(earlier, [&](const Guard& needed) {
    return std::ranges::any_of(later, [&](const Guard& known) {
      const bool implies = known == needed || (known.equal && !needed.equal && known.value != needed.value);
      return known.dx == needed.dx && known.dy == needed.dy && implies;
    });
  });
}

Guard random_guard(const Scan& others, Sight sight, Stream& random) {
  Guard guard;
  do {
    auto [dx, dy] = random_direction(random);
    if (!others.empty() && random.chance(aligned_share)) {
      const Guard& other = others[random.below(others.size())];
      const int steps = std::gcd(other.dx, other.dy);
      dx = other.dx / steps;
      dy = other.dy / steps;
    }
    // Each further step is half as likely.
    int steps = 1;
    while (steps < max_offset / std::max(std::abs(dx), std::abs(dy)) && random.chance(0.5)) ++steps;
    if (random.chance(0.5)) steps = -steps;
    guard = {dx * steps, dy * steps};
  } while (tests_cell(others, guard.dx, guard.dy));
  draw_test(guard, sight, random);
  return guard;
}

Scan random_scan(Sight sight, Stream& random) {
  Scan scan;
  for (int guards = random.chance(unguarded_share) ? 0 : random.between(1, 3); guards > 0; --guards)
    scan.push_back(random_guard(scan, sight, random));
  return sorted(std::move(scan));
}

Scan with_test_changed(Scan scan, Sight sight, Stream& random) {
  if (!scan.empty()) draw_test(scan[random.below(scan.size())], sight, random);
  return scan;
}

Scan with_guard_changed(Scan scan, Sight sight, Stream& random) {
  if (scan.empty() || (scan.size() < max_guards && random.chance(added_share))) {
    scan.push_back(random_guard(scan, sight, random));
    return sorted(std::move(scan));
  }
  const int choice = random.below(3);
  if (choice == 0) return with_test_changed(std::move(scan), sight, random);
  const auto chosen = scan.begin() + random.below(std::ssize(scan));
  if (choice == 1) {
    scan.erase(chosen);
  } else {
    const Guard moved = random_guard(scan, sight, random);
    *chosen = {moved.dx, moved.dy, chosen->value, chosen->equal};
  }
  return sorted(std::move(scan));
}

Scan random_image(Scan scan, Sight sight, Stream& random) {
  const int choice = random.below(3);
  if (choice == 0 && sight == Sight::owner) return sorted(with_sides_swapped(std::move(scan)));
  if (choice == 1 && !scan.empty()) return sorted(centred_on(scan, scan[random.below(scan.size())]));
  return image_of(std::move(scan), random.between(1, scan_symmetries - 1));
}

}  // namespace doline
