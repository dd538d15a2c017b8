// Snapshots: a cave and its recipe in HDF5.
#include "io/grid/formats.hpp"
#include "io/grid/snapshot_reader.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

Shape cells_shape(Extent size) { return {size.rows(), divide_up(size.width, 8)}; }

Format first_format_for(const GridHeader& header) {
  const bool classic = !header.size.is_3d() && lattice_in(header.facts).value_or(Lattice()).is_classic();
  return {snapshot_format.name, !classic ? 3 : is_endless(header.facts) ? 2 : 1};
}

class SnapshotWriter : public GridWriter {
 public:
  SnapshotWriter(const Path& path, const GridHeader& header, const Record& run)
      : file_(path, first_format_for(header)),
        size_(header.size),
        cells_(file_.add_dataset("cells", Element::of<std::uint8_t>(), cells_shape(size_))) {
    Record facts = header.facts;
    assign_size(facts, size_);
    file_.set_attributes("/", facts);
    if (!run.empty()) file_.set_attributes("run", run);
  }

  void write(const Band& band) override {
    for (std::int64_t y = 0; y < band.rows; ++y) file_.append(cells_, band.grid.row(y));
  }

  void close(const Tally& tally) override {
    file_.set_attributes("/", {{"walls", tally.walls}, {"digest", grid_digest(size_, tally)}});
    file_.close();
  }

  void publish() override { file_.publish(); }

 private:
  Hdf5Writer file_;
  Extent size_;
  std::size_t cells_;
};

}  // namespace

SnapshotReader::SnapshotReader(const Hdf5Reader& file) : file_(file) {
  file.require_format(snapshot_format);
  facts_ = file.attributes();
  size_ = size_in(facts_);
  check_extent(size_);
  if (file.shape("cells") != cells_shape(size_)) refuse("its dataset cells has the wrong shape");
}

BitGrid SnapshotReader::read(Area area) const {
  BitGrid grid(area.size);
  read_rows(area, 0, area.size.rows(), grid);
  return grid;
}

void SnapshotReader::read_rows(Area area, std::int64_t first, std::int64_t count, BitGrid& target) const {
  const std::int64_t height = area.size.height;
  const std::int64_t most = divide_up(1 << 22, target.row_words());
  for (std::int64_t done = 0, rows = 0; done < count; done += rows) {
    stop_if_interrupted();
    const std::int64_t y = (first + done) % height;
    // Slices of the cave's whole height follow one another in the file.
    rows = std::min({count - done, most, height == size_.height ? most : height - y});
    read_stretch({area.corner.x, (area.corner.z + (first + done) / height) * size_.height + area.corner.y + y}, rows,
                 target, done);
  }
}

/// Of consecutive rows of the file.
void SnapshotReader::read_stretch(Point corner, std::int64_t rows, BitGrid& target, std::int64_t top) const {
  const std::int64_t skipped = corner.x % 8;
  const Area bytes{{corner.x / 8, corner.y}, {divide_up(skipped + target.width(), 8), rows}};
  if (skipped == 0) {
    file_.read_area("cells", cells_shape(size_), bytes, target.row(top), 8 * target.stride());
    for (std::int64_t y = top; y < top + rows; ++y) target.trim_row(y);
    return;
  }
  BitGrid wider({8 * bytes.size.width, rows});
  file_.read_area("cells", cells_shape(size_), bytes, wider.row(0), 8 * wider.stride());
  target.paste(wider, {{skipped, 0}, {target.width(), rows}}, {0, top});
}

StoredGrid read_snapshot(const Hdf5Reader& file) {
  const SnapshotReader reader(file);
  return {reader.read({{}, reader.size()}), reader.facts()};
}

std::unique_ptr<GridWriter> open_snapshot_writer(const Path& path, const GridHeader& header, const Record& run) {
  return std::make_unique<SnapshotWriter>(path, header, run);
}

}  // namespace doline
