// A sweep's rows in its folder. Critical rows and caves have a journal each, since their columns differ.
#pragma once

#include "run/base/journal.hpp"
#include "run/base/runner.hpp"
#include "run/sweep/shard.hpp"

namespace doline {

inline constexpr Format sweep_segment_format{"doline.sweep-segment", 1};
inline constexpr Format critical_segment_format{"doline.critical-segment", 1};

/// Of the sweep whose settings a checkpoint or a segment holds.
[[nodiscard]] SweepPlan stored_plan(const Record& facts);

[[nodiscard]] JournalLayout cave_layout(const SweepPlan& plan);
[[nodiscard]] JournalLayout critical_layout(const SweepPlan& plan);

/// As Journal, for all of a shard's rows.
class SweepJournal {
 public:
  SweepJournal(Runner& runner, const SweepPlan& plan, const Shard& shard, std::int64_t rows);

  void append(Row row) { (critical_left_-- > 0 ? critical_ : caves_).append(row); }
  void flush();
  void replay(const std::function<void(Row)>& take);

 private:
  std::int64_t critical_left_;
  Journal critical_;
  Journal caves_;
};

/// As JournalReader.
class SweepJournalReader {
 public:
  SweepJournalReader(const Path& folder, const SweepPlan& plan, const Shard& shard, const Record& identity);

  void read(std::int64_t rows, const std::function<void(Row)>& take);

 private:
  std::int64_t critical_left_;
  JournalReader critical_;
  JournalReader caves_;
};

}  // namespace doline
