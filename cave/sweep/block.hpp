// Consecutive rows of a sweep that are made together. One task adds to rows far apart, such as those of one sample at
// every fill, so none is whole until the last task is done.
#pragma once

#include "cave/step/levels.hpp"
#include "cave/sweep/methods.hpp"

namespace doline {

/// What each task of a wave has made, in order.
using Yields = std::vector<std::vector<std::int64_t>>;

class Block {
 public:
  /// No block has more entries.
  static constexpr std::int64_t most_entries = 1 << 22;

  /// The rows to make next, out of `wanted`, which lie in one section: enough to keep the threads busy for a moment,
  /// and to share what work can be shared.
  [[nodiscard]] static Slice next_rows(const SweepPlan& plan, Slice wanted, int threads, Device device = {});

  /// The rows are a part of one curve, or whole curves of one size. The plan must outlive it. Only whether the
  /// device is the CPU decides the tasks, so ranks with different GPUs agree on them.
  Block(const SweepPlan& plan, Slice rows, Device device = {});

  [[nodiscard]] Slice rows() const { return rows_; }
  [[nodiscard]] std::int64_t row_width() const { return width_; }
  [[nodiscard]] std::int64_t tasks() const { return groups_.back().tasks.first + groups_.back().tasks.count; }

  /// About how long the tasks before that one take on one thread.
  [[nodiscard]] double seconds_before(std::int64_t task) const;

  /// It differs if the same rows are cut into other tasks.
  [[nodiscard]] std::uint64_t layout() const;

  /// The tasks from `first` on that are a fraction of a second's work, in at most 2 GiB on each rank or else one task.
  [[nodiscard]] Slice wave(std::int64_t first, const Communicator& communicator) const;

  /// In parallel. In a communicator each rank does only its own tasks, and must then call `pool`. A wave of one task
  /// may poll the context.
  [[nodiscard]] Yields run(Slice wave, const Context& context, const Communicator& communicator) const;

  /// Adds them to the block's rows, which start as zeros.
  void add_yields(Slice wave, const Yields& yields, std::span<std::int64_t> entries) const;

 private:
  /// Curves that share their tasks.
  struct Group {
    Method method;
    std::vector<std::int64_t> curves{};
    std::int64_t per_task = 1;  ///< Rows of each curve.
    TaskCosts costs{};
    std::int64_t rules = 1;
    std::int64_t stacked = 1;  ///< On a device, the caves or fields of levels that a task has for each rule.
    double nanoseconds = 0;    ///< Of each task.
    Slice tasks{};
  };

  /// Where a task's rows lie in each of its curves: in runs, which begin `stride` apart.
  struct Places {
    std::int64_t first;
    std::int64_t count;
    std::int64_t stride;
    std::int64_t run = 1;

    [[nodiscard]] std::int64_t operator[](std::int64_t i) const { return first + i / run * stride + i % run; }
  };

  [[nodiscard]] Group start_group(Method method, std::int64_t curve) const;
  [[nodiscard]] bool extend(Group& group, std::int64_t curve) const;
  [[nodiscard]] const Group& group_of(std::int64_t task) const;
  [[nodiscard]] Places places_of(const Group& group, std::int64_t task) const;

  const SweepPlan& plan_;
  Slice rows_;
  bool critical_;
  std::int64_t width_;
  std::int64_t length_;  ///< Of a whole curve, in rows.
  Slice curves_;
  Slice places_;  ///< The rows that it has of each curve.
  Slice fills_;   ///< And their fills.
  Device device_;
  Methods methods_;
  FillScale scale_;
  std::vector<Group> groups_;
};

/// Fills in what the other ranks made.
void pool(Yields& yields, const Communicator& communicator);

}  // namespace doline
