// Grids in files. The extension picks the format; docs/files.md describes each.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cave/make/varied_fill.hpp"
#include "cave/pins.hpp"
#include "io/base/output_file.hpp"
#include "io/grid/cave_features.hpp"
#include "io/grid/cave_look.hpp"
#include "kernels/bit_grid.hpp"
#include "kernels/context.hpp"
#include "kernels/grid/digest.hpp"
#include "kernels/rule.hpp"
#include "settings/types.hpp"

namespace doline {

struct StoredGrid {
  BitGrid grid;
  Record facts{};                     ///< What the file says of how it was made, such as its `rule` and `edge`.
  std::vector<std::string> doubts{};  ///< Where it may not mean what was read.
  std::int64_t scale = 1;             ///< Pixels that were taken for a cell's side.
  /// Of a picture by doline that has lost its facts, or has been resized: the pixels that a cell's side seems to have.
  std::int64_t lost_scale = 0;
};

/// Whether the facts are of a pattern on an endless floor. Its top left is then at their `position`.
[[nodiscard]] bool is_endless(const Record& facts);

/// Of the formats that can be written.
[[nodiscard]] std::vector<std::string> grid_extensions();

/// "-" is text on standard input. Throws InputError, naming the file and the cause, and warns of its doubts.
[[nodiscard]] StoredGrid read_grid(const Path& path, const Context& context = {});

/// The same for a use of the cells alone, in which a lost scale cannot be mended.
[[nodiscard]] StoredGrid read_cells(const Path& path, const Context& context);

/// In a .txt, ? is free; in a .png, what is clear or a middle grey. Other formats pin only their walls. Throws
/// likewise.
[[nodiscard]] Pins read_mask(const Path& path, const Context& context = {});

/// The same, but the other formats pin their floor too.
[[nodiscard]] Pins read_stamp(const Path& path, const Context& context = {});

/// A .png, in which a clear pixel counts as white. Throws likewise.
[[nodiscard]] FillMap read_fill_map(const Path& path);

/// What a writer knows before the first row.
struct GridHeader {
  Extent size;
  Record facts{};
  int scale = 1;  ///< Pixels to a cell's side, in pictures.
  CaveLook look{};
  std::optional<Spawn> spawn{};
  Path tileset{};               ///< Of a map. If empty, it is `tileset_path`.
  bool tileset_exists = false;  ///< If so, it is kept. So is any that the user has painted.
  bool hex = false;
  bool smooth = false;      ///< Of a mesh.
  std::int64_t shrink = 1;  ///< Cells to a pixel's side. Above 1, a picture is an overview.
  int autotile = 0;         ///< Of a map: 16 or 47 tiles of wall, or 0 for one.
  CaveFeatures features{};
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

/// One that needs all cells before it can write any.
class WholeGridWriter : public GridFileWriter {
 public:
  WholeGridWriter(const Path& path, const GridHeader& header)
      : GridFileWriter(path), header_(header), grid_(header.size) {}
  void write(const Band& band) final { grid_.paste(band.grid, {{}, {grid_.width(), band.rows}}, {0, band.top}); }

 protected:
  GridHeader header_;
  BitGrid grid_;
};

/// The lattice of the facts' rule, if they have one.
[[nodiscard]] std::optional<Lattice> lattice_in(const Record& facts);

/// Their `width`, `height` and any `depth`.
[[nodiscard]] Extent size_in(const Record& facts);
void assign_size(Record& facts, Extent size);

/// Throws InputError unless the format is known, can hold a grid of this size, and can be written there.
void require_grid_output(const Path& path, const GridHeader& header);

[[nodiscard]] std::unique_ptr<GridWriter> open_grid_writer(const Path& path, const GridHeader& header);

}  // namespace doline
