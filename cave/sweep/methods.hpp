// The ways of making a sweep's rows, and what each costs. All give the same rows.
#pragma once

#include "cave/sweep/sweep_plan.hpp"

namespace doline {

enum class Method {
  levels,         ///< A band of one sample at all the fills, under several monotone rules.
  batch,          ///< Eight small caves, under several rules.
  held,           ///< One cave, which goes on from each number of steps to the next.
  single,         ///< One cave from its noise, streamed if it can be.
  critical,       ///< Some samples' critical rows.
  device_bits,    ///< A stack of caves on a device, under several rules.
  device_levels,  ///< The same of some samples at all the fills, under monotone rules.
};

[[nodiscard]] inline bool is_on_device(Method method) {
  return method == Method::device_bits || method == Method::device_levels;
}

/// Of one task, or of one layer of a device's stack, in nanoseconds of a core with wide vectors. They rest on the plan
/// alone, so all ranks agree on them.
struct TaskCosts {
  double start = 0;  ///< For the noise.
  double step = 0;
  double result = 0;  ///< For each curve.
  double bytes = 0;   ///< Of memory, if that is more than a few caves of bits.
};

/// The rows of a cave that one task makes on levels, and how many more it needs on each side.
struct LevelBands {
  std::int64_t rows = 0;
  std::int64_t halo = 0;
};

/// The choice of methods for the curves of one size, when so many of their fills are wanted together.
class Methods {
 public:
  Methods(const SweepPlan& plan, Extent size, std::int64_t fills, bool has_device = false);

  /// For a curve's caves.
  [[nodiscard]] Method of(std::int64_t curve) const;
  [[nodiscard]] TaskCosts costs(Method method) const;

  /// Of one critical row.
  [[nodiscard]] TaskCosts critical_costs(std::int64_t curve) const;

  /// What a curve's steps cost as much as, since a cave that has settled costs nothing more.
  [[nodiscard]] double steps_of(std::int64_t curve) const;

  /// The caves, or the fields of levels, that a task on a device holds at once.
  [[nodiscard]] std::int64_t stack_size(Method method) const;

  [[nodiscard]] LevelBands bands() const { return bands_; }
  [[nodiscard]] std::int64_t band_count() const { return divide_up(size_.rows(), bands_.rows); }

  /// A cave of this many cells keeps all threads busy by itself, except on levels.
  [[nodiscard]] bool is_large() const { return size_.cells() >= 1 << 26; }

 private:
  [[nodiscard]] std::int64_t most_steps() const;
  [[nodiscard]] LevelBands choose_bands() const;
  [[nodiscard]] Method choose_for_bits() const;
  [[nodiscard]] bool levels_pay() const;
  [[nodiscard]] bool levels_pay_on_device() const;

  const SweepPlan& plan_;
  Extent size_;
  std::int64_t fills_;
  bool has_device_;
  bool own_kernels_;  ///< Whether each rule has, rather than sharing the slower general ones.
  LevelBands bands_;
  Method bits_;
  bool levels_;
};

}  // namespace doline
