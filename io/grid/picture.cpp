// Grids as PNG pictures. Any PNG can be read: a dark, opaque pixel is wall, unless its facts name that colour.
#include <png.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "io/base/json.hpp"
#include "io/base/png.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::uint32_t packed_colour(Colour colour) {
  return std::uint32_t{colour.red} << 16 | std::uint32_t{colour.green} << 8 | colour.blue;
}

/// Version 0.1.0 gave some regions these, which are darker than a middle grey.
constexpr std::array<std::uint32_t, 3> dark_region_colours{0x009e73, 0x0072b2, 0xd55e00};

/// The side of the largest squares of which the grid is made.
std::int64_t block_side(const BitGrid& grid) {
  std::int64_t side = std::gcd(grid.width(), grid.height());
  for (std::int64_t y = 0; y < grid.height() && side > 1; ++y) {
    stop_if_interrupted();
    for (std::int64_t x = 0; x < grid.width(); ++x) {
      if (x > 0 && grid.wall({x, y}) != grid.wall({x - 1, y})) side = std::gcd(side, x);
      if (y > 0 && grid.wall({x, y}) != grid.wall({x, y - 1})) side = std::gcd(side, y);
    }
  }
  return side;
}

class PngReader {
 public:
  PngReader(std::string_view bytes, Shade wall)
      : rest_(bytes), wall_(wall), file_bytes_(static_cast<double>(bytes.size())) {
    const auto on_error = [](png_structp, png_const_charp cause) { refuse("is not a whole PNG picture ({})", cause); };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  StoredGrid read() {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, &rest_, [](png_structp png, png_bytep target, std::size_t count) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (count > rest.size()) png_error(png, "it is cut short");
      std::memcpy(target, rest.data(), count);
      rest.remove_prefix(count);
    });
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png_, info_);
    pixels_ = {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    const double raw_bytes = static_cast<double>(png_get_rowbytes(png_, info_)) * static_cast<double>(pixels_.height);
    if (raw_bytes > 1032 * file_bytes_) {  // The most that deflate can do.
      refuse("its header claims {} pixels, more than its {} can hold; it is damaged or cut short", to_string(pixels_),
             format_bytes(file_bytes_));
    }
    require_memory(20.0 * static_cast<double>(pixels_.width), "a row of the picture");

    StoredGrid result{BitGrid(), facts()};
    if (lookup(result.facts, "color_regions") == Value(true)) wall_ = Shade::dark;
    note_colours(result.facts);
    const std::optional<std::int64_t> stored_scale = scale_of(result.facts);
    const std::int64_t scale = result.scale = stored_scale.value_or(1);
    result.grid = BitGrid({pixels_.width / scale, pixels_.height / scale});
    read_pixels(result.grid, scale);
    png_read_end(png_, nullptr);
    if (!stored_scale && has_floor_colour_) result.lost_scale = block_side(result.grid);
    return result;
  }

  /// After `read`: whether it took regions for wall, since the fact that they are regions was lost.
  [[nodiscard]] bool met_dark_regions() const {
    return has_floor_colour_ && has_region_colour_ && wall_ == Shade::darker_half;
  }

 private:
  [[nodiscard]] Record facts() const {
    png_textp texts = nullptr;
    const int count = png_get_text(png_, info_, &texts, nullptr);
    for (int i = 0; i < count; ++i) {
      if (lower(texts[i].key) == png_keyword) return record_from_json(texts[i].text);
    }
    return {};
  }

  void note_colours(const Record& facts) {
    CaveLook look;
    set_from(settings_of(look), facts);
    if (record_of(look).empty()) return;
    // The marks stand on floor, which an inverted picture shows as wall.
    const bool inverted = lookup(facts, "invert") == Value(true);
    for (const Colour colour : look.palette())
      named_colours_.emplace_back(packed_colour(colour), colour == look.wall || (inverted && colour != look.floor));
  }

  [[nodiscard]] bool is_wall(const png_byte* pixel, std::uint32_t colour) const {
    if (pixel[3] < 128) return wall_ == Shade::not_light;
    for (const auto& [named_colour, wall] : named_colours_) {
      if (named_colour == colour) return wall;
    }
    const int limit = wall_ == Shade::dark ? 64'000 : wall_ == Shade::not_light ? 200'000 : 128'000;
    return 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] < limit;
  }

  /// The stored scale holds unless the picture has been resized since.
  [[nodiscard]] std::optional<std::int64_t> scale_of(const Record& facts) const {
    if (lookup(facts, "scale") == Value()) return std::nullopt;
    const std::int64_t scale = lookup_integer(facts, "scale", 1, 1 << 16);
    const Extent size{lookup_integer(facts, "width", 1, max_side), lookup_integer(facts, "height", 1, max_side)};
    return Extent{size.width * scale, size.height * scale} == pixels_ ? std::optional(scale) : std::nullopt;
  }

  void read_pixels(BitGrid& grid, std::int64_t scale) {
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    png_read_update_info(png_, info_);
    std::vector<png_byte> row(png_get_rowbytes(png_, info_));
    const bool interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? 7 : 1); ++pass) {
      const Point start = interlaced ? Point{PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)} : Point{};
      const Point gap = interlaced ? Point{1 << PNG_PASS_COL_SHIFT(pass), 1 << PNG_PASS_ROW_SHIFT(pass)} : Point{1, 1};
      for (std::int64_t y = start.y; y < pixels_.height && start.x < pixels_.width; y += gap.y) {
        stop_if_interrupted();
        png_read_row(png_, row.data(), nullptr);
        if (y % scale != scale / 2) continue;
        const png_byte* pixel = row.data();
        for (std::int64_t x = start.x; x < pixels_.width; x += gap.x, pixel += 4) {
          const std::uint32_t colour = packed_colour({pixel[0], pixel[1], pixel[2]});
          has_floor_colour_ |= colour == packed_colour(floor_colour);
          has_region_colour_ |= std::ranges::count(dark_region_colours, colour) > 0;
          const bool wall = is_wall(pixel, colour);
          if (scale == 1) {
            grid.set({x, y}, wall);
          } else if (x % scale == scale / 2) {
            grid.set({x / scale, y / scale}, wall);
          }
        }
      }
    }
  }

  std::string_view rest_;
  Shade wall_;
  double file_bytes_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  Extent pixels_;
  std::vector<std::pair<std::uint32_t, bool>> named_colours_;  ///< Each with whether it is wall.
  bool has_floor_colour_ = false;
  bool has_region_colour_ = false;
};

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

