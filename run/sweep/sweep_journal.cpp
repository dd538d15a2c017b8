#include "run/sweep/sweep_journal.hpp"

#include <algorithm>

#include "cave/sweep/sweep_settings.hpp"
#include "io/sweep/sweep_file.hpp"

namespace doline {
namespace {

Record segment_facts(const Runner& runner, const SweepPlan& plan, const Shard& shard) {
  Record facts = sweep_facts(plan);
  if (shard.wanted) assign(facts, "shard", to_string(shard));
  return runner.signed_by_run(std::move(facts));
}

}  // namespace

SweepPlan stored_plan(const Record& facts) {
  SweepOptions options;
  restore(settings_of(options), facts);
  return SweepPlan(options);
}

JournalLayout cave_layout(const SweepPlan& plan) { return {sweep_segment_format, "samples", result_columns(plan)}; }

JournalLayout critical_layout(const SweepPlan& plan) {
  return {critical_segment_format, "critical", critical_columns(plan)};
}

SweepJournal::SweepJournal(Runner& runner, const SweepPlan& plan, const Shard& shard, std::int64_t rows)
    : critical_left_(shard.critical_rows(plan) - rows),
      critical_(runner, critical_layout(plan), std::min(rows, shard.critical_rows(plan)),
                segment_facts(runner, plan, shard)),
      caves_(runner, cave_layout(plan), std::max<std::int64_t>(-critical_left_, 0),
             segment_facts(runner, plan, shard)) {}

void SweepJournal::flush() {
  critical_.flush();
  caves_.flush();
}

void SweepJournal::replay(const std::function<void(Row)>& take) {
  critical_.replay(take);
  caves_.replay(take);
}

SweepJournalReader::SweepJournalReader(const Path& folder, const SweepPlan& plan, const Shard& shard,
                                       const Record& identity)
    : critical_left_(shard.critical_rows(plan)),
      critical_(folder, critical_layout(plan), identity),
      caves_(folder, cave_layout(plan), identity) {}

void SweepJournalReader::read(std::int64_t rows, const std::function<void(Row)>& take) {
  const std::int64_t critical = std::min(rows, critical_left_);
  critical_left_ -= critical;
  critical_.read(critical, take);
  caves_.read(rows - critical, take);
}

}  // namespace doline
