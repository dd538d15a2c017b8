// Snapshots: a cave and its recipe in HDF5.
#include "io/grid/formats.hpp"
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

StoredGrid read_snapshot(const Hdf5Reader& file) {
  file.require_format(snapshot_format);
  Record facts = file.attributes();
  const Extent size = size_in(facts);
  BitGrid grid(size);
  const std::int64_t most = divide_up(1 << 25, grid.row_words());
  for (std::int64_t top = 0; top < size.rows(); top += most) {
    stop_if_interrupted();
    file.read_rows("cells", Element::of<std::uint8_t>(), cells_shape(size), top, std::min(most, size.rows() - top),
                   grid.row(top), 8 * grid.stride());
  }
  for (std::int64_t y = 0; y < size.rows(); ++y) grid.trim_row(y);
  return {std::move(grid), std::move(facts)};
}

std::unique_ptr<GridWriter> open_snapshot_writer(const Path& path, const GridHeader& header, const Record& run) {
  return std::make_unique<SnapshotWriter>(path, header, run);
}

}  // namespace doline
