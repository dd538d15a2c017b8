#include "run/cave/saved_cave.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

SavedCave::SavedCave(const std::string& path)
    : name_(printable(path)),
      file_(blame(name_, [&] { return Hdf5Reader(path); })),
      reader_(blame(name_, [&] { return SnapshotReader(file_); })),
      area_{{}, reader_.size()} {}

BitGrid SavedCave::read() const {
  return blame(name_, [&] { return reader_.read(area_); });
}

Tally SavedCave::stream(const Context& context, const Backend::TakeBand& take) const {
  // Enough of the file's chunks of 1 MiB for all threads, and so many that the one which two bands share costs little.
  const std::int64_t band_words = std::int64_t{std::clamp(4 * thread_count(), 16, 64)} << 17;
  const std::int64_t all = area_.size.rows();
  BitGrid grid({area_.size.width, std::min(divide_up(band_words, divide_up(area_.size.width, 64)), all)});
  Tally sum;
  for (std::int64_t top = 0; top < all; top += grid.height()) {
    context.poll({top, all, "row"});
    const Band band{grid, top, std::min(grid.height(), all - top)};
    blame(name_, [&] { reader_.read_rows(area_, top, band.rows, grid); });
    sum += tally(band, context.isa);
    if (take) take(band);
  }
  return sum;
}

}  // namespace doline
