#include "run/base/journal.hpp"

#include <cstring>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/identity.hpp"

namespace doline {
namespace {

constexpr std::int64_t segment_entries = 1 << 19;

/// A segment is named after its first row, so each leads to the next.
std::string segment_name(std::int64_t first) { return fmt::format("{:016}.h5", first); }

}  // namespace

Journal::Journal(Runner& runner, JournalLayout layout, std::int64_t rows, Record settings)
    : runner_(runner),
      layout_(std::move(layout)),
      flushed_(rows),
      settings_(std::move(settings)),
      full_segment_(layout_.columns.size() *
                    static_cast<std::size_t>(divide_up(segment_entries, std::ssize(layout_.columns)))) {
  if (!runner.folder()) return;
  const Path segments = runner.folder()->path() / layout_.subfolder;
  const std::string next = segment_name(rows);
  runner.folder()->require_held();
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(segments, error)) {
    if (!is_segment(entry.path()) || entry.path().filename().string() < next) continue;
    if (!runner.resuming())
      refuse("{} would be lost if a new run started there; move it, or choose another folder", entry.path().string());
    std::filesystem::remove(entry.path());
  }
  remove_temporaries(segments, next);
}

void Journal::append(Row row) {
  if (!runner_.saves()) return;
  pending_.insert(pending_.end(), row.begin(), row.end());
  if (pending_.size() < full_segment_) return;
  runner_.try_to_save([&] {
    if (runner_.folder()) return flush();
    if (!waiting_) waiting_.emplace();
    waiting_->write({reinterpret_cast<const char*>(pending_.data()), Row(pending_).size_bytes()});
    pending_.clear();
  });
}

void Journal::flush() {
  if (waiting_) {
    std::vector<Entry> segment(full_segment_);
    const auto write = [&](std::string_view bytes) {
      std::memcpy(segment.data(), bytes.data(), bytes.size());
      write_segment(segment);
    };
    waiting_->replay(write, Row(segment).size_bytes());
    waiting_.reset();
  }
  if (!pending_.empty()) write_segment(pending_);
  pending_.clear();
}

void Journal::write_segment(Row entries) {
  const RunFolder& folder = runner_.folder().value();
  folder.require_held();
  if (std::filesystem::create_directory(folder.path() / layout_.subfolder)) sync_folder(folder.path());
  const std::size_t width = layout_.columns.size();
  const auto rows = static_cast<std::int64_t>(entries.size() / width);
  Hdf5Writer file(folder.path() / layout_.subfolder / segment_name(flushed_), layout_.format);
  file.set_attributes("/", {{"first_row", flushed_}, {"rows", rows}});
  file.set_attributes("/", settings_);
  ColumnWriter columns(file, layout_.columns, rows);
  for (std::size_t at = 0; at < entries.size(); at += width) columns.append(entries.subspan(at, width));
  file.close();
  folder.require_held();
  file.publish();
  flushed_ += rows;
}

void Journal::replay(const std::function<void(Row)>& take) {
  flush();
  const RunFolder& folder = runner_.folder().value();
  folder.require_held();
  JournalReader(folder.path(), layout_, settings_).read(flushed_, take);
}

std::vector<Entry> read_segment(const Hdf5Reader& file, const JournalLayout& layout) {
  file.require_format(layout.format);
  const std::int64_t rows = lookup_integer(file.attributes(), "rows", 1, segment_entries);
  return read_columns(file, layout.columns, rows, 0, rows);
}

void JournalReader::read(std::int64_t rows, const std::function<void(Row)>& take) {
  const std::size_t width = layout_.columns.size();
  for (; rows > 0; --rows, ++next_) {
    if (segment_.empty()) {
      stop_if_interrupted();
      const Path path = folder_ / segment_name(next_);
      segment_ = blame(path.string(), [&] {
        const Hdf5Reader file(path);
        require_same_run(file.attributes(), identity_);
        if (lookup_integer(file.attributes(), "first_row") != next_)
          refuse("does not contain the segment that its name indicates");
        return read_segment(file, layout_);
      });
    }
    take({&segment_[used_], width});
    used_ = (used_ + width) % segment_.size();
    if (used_ == 0) segment_ = std::vector<Entry>();
  }
}

}  // namespace doline
