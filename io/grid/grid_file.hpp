// Grids in files. The extension picks the format; docs/files.md describes each.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cave/pins.hpp"
#include "io/base/output_file.hpp"
#include "kernels/base/setting.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {

struct StoredGrid {
  BitGrid grid;
  Record facts{};  ///< What the file says of how it was made, such as its `rule` and `edge`.
};

[[nodiscard]] std::vector<std::string> grid_extensions();

/// "-" is text on standard input. Throws InputError, naming the file and the cause.
[[nodiscard]] StoredGrid read_grid(const Path& path);

/// In a .txt, ? is free; in a .png, what is clear or a middle grey. Other formats pin only their walls. Throws
/// likewise.
[[nodiscard]] Pins read_mask(const Path& path);

/// What a writer knows before the first row.
struct GridHeader {
  Extent size;
  Record facts{};
  int scale = 1;  ///< Pixels to a cell's side, in pictures.
};

/// Takes a cave's bands from the top down.
class GridWriter {
 public:
  virtual ~GridWriter() = default;
  virtual void write(const Band& band) = 0;

  /// After the last band. What can fail for lack of room fails here, not in `publish`.
  virtual void close(const Tally& /*tally*/) {}
  virtual void publish() {}
};

/// A writer to an OutputFile.
class GridFileWriter : public GridWriter {
 public:
  explicit GridFileWriter(const Path& path) : file_(path) {}
  void close(const Tally& /*tally*/) override { file_.close(); }
  void publish() override { file_.publish(); }

 protected:
  OutputFile file_;
};

/// Throws InputError unless the format is known, can hold a grid of this size, and can be written there.
void require_grid_output(const Path& path, const GridHeader& header);

[[nodiscard]] std::unique_ptr<GridWriter> open_grid_writer(const Path& path, const GridHeader& header);

}  // namespace doline
