// A sweep as a long job: block after block, a wave at a time.
#pragma once

#include "cave/sweep/block.hpp"
#include "run/base/runner.hpp"
#include "run/sweep/observer.hpp"
#include "run/sweep/sweep_journal.hpp"

namespace doline {

inline constexpr Format sweep_checkpoint_format{"doline.sweep-checkpoint", 3};

/// What a checkpoint holds. The rows that are done are in the journal.
struct SweepState {
  std::int64_t done = 0;  ///< Of the shard's rows.

  /// The block that is under way, or that is whole and not all handed on. It has no rows if there is none.
  Slice block{};
  std::uint64_t layout = 0;
  std::int64_t tasks_done = 0;
  std::vector<std::int64_t> entries{};
};

/// Throws InputError if the checkpoint is damaged.
[[nodiscard]] SweepState read_sweep_state(const Hdf5Reader& file);

class SweepJob : public Job {
 public:
  /// It hands each row to `take` in order, and flushes the journal before it saves.
  SweepJob(const SweepPlan& plan, Shard shard, SweepState state, const Communicator& communicator, Device device,
           SweepJournal& journal, Observer observer, std::function<void(Row)> take);

  [[nodiscard]] Progress progress() const override;
  [[nodiscard]] bool finished() const override { return state_.done >= rows_; }
  [[nodiscard]] std::int64_t position() const override { return state_.done; }
  [[nodiscard]] bool between_positions() const override { return block_ && state_.tasks_done < block_->tasks(); }
  void advance(std::int64_t limit, const Context& context) override;
  void prepare_to_save() override { hand_on(); }
  void save(const Path& path, const Record& run) override;

 private:
  [[nodiscard]] std::int64_t next_row() const { return shard_.rest_of_slice(plan_, state_.done).first; }
  [[nodiscard]] bool can_go_on_with_block();
  void start_block(int threads);
  void run_wave(const Context& context);
  void release_rows(std::int64_t limit, const Context& context);
  void hand_on();

  const SweepPlan& plan_;
  Shard shard_;
  std::int64_t rows_;
  SweepState state_;
  const Communicator& communicator_;
  Device device_;
  SweepJournal& journal_;
  Observer observer_;
  std::function<void(Row)> take_;
  std::optional<Block> block_;
  std::vector<std::int64_t> waiting_;  ///< Rows that count as done, to be handed on during the next wave.
  std::size_t waiting_width_ = 0;
};

}  // namespace doline
