// Random scans, and random changes to one. They know the geometry of a grid, and nothing of lines, points or winning.
#pragma once

#include <span>

#include "evolve/classic/scan.hpp"
#include "kernels/random/streams.hpp"

namespace doline {

/// The bits of a symmetry mirror x, mirror y, and swap the two. Number 0 changes nothing.
inline constexpr int scan_symmetries = 8;

/// Its guards are sorted, like those of every scan that these functions give, so that equal scans compare equal.
[[nodiscard]] Scan image_of(Scan scan, int symmetry);

/// Whether `later` can find no cell once `earlier` has found none.
[[nodiscard]] bool shadows(const Scan& earlier, const Scan& later);

/// A test of a cell that none of the others tests. It more often than not lies in the same direction as one of them.
[[nodiscard]] Guard random_guard(const Scan& others, Sight sight, Stream& random);

[[nodiscard]] Scan random_scan(Sight sight, Stream& random);

/// With another test in one of its guards, if it has any.
[[nodiscard]] Scan with_test_changed(Scan scan, Sight sight, Stream& random);

/// With a guard added, dropped, moved or given another test.
[[nodiscard]] Scan with_guard_changed(Scan scan, Sight sight, Stream& random);

/// Mirrored or turned, or with the two sides swapped, or with the cell that it places on and a tested one exchanged.
[[nodiscard]] Scan random_image(Scan scan, Sight sight, Stream& random);

}  // namespace doline
