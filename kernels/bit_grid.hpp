// A grid of walls and floors, one bit a cell.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>

#include "kernels/geometry.hpp"

namespace doline {

/// Cell x of a row is bit x % 64 of its word x / 64; 1 is wall. Bits past the width are 0.
///
/// In three dimensions the slices lie one below another, and rows are counted through them all. So a cell may be named
/// as (x, y, z), or by such a row with z = 0.
class BitGrid {
 public:
  /// Kernels may read this many bytes before and after any row.
  static constexpr std::int64_t guard_bytes = 128;

  BitGrid() = default;

  /// All floor. Throws InputError if the size is out of range or does not fit in memory.
  explicit BitGrid(Extent size);

  BitGrid(const BitGrid& other);
  BitGrid(BitGrid&& other) noexcept { swap(other); }
  BitGrid& operator=(BitGrid other) noexcept {
    swap(other);
    return *this;
  }
  ~BitGrid() = default;
  void swap(BitGrid& other) noexcept;

  /// The memory that a grid of this size takes.
  [[nodiscard]] static double bytes_for(Extent size);

  [[nodiscard]] Extent size() const { return size_; }
  [[nodiscard]] std::int64_t width() const { return size_.width; }

  /// The rows of all slices.
  [[nodiscard]] std::int64_t height() const { return size_.rows(); }
  [[nodiscard]] std::int64_t row_of(Point cell) const { return cell.z * size_.height + cell.y; }
  [[nodiscard]] bool empty() const { return size_.width == 0; }

  /// Words that hold a row's cells, and words from one row to the next.
  [[nodiscard]] std::int64_t row_words() const { return divide_up(size_.width, 64); }
  [[nodiscard]] std::int64_t stride() const { return stride_; }

  [[nodiscard]] std::uint64_t* row(std::int64_t y) { return words_ + y * stride_; }
  [[nodiscard]] const std::uint64_t* row(std::int64_t y) const { return words_ + y * stride_; }

  /// A row as bytes: cell x is bit x % 8 of byte x / 8.
  [[nodiscard]] std::uint8_t* bytes(std::int64_t y) { return reinterpret_cast<std::uint8_t*>(row(y)); }
  [[nodiscard]] const std::uint8_t* bytes(std::int64_t y) const {
    return reinterpret_cast<const std::uint8_t*>(row(y));
  }

  /// The cell must lie in the grid.
  [[nodiscard]] bool wall(Point cell) const { return ((row(row_of(cell))[cell.x >> 6] >> (cell.x & 63)) & 1) != 0; }
  void set(Point cell, bool wall) {
    std::uint64_t& word = row(row_of(cell))[cell.x >> 6];
    const std::uint64_t bit = std::uint64_t{1} << (cell.x & 63);
    word = wall ? word | bit : word & ~bit;
  }

  /// Sets every cell of an area that lies in the grid.
  void paint(Area area, bool wall);

  /// Copies an area of another grid so that its corner lands on `to`. It must lie within both grids.
  void paste(const BitGrid& source, Area area, Point to);

  [[nodiscard]] BitGrid cropped(Area area) const;

  /// Swaps wall and floor.
  void invert();

  /// Clears the bits past the width, after row y was written in whole bytes or words.
  void trim_row(std::int64_t y) { row(y)[row_words() - 1] &= ~std::uint64_t{0} >> (-size_.width & 63); }

  friend bool operator==(const BitGrid& a, const BitGrid& b);

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  Extent size_;
  std::int64_t stride_ = 0;
  std::unique_ptr<void, Free> memory_;
  std::uint64_t* words_ = nullptr;
};

/// Copies `count` bits between rows that do not overlap. It may read one word past the last bit.
void copy_bits(const std::uint64_t* source, std::int64_t from, std::uint64_t* target, std::int64_t to,
               std::int64_t count);

/// Consecutive rows of a cave, lent for the length of a call: rows 0..rows of `grid` are its rows from `top` on.
struct Band {
  const BitGrid& grid;
  std::int64_t top = 0;
  std::int64_t rows = 0;
};

}  // namespace doline
