#include "run/base/journal.hpp"

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/identity.hpp"

namespace doline {
namespace {

constexpr std::size_t segment_entries = 1 << 19;

/// A segment is named after its first row, so each leads to the next.
std::string segment_name(std::int64_t first) { return fmt::format("{:016}.h5", first); }

}  // namespace

Journal::Journal(const RunFolder& folder, JournalLayout layout, std::int64_t rows, Record settings)
    : folder_(folder), layout_(std::move(layout)), flushed_(rows), settings_(std::move(settings)) {
  const std::string next = segment_name(rows);
  std::error_code error;
  folder.require_held();
  remove_temporaries(folder.path() / layout_.subfolder);
  for (const auto& entry : std::filesystem::directory_iterator(folder.path() / layout_.subfolder, error)) {
    const std::string name = entry.path().filename().string();
    const bool segment =
        name.size() == next.size() && name.ends_with(".h5") && name.find_first_not_of("0123456789") == name.size() - 3;
    if (segment && name >= next) std::filesystem::remove(entry.path());
  }
}

void Journal::append(Row row) {
  pending_.insert(pending_.end(), row.begin(), row.end());
  if (pending_.size() >= segment_entries) flush();
}

void Journal::flush() {
  if (pending_.empty()) return;
  folder_.require_held();
  if (std::filesystem::create_directory(folder_.path() / layout_.subfolder)) sync_folder(folder_.path());
  const std::size_t width = layout_.columns.size();
  const auto rows = static_cast<std::int64_t>(pending_.size() / width);
  Hdf5Writer file(folder_.path() / layout_.subfolder / segment_name(flushed_), layout_.format);
  file.set_attributes("/", {{"first_row", flushed_}, {"rows", rows}});
  file.set_attributes("/", settings_);
  ColumnWriter columns(file, layout_.columns, rows);
  for (std::size_t at = 0; at < pending_.size(); at += width) columns.append({&pending_[at], width});
  file.close();
  folder_.require_held();
  file.publish();
  flushed_ += rows;
  pending_.clear();
}

void Journal::replay(const std::function<void(Row)>& take) {
  flush();
  folder_.require_held();
  JournalReader(folder_.path(), layout_, settings_).read(flushed_, take);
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
        if (lookup_integer(file.attributes(), "first_row") != next_) refuse("is not the segment that its name says");
        return read_segment(file, layout_);
      });
    }
    take({&segment_[used_], width});
    used_ = (used_ + width) % segment_.size();
    if (used_ == 0) segment_ = std::vector<Entry>();
  }
}

}  // namespace doline
