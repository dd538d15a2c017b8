// Reading any PNG as a grid. A dark, opaque pixel is wall, unless the picture's facts or its labels say otherwise.
#include <png.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "io/base/png.hpp"
#include "io/base/png_facts.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/hex_picture.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/grid/digest.hpp"

namespace doline {
namespace {

constexpr std::uint32_t packed_colour(Colour colour) {
  return std::uint32_t{colour.red} << 16 | std::uint32_t{colour.green} << 8 | colour.blue;
}

/// By ITU-R BT.601, from 0 to 255,000.
constexpr int brightness_of(Colour colour) { return 299 * colour.red + 587 * colour.green + 114 * colour.blue; }

/// Stored pictures of regions may have these for floor, though they are darker than a middle grey.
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

/// Red, green, blue and alpha, with 8 or 16 bits each.
struct PngPixel {
  const png_byte* bytes;
  std::size_t sample_bytes;

  [[nodiscard]] Colour colour() const { return {bytes[0], bytes[sample_bytes], bytes[2 * sample_bytes]}; }
  [[nodiscard]] bool is_clear() const { return bytes[3 * sample_bytes] < 128; }

  /// Its colour with all its bits, or one value for all clear pixels.
  [[nodiscard]] std::uint64_t exact() const {
    if (is_clear()) return UINT64_MAX;
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < 3 * sample_bytes; ++i) value = value << 8 | bytes[i];
    return value;
  }
};

class PngReader {
 public:
  PngReader(std::string_view bytes, const Record& facts, Shade wall)
      : rest_(bytes),
        facts_(facts),
        inverted_(is_inverted(facts)),
        wall_(wall),
        file_bytes_(static_cast<double>(bytes.size())) {
    const auto on_error = [](png_structp, png_const_charp cause) {
      refuse("is not a complete PNG picture ({})", cause);
    };
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Each pixel's fill, by its brightness on white.
  FillMap read_fills() {
    read_header();
    require_memory(16.0 * static_cast<double>(pixels_.cells()), "the picture");
    png_set_scale_16(png_);
    ask_for_colours();
    const auto row_bytes = static_cast<std::size_t>(4 * pixels_.width);
    std::vector<png_byte> bytes(row_bytes * static_cast<std::size_t>(pixels_.height));
    std::vector<png_bytep> rows;
    for (std::size_t at = 0; at < bytes.size(); at += row_bytes) rows.push_back(&bytes[at]);
    png_set_interlace_handling(png_);
    png_read_image(png_, rows.data());
    png_read_end(png_, nullptr);

    FillMap map{pixels_};
    for (std::size_t at = 0; at < bytes.size(); at += 4) {
      const int darkness = 255 - (brightness_of(PngPixel{&bytes[at], 1}.colour()) + 500) / 1000;
      map.fills.push_back(fill_of_grey(static_cast<std::uint8_t>(255 - (darkness * bytes[at + 3] + 127) / 255)));
    }
    return map;
  }

  StoredGrid read() {
    read_header();
    StoredGrid result{BitGrid(), facts_};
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

  /// After `read`: whether its pixels are the numbers 0 and 1, which both look black.
  [[nodiscard]] bool met_labels() const { return facts_.empty() && several_colours_ && only_labels_; }

  /// After `read`: refuses a picture whose colours differ, but were all taken for the same.
  void require_contrast() const {
    // A mask is read once for its walls and once for its floor, and may well pin only one of them.
    const bool all_dark = !has_floor_ && wall_ != Shade::not_light;
    const bool all_light = !has_wall_ && wall_ != Shade::dark;
    if (!facts_.empty() || !several_colours_ || has_floor_colour_ || !(all_dark || all_light)) return;
    refuse(
        "its colours are all {}, so wall and floor cannot be distinguished; make wall black and floor white, or 1 and "
        "0",
        all_dark ? "dark" : "light or clear");
  }

 private:
  void read_header() {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, &rest_, [](png_structp png, png_bytep target, std::size_t count) {
      auto& rest = *static_cast<std::string_view*>(png_get_io_ptr(png));
      if (count > rest.size()) png_error(png, "it is cut short");
      std::memcpy(target, rest.data(), count);
      rest.remove_prefix(count);
    });
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    // All chunks but those of the pixels are passed over, so that no compressed text can fill the memory.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    pixels_ = {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    const double raw_bytes = static_cast<double>(png_get_rowbytes(png_, info_)) * static_cast<double>(pixels_.height);
    if (raw_bytes > 1032 * file_bytes_) {  // The most that deflate can do.
      refuse("its header claims {} pixels, more than its {} can hold; it is damaged or cut short", to_string(pixels_),
             format_bytes(file_bytes_));
    }
    require_memory(32.0 * static_cast<double>(pixels_.width), "a row of the picture");
  }

  /// From now on a pixel is as PngPixel has it.
  void ask_for_colours() {
    png_set_expand(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
  }

  void note_colours(const Record& facts) {
    CaveLook look;
    set_from(settings_of(look), facts);
    if (record_of(look).empty()) return;
    const Colour wall = inverted_ ? look.floor : look.wall;
    for (const Colour colour : look.palette()) named_colours_.emplace_back(colour, colour == wall);
  }

  [[nodiscard]] bool is_wall(PngPixel pixel) const {
    if (wall_ == Shade::label) return pixel.exact() != 0;
    if (pixel.is_clear()) return wall_ == Shade::not_light;
    const Colour colour = pixel.colour();
    for (const auto& [named_colour, wall] : named_colours_) {
      if (named_colour == colour) return wall;
    }
    // Between the two limits lie a mask's middle greys.
    constexpr int dark_limit = 64'000;
    constexpr int light_limit = 200'000;
    constexpr int middle = 128'000;
    const int brightness = brightness_of(colour);
    const bool dark = brightness < dark_limit;
    const bool light = brightness >= light_limit;
    if (wall_ == Shade::dark) return inverted_ ? light : dark;
    if (wall_ == Shade::not_light) return inverted_ ? !dark : !light;
    return (brightness < middle) != inverted_;
  }

  /// Whether it is wall. Most pixels are as the last one was, and need no second look.
  bool take_pixel(PngPixel pixel) {
    const std::uint64_t exact = pixel.exact();
    if (exact == last_pixel_) return last_is_wall_;
    const std::uint64_t label_one = pixel.sample_bytes == 1 ? 0x01'01'01 : 0x0001'0001'0001;
    const std::uint32_t colour = packed_colour(pixel.colour());
    several_colours_ |= last_pixel_.has_value();
    only_labels_ &= exact == 0 || exact == label_one;
    has_floor_colour_ |= colour == packed_colour(floor_colour);
    has_region_colour_ |= std::ranges::count(dark_region_colours, colour) > 0;
    last_pixel_ = exact;
    last_is_wall_ = is_wall(pixel);
    (last_is_wall_ ? has_wall_ : has_floor_) = true;
    return last_is_wall_;
  }

  /// The stored scale holds unless the picture has been resized since.
  [[nodiscard]] std::optional<std::int64_t> scale_of(const Record& facts) const {
    if (lookup(facts, "scale") == Value()) return std::nullopt;
    const std::int64_t scale = lookup_integer(facts, "scale", 1, 1 << 16);
    const Extent size{lookup_integer(facts, "width", 1, max_side), lookup_integer(facts, "height", 1, max_side)};
    return Extent{size.width * scale, size.height * scale} == pixels_ ? std::optional(scale) : std::nullopt;
  }

  /// The first two colours of the palette.
  [[nodiscard]] std::array<std::array<png_byte, 4>, 2> two_colours() const {
    png_colorp palette = nullptr;
    png_bytep opacities = nullptr;
    int colours = 0;
    int clear = 0;
    png_get_PLTE(png_, info_, &palette, &colours);
    png_get_tRNS(png_, info_, &opacities, &clear, nullptr);
    const auto entry = [&](int i) {
      const png_color colour = i < colours ? palette[i] : png_color{};
      return std::array{colour.red, colour.green, colour.blue, i < clear ? opacities[i] : png_byte{255}};
    };
    return {entry(0), entry(1)};
  }

  /// For a bit a pixel and a pixel a cell, as doline writes large caves.
  void read_packed_pixels(BitGrid& grid) {
    png_set_packswap(png_);
    for (std::int64_t y = 0; y < pixels_.height; ++y) {
      stop_if_interrupted();
      png_read_row(png_, grid.bytes(y), nullptr);
      grid.trim_row(y);
    }
    const std::int64_t ones = tally(grid, best_isa()).walls;
    const auto colours = two_colours();
    const bool zero_is_wall = take_pixel({colours[ones == pixels_.cells() ? 1 : 0].data(), 1});
    const bool one_is_wall = take_pixel({colours[ones == 0 ? 0 : 1].data(), 1});
    if (zero_is_wall == one_is_wall) return grid.paint({{}, grid.size()}, one_is_wall);
    if (zero_is_wall) grid.invert();
  }

  void read_pixels(BitGrid& grid, std::int64_t scale) {
    const bool interlaced = png_get_interlace_type(png_, info_) != PNG_INTERLACE_NONE;
    if (scale == 1 && !interlaced && png_get_bit_depth(png_, info_) == 1 &&
        png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE)
      return read_packed_pixels(grid);
    ask_for_colours();
    png_read_update_info(png_, info_);
    std::vector<png_byte> row(png_get_rowbytes(png_, info_));
    const std::size_t sample_bytes = png_get_bit_depth(png_, info_) / 8;
    for (int pass = 0; pass < (interlaced ? 7 : 1); ++pass) {
      const Point start = interlaced ? Point{PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass)} : Point{};
      const Point gap = interlaced ? Point{1 << PNG_PASS_COL_SHIFT(pass), 1 << PNG_PASS_ROW_SHIFT(pass)} : Point{1, 1};
      for (std::int64_t y = start.y; y < pixels_.height && start.x < pixels_.width; y += gap.y) {
        stop_if_interrupted();
        png_read_row(png_, row.data(), nullptr);
        if (y % scale != scale / 2) continue;
        PngPixel pixel{row.data(), sample_bytes};
        for (std::int64_t x = start.x; x < pixels_.width; x += gap.x, pixel.bytes += 4 * sample_bytes) {
          const bool wall = take_pixel(pixel);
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
  const Record& facts_;
  bool inverted_;
  Shade wall_;
  double file_bytes_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
  Extent pixels_;
  std::vector<std::pair<Colour, bool>> named_colours_;  ///< Each with whether it is wall.
  std::optional<std::uint64_t> last_pixel_;
  bool last_is_wall_ = false;
  bool has_wall_ = false;
  bool has_floor_ = false;
  bool several_colours_ = false;
  bool only_labels_ = true;
  bool has_floor_colour_ = false;
  bool has_region_colour_ = false;
};

}  // namespace

namespace {

StoredGrid read_squares(std::string_view bytes, const Record& facts, Shade wall) {
  PngReader reader(bytes, facts, wall);
  StoredGrid stored = reader.read();
  if (reader.met_labels()) return PngReader(bytes, facts, Shade::label).read();
  if (reader.met_dark_regions()) return PngReader(bytes, facts, Shade::dark).read();
  reader.require_contrast();
  return stored;
}

/// Each cell is the pixel at its centre.
StoredGrid read_hexagons(std::string_view bytes, const Record& facts, Shade wall) {
  const Extent size = size_in(facts);
  check_extent(size);
  const HexPicture picture(size, static_cast<int>(lookup_integer(facts, "hexagon_width", 8, 1024)));
  Record of_pixels = facts;
  assign_size(of_pixels, picture.size());
  assign(of_pixels, "scale", std::int64_t{1});
  const BitGrid pixels = read_squares(bytes, of_pixels, wall).grid;
  if (pixels.size() != picture.size())
    refuse("its hexagons have been resized or cropped, so they cannot be read; keep a cave as .h5 or .tmx");
  BitGrid grid(size);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) grid.set({x, y}, pixels.wall(picture.centre_of({x, y})));
  }
  return {.grid = std::move(grid), .facts = facts, .scale = picture.hexagon_width()};
}

}  // namespace

FillMap parse_fill_map(std::string_view png_bytes) { return PngReader(png_bytes, {}, Shade::dark).read_fills(); }

StoredGrid parse_png(std::string_view bytes, Shade wall) {
  const Record facts = png_facts(bytes);
  if (lookup(facts, "shrink") != Value()) refuse("is only an overview of a cave; keep the cave itself as .h5");
  if (lookup(facts, "depth") != Value())
    refuse("is only a view of a cave in three dimensions; keep such a cave as .h5 or .npy");
  const bool of_hexagons = lookup(facts, "hexagon_width") != Value() && lookup(facts, "strip") == Value();
  return (of_hexagons ? read_hexagons : read_squares)(bytes, facts, wall);
}

}  // namespace doline
