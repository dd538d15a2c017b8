// The files that an evolution writes when it ends or stops.
#pragma once

#include <algorithm>
#include <list>

#include "run/game/evolve_run.hpp"

namespace doline {

/// The .csv outputs.
class HistoryTables {
 public:
  explicit HistoryTables(const std::vector<std::string>& outputs) {
    for (const std::string& output : outputs) {
      if (extension_of(output) == ".csv") write_csv_heading(files_.emplace_back(output).sink(), columns_);
    }
  }

  [[nodiscard]] bool empty() const { return files_.empty(); }

  /// Each row waits for the next, since the last one gets the champion's gauge.
  void add(Row row) {
    for (OutputFile& file : files_) {
      if (!waiting_.empty()) write_csv_row(file.sink(), columns_, waiting_);
    }
    waiting_.assign(row.begin(), row.end());
  }

  void publish(const Gauge& gauge) {
    if (!waiting_.empty() && gauge.games > 0)
      std::ranges::copy(std::array{to_entry(gauge.vs_random), to_entry(gauge.vs_greedy)}, waiting_.end() - 2);
    add({});
    for (OutputFile& file : files_) file.publish();
  }

 private:
  std::vector<Column> columns_ = history_layout().columns;
  std::list<OutputFile> files_;
  std::vector<Entry> waiting_;
};

class EvolveOutputs {
 public:
  /// With a folder from the start, the tables are made from its journal at the end. Otherwise rows go straight to them.
  EvolveOutputs(std::vector<std::string> paths, bool has_folder);

  void add(Row history);

  /// With the champion so far, of which there must be one.
  void write(const Evolution& state, const Record& sources, Journal& journal);

 private:
  std::vector<std::string> paths_;
  std::optional<HistoryTables> tables_;
};

}  // namespace doline
