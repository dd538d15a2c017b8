// Grids on a device, and all that the kernels do with them.
#pragma once

#include <span>

#include "kernels/gpu/accelerator.hpp"
#include "kernels/grid/digest.hpp"
#include "kernels/grid/noise.hpp"
#include "kernels/rule.hpp"

namespace doline {

/// Throws InputError unless the device can step that lattice, as the CPU can any.
void require_steps_on(Device device, Lattice lattice);

/// One rule or several of one lattice, on a device.
struct DeviceRules {
  DeviceRules(Accelerator& device, std::span<const Rule> rules);

  DeviceBuffer codes;
  std::int64_t count;
  Lattice lattice;
};

/// Whether two buffers of one even size hold the same.
[[nodiscard]] bool same_bytes(const DeviceBuffer& a, const DeviceBuffer& b);

/// A stack of grids of one size. Most have only one.
class DeviceGrids {
 public:
  DeviceGrids() = default;

  /// Their cells are undefined.
  DeviceGrids(Accelerator& device, Extent size, std::int64_t count = 1);

  /// A copy of the grid.
  DeviceGrids(Accelerator& device, const BitGrid& grid);

  /// Of one grid.
  [[nodiscard]] static double bytes_for(Extent size);

  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] Extent size() const { return size_; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] Accelerator& device() const { return cells_.device(); }

  /// Fills an area of whole rows or slices of each grid with its own noise, whose top left is `from`. That lies at a
  /// multiple of 64 columns.
  void draw(std::span<const Noise> noises, Area area, Point from);

  /// One step, with a sparse limit as Stage has it. The result has `count` grids, a multiple of both these grids and
  /// the rules. It takes these grids over and over, and gives each rule an equal run of them.
  [[nodiscard]] DeviceGrids stepped_once(const DeviceRules& rules, std::int64_t count, int sparse, Edge edge) const;

  /// Whether each cell of another such stack is the same.
  [[nodiscard]] bool same_as(const DeviceGrids& other) const { return same_bytes(cells_, other.cells_); }

  /// Of each grid.
  [[nodiscard]] std::vector<std::int64_t> walls() const;

  /// Copies rows to a grid of the same width. They are counted through the whole stack.
  void read(std::int64_t first_row, std::int64_t rows, BitGrid& target, std::int64_t target_row) const;

  // The rest are for a single grid.

  /// Up to `Strips::most_steps` steps in one pass, by a program of `strip_program`.
  [[nodiscard]] DeviceGrids stepped_in_strips(const DeviceProgram& program, int steps, Edge edge) const;

  [[nodiscard]] DeviceGrids cropped(Area area) const;

  /// Makes wall, or floor, of each cell that is set in `pins`.
  void pin(const DeviceGrids& pins, bool as_wall);

  /// Of some rows, the first of which is row `top` of its cave.
  [[nodiscard]] Tally tally(std::int64_t first_row, std::int64_t rows, std::int64_t top) const;

 private:
  [[nodiscard]] std::int64_t row_words() const { return divide_up(size_.width, 64); }

  [[nodiscard]] std::int64_t row_of(Point cell) const { return cell.z * size_.height + cell.y; }

  /// In the kernels' words of 32 bits.
  [[nodiscard]] std::int64_t pitch() const { return 2 * row_words(); }
  [[nodiscard]] std::vector<Tally> tallies(std::int64_t first_row, std::int64_t rows, std::int64_t top,
                                           bool hashes) const;

  Extent size_;
  std::int64_t count_ = 0;
  DeviceBuffer cells_;
};

/// The noise whose top left is `from`, which may lie anywhere.
[[nodiscard]] DeviceGrids noise_on_device(Accelerator& device, Extent size, Point from, const Noise& noise);

/// The rows that each item of a single step takes: more share more of their sums, but the device must stay busy.
[[nodiscard]] std::int64_t rows_for_an_item(const Accelerator& device, std::int64_t columns_of_all,
                                            std::int64_t height);

}  // namespace doline
