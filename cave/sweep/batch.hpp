// Small caves, eight at a time, stepped under many rules from the same noise.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cave/recipe.hpp"
#include "cave/sweep/batch_kernels.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {

class CaveBatch {
 public:
  /// Beyond this the batch leaves the L2 cache, and tiles are faster.
  [[nodiscard]] static bool suits(Extent size) { return divide_up(size.width, 64) * size.height <= 4096; }

  CaveBatch(Extent size, Edge edge, Isa isa);

  /// Draws the noise of up to `lanes` caves. If they leave half the lanes free, each is cut into strips to use them.
  void fill(std::span<const Noise> noises);

  /// Goes back to that noise.
  void restart() { result_ = memory_.row(0); }

  /// The stage has no sparse limit, and its steps fit an int.
  void step(const Stage& stage);

  /// These two are for after `step`.
  [[nodiscard]] const std::array<std::int64_t, lanes>& walls() const { return walls_; }
  [[nodiscard]] BitGrid cave(int number) const;

 private:
  [[nodiscard]] std::uint64_t* word(int buffer, std::int64_t column, std::int64_t y) {
    return memory_.row(buffer) + offset(column, y);
  }
  [[nodiscard]] std::int64_t offset(std::int64_t column, std::int64_t y) const {
    return lanes * (column * (size_.height / strips_ + 2) + y + 1);
  }
  [[nodiscard]] std::uint64_t cells_of(std::int64_t column) const;
  void set_rim();

  Extent size_;
  std::int64_t columns_;
  int strips_ = 1;
  Edge edge_;
  Isa isa_;
  BitGrid memory_;                    ///< Only as aligned words: a row for the noise, and two to step between.
  std::vector<std::uint64_t> whole_;  ///< A column of noise, before it is cut into strips.
  const std::uint64_t* result_ = nullptr;
  std::array<std::int64_t, lanes> walls_{};
};

}  // namespace doline
