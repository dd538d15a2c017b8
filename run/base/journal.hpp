// Results that grow with a run, kept as closed segments in a subfolder, so that a checkpoint's cost does not grow with
// them.
#pragma once

#include <functional>

#include "io/base/spool.hpp"
#include "io/base/table.hpp"
#include "run/base/runner.hpp"

namespace doline {

struct JournalLayout {
  Format format;
  std::string subfolder;
  std::vector<Column> columns;
};

/// Rows are numbered from 0. A checkpoint stores how many there are, and is written after they are flushed.
class Journal {
 public:
  /// Opens the journal of a run whose checkpoint counts `rows`. Later segments are of work that will be done again, and
  /// are deleted. `settings` go into each segment. The runner must outlive it. Until that has a folder, the rows wait.
  /// Throws InputError if the run is new and its folder has segments already.
  Journal(Runner& runner, JournalLayout layout, std::int64_t rows, Record settings);

  void append(Row row);
  void flush();

  /// Hands over every row in order. Throws InputError if a segment is missing, damaged or of another run.
  void replay(const std::function<void(Row)>& take);

 private:
  void write_segment(Row entries);

  Runner& runner_;
  JournalLayout layout_;
  std::int64_t flushed_;
  Record settings_;
  std::size_t full_segment_;      ///< In entries, of whole rows.
  std::optional<Spool> waiting_;  ///< Full segments that came before there was a folder.
  std::vector<Entry> pending_;
};

/// Reads a run's journal, which need not be locked, from its first row on.
class JournalReader {
 public:
  JournalReader(const Path& folder, JournalLayout layout, Record identity)
      : folder_(folder / layout.subfolder), layout_(std::move(layout)), identity_(std::move(identity)) {}

  /// Hands over the next rows. Throws InputError as `Journal::replay` does.
  void read(std::int64_t rows, const std::function<void(Row)>& take);

 private:
  Path folder_;
  JournalLayout layout_;
  Record identity_;
  std::int64_t next_ = 0;
  std::vector<Entry> segment_;
  std::size_t used_ = 0;
};

[[nodiscard]] std::vector<Entry> read_segment(const Hdf5Reader& file, const JournalLayout& layout);

}  // namespace doline
