// Reading a saved cave a part at a time.
#pragma once

#include "io/base/hdf5.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

/// Failures throw InputError, to which the caller adds the file's name.
class SnapshotReader {
 public:
  /// It reads no cells yet. The file must outlive it.
  explicit SnapshotReader(const Hdf5Reader& file);

  [[nodiscard]] const Record& facts() const { return facts_; }
  [[nodiscard]] Extent size() const { return size_; }

  /// Reads an area that lies in the cave.
  [[nodiscard]] BitGrid read(Area area) const;

  /// Reads some rows of such an area, which count through its slices, into the top of a grid of its width.
  void read_rows(Area area, std::int64_t first, std::int64_t count, BitGrid& target) const;

 private:
  void read_stretch(Point corner, std::int64_t rows, BitGrid& target, std::int64_t top) const;

  const Hdf5Reader& file_;
  Record facts_;
  Extent size_;
};

}  // namespace doline
