// Writing grids as PNG pictures.
#include <algorithm>

#include "io/base/png.hpp"
#include "io/grid/cutaway.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/hex_picture.hpp"

namespace doline {
namespace {

class PngGridWriter : public GridFileWriter {
 public:
  PngGridWriter(const Path& path, const GridHeader& header)
      : GridFileWriter(path),
        header_(header),
        packed_(header.scale == 1 && !header.look.show_spawn),
        png_(file_, picture_size(header.size, header.scale), header.look.palette(), picture_facts(header), packed_) {}

  void write(const Band& band) override {
    const int scale = header_.scale;
    std::vector<std::uint8_t> pixels(packed_ ? 0 : static_cast<std::size_t>(band.grid.width() * scale));
    for (std::int64_t y = 0; y < band.rows; ++y) {
      if (!packed_) header_.look.draw(band, y, header_.spawn, scale, pixels.data());
      for (int i = 0; i < scale; ++i) png_.write_row(packed_ ? band.grid.bytes(y) : pixels.data());
    }
  }

  void close(const Tally& /*tally*/) override { png_.close(); }

 private:
  GridHeader header_;
  bool packed_;
  PngWriter png_;
};

class HexPngWriter : public WholeGridWriter {
 public:
  using WholeGridWriter::WholeGridWriter;

  void close(const Tally& /*tally*/) override {
    const HexPicture picture(header_.size, header_.scale);
    PngWriter png(file_, picture.size(), header_.look.palette(), picture_facts(header_));
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(picture.size().width));
    for (std::int64_t y = 0; y < picture.size().height; ++y) {
      picture.draw(y, grid_, header_.look, header_.spawn, pixels.data());
      png.write_row(pixels.data());
    }
    png.close();
  }
};

class CutawayWriter : public WholeGridWriter {
 public:
  using WholeGridWriter::WholeGridWriter;
  void close(const Tally& /*tally*/) override { write_cutaway(file_, header_, grid_); }
};

}  // namespace

void write_region_picture(OutputFile& file, const GridHeader& header, const Labels& regions) {
  // The largest region keeps the floor's colour. The others take turns at colours of Okabe and Ito's and of Tol's,
  // which the colour-blind can tell apart. All are lighter than a middle grey, so any reader takes them for floor.
  std::vector<Colour> others{{230, 159, 0},   {86, 180, 233},  {68, 187, 153},
                             {221, 221, 221}, {238, 136, 102}, {204, 121, 167}};
  std::vector<Colour> palette = header.look.palette();
  const std::size_t first_other = palette.size();
  for (const Colour taken : palette) std::erase(others, taken);
  palette.insert(palette.end(), others.begin(), others.end());
  const HexPicture hexagons(header.size, header.scale);
  const Extent size = header.hex ? hexagons.size() : picture_size(header.size, header.scale);
  Record facts = picture_facts(header);
  assign(facts, "color_regions", true);
  PngWriter png(file, size, palette, facts);
  const std::uint32_t largest = regions.largest();
  const auto draw_row_of_cells = [&](std::int64_t y, int scale, std::uint8_t* row) {
    std::fill_n(row, header.size.width * scale, 1);
    regions.for_each_run(y, [&](Area run, std::uint32_t region) {
      std::fill_n(row + run.corner.x * scale, run.size.width * scale,
                  region == largest ? 0 : first_other + region % others.size());
    });
    header.look.mark(y, header.spawn, scale, row);
  };
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(size.width));
  if (header.hex) {
    std::vector<std::uint8_t> cells(static_cast<std::size_t>(header.size.cells()));
    for (std::int64_t y = 0; y < header.size.height; ++y) draw_row_of_cells(y, 1, cells.data() + y * header.size.width);
    for (std::int64_t y = 0; y < size.height; ++y) {
      hexagons.draw(
          y, [&](Point cell) { return cells[static_cast<std::size_t>(cell.y * header.size.width + cell.x)]; },
          pixels.data());
      png.write_row(pixels.data());
    }
  } else {
    for (std::int64_t y = 0; y < header.size.height; ++y) {
      draw_row_of_cells(y, header.scale, pixels.data());
      for (int i = 0; i < header.scale; ++i) png.write_row(pixels.data());
    }
  }
  png.close();
}

Record picture_facts(const GridHeader& header) {
  Record facts = header.facts;
  assign_size(facts, header.size);
  if (header.hex) assign(facts, "hexagon_width", std::int64_t{HexPicture(header.size, header.scale).hexagon_width()});
  assign(facts, "scale", std::int64_t{header.scale});
  for (const auto& [name, value] : record_of(header.look)) assign(facts, name, value);
  return facts;
}

std::unique_ptr<GridWriter> open_png_writer(const Path& path, const GridHeader& header) {
  if (header.shrink > 1) return open_overview_writer(path, header);
  if (header.size.is_3d()) return std::make_unique<CutawayWriter>(path, header);
  if (header.hex) return std::make_unique<HexPngWriter>(path, header);
  return std::make_unique<PngGridWriter>(path, header);
}

}  // namespace doline
