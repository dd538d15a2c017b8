// The chunks that follow a large PNG's header. libpng would compress them on one thread, and with zlib.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/base/deflate.hpp"
#include "io/base/output_file.hpp"
#include "kernels/geometry.hpp"

namespace doline {

/// With its length and its checksum.
[[nodiscard]] std::string png_chunk(std::string_view type, std::string_view data);

/// Writes the pixels as one zlib stream, made of pieces that are compressed apart. Each piece is an IDAT chunk.
class PngPixelChunks {
 public:
  /// A pixel has `depth` bits. `packed` is as for PngWriter.
  PngPixelChunks(OutputFile& file, Extent size, int depth, bool packed);

  /// The last row ends the stream.
  void write_row(const std::uint8_t* pixels);

 private:
  void flush();

  OutputFile& file_;
  std::int64_t width_;
  std::int64_t rows_left_;
  int depth_;
  bool packed_;
  std::string pending_;
  CompressionQueue queue_;
  std::uint32_t adler_ = 1;  ///< The zlib stream's checksum so far.
};

}  // namespace doline
