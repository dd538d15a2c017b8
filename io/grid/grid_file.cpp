#include "io/grid/grid_file.hpp"

#include <algorithm>
#include <array>

#include "io/base/input_file.hpp"
#include "io/base/png.hpp"
#include "io/grid/cutaway.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/hex_picture.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

enum class Holds { flat, volume, both };

/// Of a format that is made from all cells at once.
constexpr std::int64_t most_modelled_cells = std::int64_t{1} << 28;

constexpr std::int64_t most_outlined_cells = std::int64_t{1} << 24;

struct GridFormat {
  const char* extension;
  StoredGrid (*read)(const Path&);
  std::unique_ptr<GridWriter> (*open)(const Path&, const GridHeader&) = nullptr;
  double least_bytes_per_cell = 0;
  Holds holds = Holds::flat;
};

/// Deflate cannot shrink anything by more than 1032 times.
constexpr double deflated_bit = 1.0 / 8 / 1032;

StoredGrid read_json(const Path& path) {
  const std::string text = read_text(path);
  return is_json_map(text) ? parse_json_map(text, path.parent_path()) : parse_json(text);
}

StoredGrid read_pattern(const Path& path) { return parse_pattern(read_text(path)); }

constexpr std::array<GridFormat, 19> grid_formats{{
    {".png", [](const Path& path) { return parse_png(read_bytes(path)); }, open_png_writer, deflated_bit, Holds::both},
    {".txt", [](const Path& path) { return parse_txt(read_text(path)); }, open_txt_writer, 1},
    {".pbm", [](const Path& path) { return parse_pbm(read_bytes(path)); }, open_pbm_writer, 1.0 / 8},
    {".rle", read_pattern, open_rle_writer, 0},
    {".csv", [](const Path& path) { return parse_csv(read_text(path)); }, open_csv_writer, 2},
    {".json", read_json, open_json_writer, 2},
    {".tmx", [](const Path& path) { return parse_tmx(read_text(path), path.parent_path()); }, open_tmx_writer, 2},
    {".h5", [](const Path& path) { return read_snapshot(Hdf5Reader(path)); },
     [](const Path& path, const GridHeader& header) { return open_snapshot_writer(path, header); }, deflated_bit,
     Holds::both},
    {".npy", [](const Path& path) { return parse_npy(read_bytes(path)); }, open_npy_writer, 1, Holds::both},
    {".svg", nullptr, open_svg_writer, 0},
    {".vox", nullptr, open_vox_writer, 0, Holds::volume},
    {".vti", nullptr, open_vti_writer, 1, Holds::volume},
    {".glb", nullptr, open_glb_writer, 0, Holds::volume},
    {".tmj", read_json},
    {".cells", read_pattern},
    {".lif", read_pattern},
    {".life", read_pattern},
    {".mc", read_pattern},
    {".mcl", read_pattern},
}};

std::vector<std::string> extensions_for(bool writing) {
  std::vector<std::string> extensions;
  for (const GridFormat& format : grid_formats) {
    if (writing ? format.open != nullptr : format.read != nullptr) extensions.emplace_back(format.extension);
  }
  return extensions;
}

std::string extension_under_gzip(const Path& path) {
  return extension_of(extension_of(path) == ".gz" ? path.stem() : path);
}

GridFormat grid_format_of(const Path& path, bool writing = true) {
  const std::string extension = writing ? extension_of(path) : extension_under_gzip(path);
  if (writing) require_extension(path, extensions_for(writing));
  if (std::ranges::count(extensions_for(writing), extension) == 0) {
    refuse("{}: the extension is not one that doline reads; convert the file to {}", path.string(),
           one_of(extensions_for(writing)));
  }
  return *std::ranges::find(grid_formats, extension, &GridFormat::extension);
}

void warn_of_scale(const Path& path, const StoredGrid& stored, const Context& context) {
  if (stored.lost_scale <= 1) return;
  context.warn(
      phrase("{0}: it does not record its scale, so each pixel is read as a cell; if a cell was {1} wide, first "
             "convert the picture by giving it as the `input` of a cave, with `steps=0` and `input_scale={1}`",
             path.string(), stored.lost_scale));
}

}  // namespace

bool is_endless(const Record& facts) { return to_text(lookup(facts, "endless")) == "true"; }

