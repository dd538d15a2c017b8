// An input's .h5, whose cells are read only when they are needed.
#pragma once

#include "cave/step/backend.hpp"
#include "io/grid/snapshot_reader.hpp"

namespace doline {

/// Failures throw InputError, naming the file.
class SavedCave {
 public:
  explicit SavedCave(const std::string& path);
  SavedCave(const SavedCave&) = delete;
  SavedCave& operator=(const SavedCave&) = delete;

  [[nodiscard]] const Record& facts() const { return reader_.facts(); }
  [[nodiscard]] Extent size() const { return area_.size; }

  /// From now on it is only that area, which must lie in it.
  void cut(Area area) { area_ = area; }

  [[nodiscard]] BitGrid read() const;

  /// As `Backend::stream`. `take` may be empty.
  Tally stream(const Context& context, const Backend::TakeBand& take) const;

 private:
  std::string name_;
  Hdf5Reader file_;
  SnapshotReader reader_;
  Area area_;
};

}  // namespace doline
