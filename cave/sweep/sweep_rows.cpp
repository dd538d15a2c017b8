#include "cave/sweep/sweep_rows.hpp"

#include "cave/sweep/block.hpp"

namespace doline {

void sweep_rows(const SweepPlan& plan, Slice rows, const std::function<void(SweepRow)>& take, const Context& context) {
  const Communicator alone;
  for (const Slice section : plan.sections()) {
    const std::int64_t end = std::min(section.first + section.count, rows.first + rows.count);
    for (std::int64_t first = std::max(section.first, rows.first); first < end;) {
      const Block block(plan, Block::next_rows(plan, {first, end - first}, alone.threads, context.device),
                        context.device);
      const std::int64_t count = block.rows().count;
      const auto width = static_cast<std::size_t>(block.row_width());
      std::vector<std::int64_t> entries(static_cast<std::size_t>(count) * width);
      for (std::int64_t task = 0; task < block.tasks();) {
        context.poll({first - rows.first + count * task / block.tasks(), rows.count, "cave"});
        const Slice wave = block.wave(task, alone);
        block.add_yields(wave, block.run(wave, context, alone), entries);
        task += wave.count;
      }
      for (std::size_t at = 0; at < entries.size(); at += width) take({&entries[at], width});
      first += count;
    }
  }
}

}  // namespace doline
