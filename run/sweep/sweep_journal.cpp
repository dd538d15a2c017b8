#include "run/sweep/sweep_journal.hpp"

#include <algorithm>

#include "io/sweep/sweep_file.hpp"

namespace doline {

SweepPlan stored_plan(const Record& facts) {
  SweepOptions options;
  restore(settings_of(options), facts);
  return SweepPlan(options);
}

JournalLayout cave_layout(const SweepPlan& plan) { return {sweep_segment_format, "samples", result_columns(plan)}; }

JournalLayout critical_layout(const SweepPlan& plan) {
  return {critical_segment_format, "critical", critical_columns(plan)};
}

SweepJournal::SweepJournal(const Path& folder, const SweepPlan& plan, const Shard& shard, std::int64_t rows)
    : critical_left_(shard.critical_rows(plan) - rows),
      critical_(folder, critical_layout(plan), std::min(rows, shard.critical_rows(plan)), sweep_facts(plan)),
      caves_(folder, cave_layout(plan), std::max<std::int64_t>(-critical_left_, 0), sweep_facts(plan)) {}

void SweepJournal::flush() {
  critical_.flush();
  caves_.flush();
}

void SweepJournal::replay(const std::function<void(Row)>& take) {
  critical_.replay(take);
  caves_.replay(take);
}

SweepJournalReader::SweepJournalReader(const Path& folder, const SweepPlan& plan, const Shard& shard)
    : critical_left_(shard.critical_rows(plan)),
      critical_(folder, critical_layout(plan)),
      caves_(folder, cave_layout(plan)) {}

void SweepJournalReader::read(std::int64_t rows, const std::function<void(Row)>& take) {
  const std::int64_t critical = std::min(rows, critical_left_);
  critical_left_ -= critical;
  critical_.read(critical, take);
  caves_.read(rows - critical, take);
}

}  // namespace doline