std::optional<Lattice> lattice_in(const Record& facts) {
  const Value rule = lookup(facts, "rule");
  return rule == Value() ? std::nullopt : std::optional(parse_rule_and_fill(to_text(rule)).rule.lattice);
}

Extent size_in(const Record& facts) {
  return {lookup_integer(facts, "width"), lookup_integer(facts, "height"),
          lookup(facts, "depth") == Value() ? 0 : lookup_integer(facts, "depth", 1)};
}

void assign_size(Record& facts, Extent size) {
  assign(facts, "width", size.width);
  assign(facts, "height", size.height);
  if (size.is_3d()) assign(facts, "depth", size.depth);
}

bool is_inverted(const Record& facts) { return lookup(facts, "invert") == Value(true); }

std::vector<std::string> grid_extensions() { return extensions_for(true); }

StoredGrid read_grid(const Path& path, const Context& context) {
  const GridFormat format = grid_format_of(path == "-" ? "-.txt" : path, false);
  const std::string name = path == "-" ? "standard input" : printable(path.string());
  StoredGrid stored = blame(name, [&] { return format.read(path); });
  for (const std::string& doubt : stored.doubts) context.warn(phrase("{}: {}", name, doubt));
  return stored;
}

StoredGrid read_cells(const Path& path, const Context& context) {
  StoredGrid stored = read_grid(path, context);
  warn_of_scale(path, stored, context);
  return stored;
}

Pins read_mask(const Path& path, const Context& context) {
  const std::string extension = extension_under_gzip(path);
  if (extension != ".txt" && extension != ".png") return {read_cells(path, context).grid};
  Pins pins = blame(path.string(), [&]() -> Pins {
    if (extension == ".png") {
      const std::string bytes = read_bytes(path);
      StoredGrid dark = parse_png(bytes, Shade::dark);
      warn_of_scale(path, dark, context);
      return {std::move(dark.grid), parse_png(bytes, Shade::not_light).grid};
    }
    const std::string text = read_text(path);
    return {parse_txt(text, Free::floor).grid, parse_txt(text, Free::wall).grid};
  });
  pins.floor.invert();
  return pins;
}

Pins read_stamp(const Path& path, const Context& context) {
  Pins pins = read_mask(path, context);
  if (!pins.floor.empty()) return pins;
  pins.floor = pins.wall;
  pins.floor.invert();
  return pins;
}

FillMap read_fill_map(const Path& path) {
  if (extension_of(path) != ".png") refuse("{}: a fill map must be a .png; convert it", printable(path.string()));
  return blame(printable(path.string()), [&] { return parse_fill_map(read_bytes(path)); });
}

void require_grid_output(const Path& path, const GridHeader& header) {
  const GridFormat format = grid_format_of(path);
  const Extent size = header.size;
  const std::string extension = extension_of(path);
  if (format.holds == Holds::flat && size.is_3d())
    refuse("{}: that format is flat, and the cave is {}; use .npy, .h5, .vox, .vti, .glb, .png, .gif or .html",
           path.string(), to_string(size));
  if (format.holds == Holds::volume && !size.is_3d())
    refuse("{}: that format is for three dimensions; give a `size` of WxHxD, or use another format", path.string());
  if ((extension == ".vox" || extension == ".glb") && size.cells() > most_modelled_cells)
    refuse("{}: a model has at most 2^28 cells, not {}; use a smaller size, or .vti", path.string(), to_string(size));
  if (extension == ".svg" && size.cells() > most_outlined_cells)
    refuse("{}: outlines are drawn for at most 2^24 cells, not {}; use a smaller size, or .png", path.string(),
           to_string(size));
  if (extension == ".png") {
    blame(path.string(), [&] {
      if (header.shrink > 1) return overview_size(header);
      if (size.is_3d() || header.hex) require_memory(BitGrid::bytes_for(size), "its picture");
      return size.is_3d() ? picture_size(cutaway_size(size, header.scale), 1)
             : header.hex ? picture_size(HexPicture(size, header.scale).size(), 1)
                          : picture_size(size, header.scale);
    });
  }
  if (extension == ".png" && header.shrink > 1) return require_writable(path);
  require_writable(path, format.least_bytes_per_cell * static_cast<double>(header.size.cells()));
}

std::unique_ptr<GridWriter> open_grid_writer(const Path& path, const GridHeader& header) {
  return grid_format_of(path).open(path, header);
}

}  // namespace doline
