#include "io/grid/grid_file.hpp"

#include <algorithm>
#include <array>

#include "io/base/input_file.hpp"
#include "io/base/png.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

struct GridFormat {
  const char* extension;
  StoredGrid (*read)(const Path&);
  std::unique_ptr<GridWriter> (*open)(const Path&, const GridHeader&);
  double least_bytes_per_cell;
};

/// Deflate cannot shrink anything by more than 1032 times.
constexpr double deflated_bit = 1.0 / 8 / 1032;

constexpr std::array<GridFormat, 8> grid_formats{{
    {".png", [](const Path& path) { return parse_png(read_bytes(path)); }, open_png_writer, deflated_bit},
    {".txt", [](const Path& path) { return parse_txt(read_text(path)); }, open_txt_writer, 1},
    {".pbm", [](const Path& path) { return parse_pbm(read_bytes(path)); }, open_pbm_writer, 1.0 / 8},
    {".rle", [](const Path& path) { return parse_rle(read_text(path)); }, open_rle_writer, 0},
    {".csv", [](const Path& path) { return parse_csv(read_text(path)); }, open_csv_writer, 2},
    {".json", [](const Path& path) { return parse_json(read_text(path)); }, open_json_writer, 2},
    {".tmx", [](const Path& path) { return parse_tmx(read_text(path)); }, open_tmx_writer, 2},
    {".h5", [](const Path& path) { return read_snapshot(Hdf5Reader(path)); },
     [](const Path& path, const GridHeader& header) { return open_snapshot_writer(path, header); }, deflated_bit},
}};

GridFormat grid_format_of(const Path& path) {
  require_extension(path, grid_extensions());
  return *std::ranges::find(grid_formats, extension_of(path), &GridFormat::extension);
}

}  // namespace

std::vector<std::string> grid_extensions() {
  std::vector<std::string> extensions;
  extensions.reserve(grid_formats.size());
  for (const GridFormat& format : grid_formats) extensions.emplace_back(format.extension);
  return extensions;
}

StoredGrid read_grid(const Path& path) {
  const GridFormat format = grid_format_of(path == "-" ? "-.txt" : path);
  return blame(path == "-" ? "standard input" : path.string(), [&] { return format.read(path); });
}

Pins read_mask(const Path& path) {
  if (extension_of(path) != ".txt" && extension_of(path) != ".png") return {read_grid(path).grid};
  Pins pins = blame(path.string(), [&]() -> Pins {
    if (extension_of(path) == ".png") {
      const std::string bytes = read_bytes(path);
      return {parse_png(bytes, Shade::dark).grid, parse_png(bytes, Shade::not_light).grid};
    }
    const auto with_free_as = [text = read_text(path)](char cell) {
      std::string plain = text;
      std::ranges::replace_if(
          plain, [](char c) { return c == '?' || c == '-' || c == '_'; }, cell);
      return parse_txt(plain).grid;
    };
    try {
      return {with_free_as('.'), with_free_as('#')};
    } catch (const Unsupported&) {
      throw;
    } catch (const InputError& error) {
      refuse("{}, with ? for a cell that is free", error.marked());
    }
  });
  pins.floor.invert();
  return pins;
}

void require_grid_output(const Path& path, const GridHeader& header) {
  const GridFormat format = grid_format_of(path);
  if (extension_of(path) == ".png") blame(path.string(), [&] { return picture_size(header.size, header.scale); });
  require_writable(path, format.least_bytes_per_cell * static_cast<double>(header.size.cells()));
}

std::unique_ptr<GridWriter> open_grid_writer(const Path& path, const GridHeader& header) {
  return grid_format_of(path).open(path, header);
}

}  // namespace doline
