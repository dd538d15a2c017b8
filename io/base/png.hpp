// Writing paletted PNG pictures, a row at a time.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "io/base/output_file.hpp"
#include "kernels/bit_grid.hpp"
#include "settings/types.hpp"

namespace doline {

struct Colour {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;

  friend bool operator==(const Colour&, const Colour&) = default;
};

inline constexpr Colour floor_colour{255, 255, 0};
inline constexpr Colour wall_colour{0, 0, 0};

/// The keyword of the text chunk that holds a picture's facts, as JSON.
inline constexpr const char* png_keyword = "doline";

/// The pixels of that many cells. Throws InputError beyond PNG's limit, or if a row would not fit in memory.
Extent picture_size(Extent cells, int scale);

/// Writes a row of cells as one byte a pixel: 0 for floor and 1 for wall.
void draw_row(const BitGrid& grid, std::int64_t y, int scale, std::uint8_t* pixels);

class PngWriter {
 public:
  /// A row has a byte a pixel, or if `packed` a bit a pixel as in BitGrid.
  PngWriter(OutputFile& file, Extent size, const std::vector<Colour>& palette, const Record& facts, bool packed = false,
            bool last_is_clear = false);
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter();

  void write_row(const std::uint8_t* pixels);

  /// After the last row. It also closes the file. A picture that began without facts may end with them.
  void close(const Record& facts = {});

 private:
  struct Library;
  OutputFile& file_;
  std::unique_ptr<Library> library_;
};

}  // namespace doline