/// The picture with its text before its pixels, where some programs put it after them; or nothing if it is so already.
/// It also refuses a chunk that is cut short, for which libpng would allocate as much as it claims.
std::string with_text_first(std::string_view bytes) {
  if (!bytes.starts_with("\x89PNG")) return {};
  std::size_t pixels_at = 0;
  std::string late_text;
  for (std::size_t at = 8; at + 8 <= bytes.size() && bytes.substr(at + 4, 4) != "IEND";) {
    const std::string_view kind = bytes.substr(at + 4, 4);
    const std::size_t length = 12 + std::size_t{png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]))};
    if (at + length > bytes.size()) refuse("is damaged or cut short");
    if (kind == "IDAT" && pixels_at == 0) pixels_at = at;
    if (pixels_at > 0 && (kind == "tEXt" || kind == "zTXt" || kind == "iTXt")) late_text += bytes.substr(at, length);
    at += length;
  }
  return late_text.empty() ? "" : std::string(bytes).insert(pixels_at, late_text);
}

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
  const Extent size = picture_size(header.size, header.scale);
  Record facts = picture_facts(header);
  assign(facts, "color_regions", true);
  PngWriter png(file, size, palette, facts);
  const std::uint32_t largest = regions.largest();
  std::vector<std::uint8_t> pixels;
  for (std::int64_t y = 0; y < header.size.height; ++y) {
    pixels.assign(static_cast<std::size_t>(size.width), 1);
    regions.for_each_run(y, [&](Area run, std::uint32_t region) {
      std::fill_n(pixels.begin() + run.corner.x * header.scale, run.size.width * header.scale,
                  region == largest ? 0 : first_other + region % others.size());
    });
    header.look.mark(y, header.spawn, header.scale, pixels.data());
    for (int i = 0; i < header.scale; ++i) png.write_row(pixels.data());
  }
  png.close();
}

Record picture_facts(const GridHeader& header) {
  Record facts = header.facts;
  assign(facts, "width", header.size.width);
  assign(facts, "height", header.size.height);
  assign(facts, "scale", std::int64_t{header.scale});
  for (const auto& [name, value] : record_of(header.look)) assign(facts, name, value);
  return facts;
}

StoredGrid parse_png(std::string_view bytes, Shade wall) {
  const std::string reordered = with_text_first(bytes);
  if (!reordered.empty()) bytes = reordered;
  PngReader reader(bytes, wall);
  StoredGrid stored = reader.read();
  return reader.met_dark_regions() ? PngReader(bytes, Shade::dark).read() : std::move(stored);
}

std::unique_ptr<GridWriter> open_png_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<PngGridWriter>(path, header);
}

}  // namespace doline
