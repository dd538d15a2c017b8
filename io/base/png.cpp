#include "io/base/png.hpp"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "io/base/encodings.hpp"
#include "io/base/json.hpp"
#include "io/base/png_chunks.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

namespace {

/// Smaller pictures take milliseconds, and zlib packs them better.
constexpr std::int64_t most_pixels_for_zlib = 1 << 22;

/// Pillow refuses a picture with a text that unpacks to more.
constexpr std::size_t most_compressed_text = 1 << 20;

std::string facts_chunk(const Record& facts, bool compress) {
  if (facts.empty()) return "";
  const std::string json = to_json(facts);
  const std::string keyword = png_keyword + std::string(1, '\0');
  if (!compress || json.size() >= most_compressed_text) return png_chunk("tEXt", keyword + json);
  return png_chunk("zTXt", keyword + static_cast<char>(PNG_COMPRESSION_TYPE_BASE) + deflated(json));
}

}  // namespace

struct PngWriter::Library {
  png_structp png = nullptr;
  png_infop info = nullptr;
  std::optional<PngPixelChunks> large;
  ~Library() { png_destroy_write_struct(&png, &info); }
};

Extent picture_size(Extent cells, int scale) {
  const Extent size{cells.width * scale, cells.height * scale};
  if (std::max(size.width, size.height) > PNG_UINT_31_MAX) {
    refuse("{} pixels is more than a PNG can hold; use a smaller size or `scale`, or .h5", to_string(size));
  }
  require_memory(3.0 * static_cast<double>(size.width), "a row of the picture");
  return size;
}

void draw_row(const BitGrid& grid, std::int64_t y, int scale, std::uint8_t* pixels) {
  std::int64_t x = 0;
  for (; scale == 1 && x + 8 <= grid.width(); x += 8) {
    const std::uint64_t apart = (grid.bytes(y)[x / 8] * std::uint64_t{0x0101010101010101}) & 0x8040201008040201;
    const std::uint64_t ones = ((apart + 0x7f7f7f7f7f7f7f7f) >> 7) & 0x0101010101010101;
    std::memcpy(pixels + x, &ones, 8);
  }
  for (; x < grid.width(); ++x) std::fill_n(pixels + x * scale, scale, grid.wall({x, y}) ? 1 : 0);
}

PngWriter::PngWriter(OutputFile& file, Extent size, const std::vector<Colour>& palette, const Record& facts,
                     bool packed, bool last_is_clear)
    : file_(file), library_(std::make_unique<Library>()) {
  const auto on_error = [](png_structp, png_const_charp cause) { fail("libpng: {}", cause); };
  png_structp png = library_->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr);
  png_infop info = library_->info = png_create_info_struct(png);
  if (info == nullptr) throw std::bad_alloc();
  const auto on_write = [](png_structp writer, png_bytep bytes, std::size_t count) {
    static_cast<OutputFile*>(png_get_io_ptr(writer))->write({reinterpret_cast<const char*>(bytes), count});
  };
  png_set_write_fn(png, &file, on_write, [](png_structp) {});
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  const int depth = palette.size() <= 2 ? 1 : palette.size() <= 4 ? 2 : palette.size() <= 16 ? 4 : 8;
  png_set_IHDR(png, info, static_cast<png_uint_32>(size.width), static_cast<png_uint_32>(size.height), depth,
               PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> colours(palette.size());
  std::ranges::transform(palette, colours.begin(), [](Colour c) { return png_color{c.red, c.green, c.blue}; });
  png_set_PLTE(png, info, colours.data(), static_cast<int>(colours.size()));
  if (last_is_clear) {
    std::vector<png_byte> opacities(colours.size(), 255);
    opacities.at(colours.size() - 1) = 0;
    png_set_tRNS(png, info, opacities.data(), static_cast<int>(opacities.size()), nullptr);
  }
  if (packed) png_set_compression_strategy(png, Z_RLE);  // As small on caves as a full search, and far faster.
  png_set_compression_buffer_size(png, 1 << 16);
  png_write_info(png, info);
  file.write(facts_chunk(facts, false));
  (packed ? png_set_packswap : png_set_packing)(png);
  if (size.cells() > most_pixels_for_zlib) library_->large.emplace(file, size, depth, packed);
}

PngWriter::~PngWriter() = default;

void PngWriter::write_row(const std::uint8_t* pixels) {
  stop_if_interrupted();
  if (library_->large) return library_->large->write_row(pixels);
  png_write_row(library_->png, pixels);
}

void PngWriter::close(const Record& facts) {
  file_.write(facts_chunk(facts, true));
  file_.write(png_chunk("IEND", ""));
  file_.close();
}

}  // namespace doline
