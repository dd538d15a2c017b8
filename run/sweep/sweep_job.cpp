#include "run/sweep/sweep_job.hpp"

#include <algorithm>

#include "io/sweep/sweep_file.hpp"
#include "kernels/exec/parallel.hpp"
#include "run/sweep/sweep_orders.hpp"

namespace doline {

SweepState read_sweep_state(const Hdf5Reader& file) {
  file.require_format(sweep_checkpoint_format);
  const Record facts = file.attributes();
  SweepState state{lookup_integer(facts, "caves_done", 0, lookup_integer(facts, "caves_wanted"))};
  if (!file.has("block")) return state;
  const Record block = file.attributes("block");
  state.block = {lookup_integer(block, "first_row"), lookup_integer(block, "rows", 1, Block::most_entries)};
  state.layout = static_cast<std::uint64_t>(lookup_integer(block, "layout", INT64_MIN));
  state.tasks_done = lookup_integer(block, "tasks_done");
  state.entries = file.read<std::int64_t>("block/entries", {lookup_integer(block, "count", 1, Block::most_entries)});
  return state;
}

SweepJob::SweepJob(const SweepPlan& plan, Shard shard, SweepState state, const Communicator& communicator,
                   Device device, SweepJournal& journal, Observer observer, std::function<void(Row)> take)
    : plan_(plan),
      shard_(shard),
      rows_(shard.rows(plan)),
      state_(std::move(state)),
      communicator_(communicator),
      device_(device),
      journal_(journal),
      observer_(std::move(observer)),
      take_(std::move(take)) {
  if (!can_go_on_with_block()) block_.reset();
}

/// A stored block is of no use if rows before it must be made again, or if this version or device cuts it into other
/// tasks.
bool SweepJob::can_go_on_with_block() {
  const auto [first, count] = state_.block;
  const Slice rest = shard_.rest_of_slice(plan_, state_.done);
  if (rest.first < first || rest.first >= first + count || first + count > rest.first + rest.count) return false;
  const Block& block = block_.emplace(plan_, state_.block, device_);
  return block.layout() == state_.layout && std::ssize(state_.entries) == count * block.row_width() &&
         (state_.tasks_done == block.tasks() || (state_.tasks_done < block.tasks() && rest.first == first));
}

Progress SweepJob::progress() const {
  const std::int64_t part = between_positions() ? state_.block.count * state_.tasks_done / block_->tasks() : 0;
  return {state_.done + part, rows_, "cave"};
}

void SweepJob::advance(std::int64_t limit, const Context& context) {
  if (!block_) start_block(communicator_.threads);
  if (between_positions()) run_wave(context);
  if (!between_positions()) release_rows(limit, context);
  if (finished()) hand_on();
}

void SweepJob::start_block(int threads) {
  const Block& block = block_.emplace(
      plan_, Block::next_rows(plan_, shard_.rest_of_slice(plan_, state_.done), threads, device_), device_);
  state_ = {state_.done, block.rows(), block.layout(), 0,
            std::vector<std::int64_t>(static_cast<std::size_t>(block.rows().count * block.row_width()))};
}

void SweepJob::run_wave(const Context& context) {
  const Slice wave = block_->wave(state_.tasks_done, communicator_);
  order_wave(communicator_, state_.block, wave);
  Yields yields;
  if (wave.count == 1 && communicator_.size == 1) {  // A large cave polls the context, which is for this thread alone.
    hand_on();
    yields = block_->run(wave, context, communicator_);
  } else {
    side_by_side([&] { hand_on(); }, [&] { yields = block_->run(wave, context.silent(), communicator_); });
  }
  pool(yields, communicator_);
  block_->add_yields(wave, yields, state_.entries);
  state_.tasks_done += wave.count;
}

/// Rows that are observed go one at a time, so that a failure of the function loses none.
void SweepJob::release_rows(std::int64_t limit, const Context& context) {
  hand_on();
  const std::int64_t before = next_row() - state_.block.first;
  const bool observed = observer_ && next_row() >= plan_.critical_rows();
  const std::int64_t count = observed ? 1 : std::min(state_.block.count - before, limit - state_.done);
  const std::int64_t width = block_->row_width();
  std::vector<std::int64_t> rows =
      count == state_.block.count && !observed
          ? std::move(state_.entries)
          : std::vector(state_.entries.begin() + before * width, state_.entries.begin() + (before + count) * width);
  if (observed) observer_.add_to_row(plan_, next_row() - plan_.critical_rows(), rows, context);
  waiting_width_ = rows.size() / static_cast<std::size_t>(count);
  waiting_ = std::move(rows);
  state_.done += count;
  if (before + count < state_.block.count) return;
  block_.reset();
  state_ = {state_.done};
}

void SweepJob::hand_on() {
  const Uninterrupted whole;
  const std::vector<std::int64_t> rows = std::exchange(waiting_, {});
  for (std::size_t at = 0; at < rows.size(); at += waiting_width_)
    take_({reinterpret_cast<const Entry*>(&rows[at]), waiting_width_});
}

void SweepJob::save(const Path& path, const Record& run) {
  journal_.flush();
  Hdf5Writer file(path, version_for(plan_, sweep_checkpoint_format));
  file.set_attributes("/", sweep_facts(plan_));
  file.set_attributes("/", {{"caves_done", state_.done}, {"caves_wanted", rows_}});
  file.set_attributes("/", store({shard_setting(shard_)}));
  file.set_attributes("run", run);
  // One that is under way is always kept, or a run that is stopped often might never get beyond it.
  const bool quickly_made_again = block_ && !between_positions() && block_->seconds_before(state_.tasks_done) < 1;
  if (block_ && state_.tasks_done > 0 && !quickly_made_again) {
    file.set_attributes("block", {{"first_row", state_.block.first},
                                  {"rows", state_.block.count},
                                  {"layout", static_cast<std::int64_t>(state_.layout)},
                                  {"tasks_done", state_.tasks_done},
                                  {"count", std::ssize(state_.entries)}});
    file.write("block/entries", state_.entries);
  }
  file.publish();
}

}  // namespace doline
