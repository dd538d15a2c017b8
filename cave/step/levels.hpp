// A cave at every fill at once. Under a monotone rule more walls never lead to fewer, so after any number of steps each
// cell has one fill from which it is wall. Its level is the number of that fill in a rising list.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cave/recipe.hpp"
#include "cave/step/level_kernels.hpp"
#include "cave/step/monotone.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

/// How noise becomes levels.
class FillScale {
 public:
  /// A level is the 32-bit noise itself: the cell is wall at the fills above level / 2^32. This is for a torus only.
  FillScale() = default;

  /// A level is the top 12 bits of that, in two bytes.
  [[nodiscard]] static FillScale of_top_bits() {
    FillScale scale;
    scale.noise_bytes_ = 2;
    return scale;
  }

  /// A cell is wall at the fills whose numbers are its level or more. The fills rise.
  explicit FillScale(std::span<const double> fills);

  [[nodiscard]] static int bytes_for(std::int64_t fills) {
    return fills <= UINT8_MAX ? 1 : fills <= UINT16_MAX ? 2 : 4;
  }

  [[nodiscard]] int bytes() const { return limits_.empty() ? noise_bytes_ : bytes_for(never()); }

  /// The level of a cell that is floor at all the fills, which is also their number.
  [[nodiscard]] std::uint32_t never() const { return static_cast<std::uint32_t>(limits_.size() - 1); }

 private:
  friend class LevelField;

  int noise_bytes_ = 4;
  // As in LevelNoiseJob.
  std::vector<std::uint32_t> buckets_;
  std::vector<std::uint64_t> limits_;
};

/// The levels of a cave, or of some consecutive rows. Beside a cut, each step spoils one more row. On any but
/// the classic lattice it holds a whole cave, whose rows count through all slices.
class LevelField {
 public:
  /// For at most `rows` rows. The scale must outlive it.
  LevelField(Extent cave, Edge edge, std::int64_t rows, const FillScale& scale, Isa isa);

  /// The most memory that it takes.
  [[nodiscard]] static double bytes_for(Extent size, int level_bytes);

  /// Draws the seed's noise. On a torus the rows may begin above the cave and end below it.
  void draw(Seed seed, std::int64_t top, std::int64_t rows);

  /// Takes the levels of a whole cave, in reading order, in place of that.
  void assign(std::span<const std::uint16_t> levels);

  /// Lets `change` rewrite that noise, given a function from y to a row of levels of two bytes.
  template <class Change>
  void change_noise(Change change) {
    change([this](std::int64_t y) { return reinterpret_cast<std::uint16_t*>(origin(0) + y * stride_); });
    set_rim(0);
  }

  /// Goes back to that noise.
  void restart() { now_ = 0; }

  /// The stage is monotone and has a number of steps. Once the levels repeat, the rest take no time.
  void step(const Stage& stage);

  [[nodiscard]] Extent size() const { return {cave_.width, rows_}; }
  [[nodiscard]] const FillScale& scale() const { return scale_; }

  [[nodiscard]] std::uint32_t at(Point cell) const {
    const std::uint8_t* place = origin(now_) + cell.y * stride_ + cell.x * bytes_;
    if (bytes_ == 1) return *place;
    return bytes_ == 2 ? *reinterpret_cast<const std::uint16_t*>(place)
                       : *reinterpret_cast<const std::uint32_t*>(place);
  }

  /// The walls of some rows, of under 2^32 cells, at each fill of the scale.
  void count_walls(std::int64_t first_row, std::int64_t rows, std::span<std::int64_t> walls);

  /// In a grid of this size, sets the cells whose level is at least `least`, and clears the others.
  void mark_from(std::uint64_t least, BitGrid& marks) const;

  /// Writes a byte for each cell, with a bit for each neighbour, clockwise from the top. It is set if that has a lower
  /// level, or the same and comes first in reading order.
  void mark_earlier(std::uint8_t* bytes, std::int64_t stride) const { code_.compare(rows_of(now_), bytes, stride); }

 private:
  [[nodiscard]] std::uint8_t* origin(int buffer) const { return memory_ + buffer * buffer_bytes_ + 64 + stride_; }
  [[nodiscard]] LevelRows rows_of(int buffer) const { return {origin(buffer), stride_, cave_.width, rows_}; }
  template <class Level>
  void set_rim_of(std::uint8_t* first) const;
  void set_rim(int buffer) const;
  void pad(Lattice lattice);
  void step_on(Lattice lattice, Threshold rule, std::uint8_t* target);
  void step_once(Rule rule);
  [[nodiscard]] bool repeats_in_two_steps(Rule rule);

  Extent cave_;
  Edge edge_;
  const FillScale& scale_;
  Isa isa_;
  const LevelCode& code_;
  int bytes_;
  std::int64_t stride_;
  std::int64_t buffer_bytes_;
  BitGrid storage_;  ///< Only as aligned bytes: the noise, two buffers to step between, and one to compare with.
  std::uint8_t* memory_;
  std::int64_t rows_ = 0;
  int now_ = 0;
  std::vector<std::uint8_t> padded_;  ///< The levels with all that lies within a radius of them.
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> scratch_;
};

}  // namespace doline
