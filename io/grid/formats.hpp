// Each grid format's reader and writer. Readers throw InputError, to which the caller adds the file's name.
#pragma once

#include <optional>
#include <string_view>

#include "cave/regions/labels.hpp"
#include "io/base/hdf5.hpp"
#include "io/grid/grid_file.hpp"

namespace doline {

/// Whether the facts are of a file that shows wall and floor swapped. Its reader swaps them back.
[[nodiscard]] bool is_inverted(const Record& facts);

/// What the free cells of a mask are read as. Any other grid has none.
enum class Free { none, floor, wall };

/// A drawing of # and dots, a table of numbers, or a pattern that has the header of one of Golly's formats.
[[nodiscard]] StoredGrid parse_txt(std::string_view text, Free free = Free::none);
[[nodiscard]] BitGrid parse_drawing(std::string_view text, Free free = Free::none);
[[nodiscard]] std::unique_ptr<GridWriter> open_txt_writer(const Path& path, const GridHeader& header);
[[nodiscard]] std::unique_ptr<GridWriter> open_txt_stream(TextSink sink);

[[nodiscard]] StoredGrid parse_pbm(std::string_view bytes);
[[nodiscard]] std::unique_ptr<GridWriter> open_pbm_writer(const Path& path, const GridHeader& header);

/// Any of Golly's formats. Its first lines tell which.
[[nodiscard]] StoredGrid parse_pattern(std::string_view text);
[[nodiscard]] bool has_pattern_header(std::string_view text);
[[nodiscard]] std::unique_ptr<GridWriter> open_rle_writer(const Path& path, const GridHeader& header);

/// Which pixels are read as wall. For a mask, a pixel that is clear or a middle grey is neither dark nor light. In a
/// label image, whose pixels are the numbers 0 and 1, wall is the 1.
enum class Shade { darker_half, dark, not_light, label };

[[nodiscard]] StoredGrid parse_png(std::string_view bytes, Shade wall = Shade::darker_half);
[[nodiscard]] std::unique_ptr<GridWriter> open_png_writer(const Path& path, const GridHeader& header);

[[nodiscard]] FillMap parse_fill_map(std::string_view png_bytes);

/// The walls' outlines, with the start, the exit and the scattered objects.
[[nodiscard]] std::unique_ptr<GridWriter> open_svg_writer(const Path& path, const GridHeader& header);

/// The picture for a header that has a `shrink`. Its size throws InputError beyond PNG's limit.
[[nodiscard]] std::unique_ptr<GridWriter> open_overview_writer(const Path& path, const GridHeader& header);
[[nodiscard]] Extent overview_size(const GridHeader& header);

/// What a picture stores of how it was made.
[[nodiscard]] Record picture_facts(const GridHeader& header);

/// Writes and closes a PNG in which each floor region has a colour.
void write_region_picture(OutputFile& file, const GridHeader& header, const Labels& regions);

/// Whether a number's text means wall. Spreadsheets and NumPy also write 1.0, 1e+00 and True. Nothing unless it is 0
/// or 1.
[[nodiscard]] std::optional<bool> wall_of(std::string_view number);

[[nodiscard]] StoredGrid parse_npy(std::string_view bytes);
[[nodiscard]] std::unique_ptr<GridWriter> open_npy_writer(const Path& path, const GridHeader& header);

/// For three dimensions: MagicaVoxel's models, VTK's image data, and a glTF mesh.
[[nodiscard]] std::unique_ptr<GridWriter> open_vox_writer(const Path& path, const GridHeader& header);
[[nodiscard]] std::unique_ptr<GridWriter> open_vti_writer(const Path& path, const GridHeader& header);
[[nodiscard]] std::unique_ptr<GridWriter> open_glb_writer(const Path& path, const GridHeader& header);

/// Whether a text is a table of such numbers, and cannot be meant as a drawing.
[[nodiscard]] bool is_table(std::string_view text);
[[nodiscard]] StoredGrid parse_csv(std::string_view text);
[[nodiscard]] std::unique_ptr<GridWriter> open_csv_writer(const Path& path, const GridHeader& header);

[[nodiscard]] StoredGrid parse_json(std::string_view text);
[[nodiscard]] std::unique_ptr<GridWriter> open_json_writer(const Path& path, const GridHeader& header);

/// Tiled's maps. Any tilesets in files of their own are looked for from `folder`.
[[nodiscard]] StoredGrid parse_tmx(std::string text, const Path& folder = {});
[[nodiscard]] bool is_json_map(std::string_view text);
[[nodiscard]] StoredGrid parse_json_map(std::string_view text, const Path& folder = {});
[[nodiscard]] Path tileset_path(const Path& map, int autotile = 0);
[[nodiscard]] std::unique_ptr<GridWriter> open_tmx_writer(const Path& path, const GridHeader& header);

/// Version 2 adds endless patterns, and version 3 other lattices. A cave is written as the first that holds it.
inline constexpr Format snapshot_format{"doline.cave", 3};

[[nodiscard]] StoredGrid read_snapshot(const Hdf5Reader& file);

/// A checkpoint is a snapshot with the settings of its run in the group /run.
[[nodiscard]] std::unique_ptr<GridWriter> open_snapshot_writer(const Path& path, const GridHeader& header,
                                                               const Record& run = {});

/// PBM and PNG put a byte's first cell in its highest bit.
[[nodiscard]] constexpr std::uint8_t reverse_bits(unsigned byte) {
  byte = (byte & 0x0f) << 4 | (byte >> 4);
  byte = (byte & 0x33) << 2 | ((byte >> 2) & 0x33);
  return static_cast<std::uint8_t>((byte & 0x55) << 1 | ((byte >> 1) & 0x55));
}

}  // namespace doline
