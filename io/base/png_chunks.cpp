#include "io/base/png_chunks.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <span>

namespace doline {
namespace {

std::string big_endian(std::uint64_t number) {
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(number >> shift);
  return bytes;
}

/// Completes a chunk of which it is given four spare bytes, the type and the data.
void seal_png_chunk(std::string& chunk) {
  chunk.replace(0, 4, big_endian(chunk.size() - 8));
  chunk += big_endian(crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(chunk.data()) + 4, chunk.size() - 4));
}

/// A BitGrid has its leftmost cell in a byte's lowest bit, and PNG in the highest.
void reverse_each_byte(std::span<std::uint8_t> bytes) {
  for (std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(byte << 4 | byte >> 4);
    byte = static_cast<std::uint8_t>((byte & 0x33) << 2 | (byte & 0xcc) >> 2);
    byte = static_cast<std::uint8_t>((byte & 0x55) << 1 | (byte & 0xaa) >> 1);
  }
}

template <int depth>
void pack_pixels(const std::uint8_t* __restrict pixels, std::int64_t count, char* __restrict target) {
  constexpr int in_byte = 8 / depth;
  const auto byte_of = [](const std::uint8_t* first, std::int64_t used) {
    int byte = 0;
    for (int i = 0; i < used; ++i) byte |= first[i] << (8 - depth * (i + 1));
    return static_cast<char>(byte);
  };
  const std::int64_t whole = count / in_byte;
  for (std::int64_t i = 0; i < whole; ++i) target[i] = byte_of(pixels + i * in_byte, in_byte);
  if (count % in_byte != 0) target[whole] = byte_of(pixels + whole * in_byte, count % in_byte);
}

}  // namespace

std::string png_chunk(std::string_view type, std::string_view data) {
  std::string chunk = std::string(4, '\0').append(type).append(data);
  seal_png_chunk(chunk);
  return chunk;
}

PngPixelChunks::PngPixelChunks(OutputFile& file, Extent size, int depth, bool packed)
    : file_(file), width_(size.width), rows_left_(size.height), depth_(depth), packed_(packed) {
  constexpr std::string_view zlib_header = "\x78\x01";
  file_.write(png_chunk("IDAT", zlib_header));
}

void PngPixelChunks::write_row(const std::uint8_t* pixels) {
  const auto bytes = static_cast<std::size_t>(divide_up(width_ * depth_, 8));
  const auto batch_bytes = static_cast<std::size_t>(pieces_in_batch() * deflate_piece_bytes);
  pending_.reserve(batch_bytes + bytes);
  pending_ += '\0';  // The row has no filter.
  if (packed_ || depth_ == 8) {
    pending_.append(reinterpret_cast<const char*>(pixels), bytes);
  } else {
    pending_.append(bytes, '\0');
    const auto pack = depth_ == 1 ? pack_pixels<1> : depth_ == 2 ? pack_pixels<2> : pack_pixels<4>;
    pack(pixels, width_, &pending_[pending_.size() - bytes]);
  }
  if (--rows_left_ == 0 || pending_.size() >= batch_bytes) flush();
}

void PngPixelChunks::flush() {
  // Only the last piece is short, so the file does not depend on the size of a batch, and with it on the threads.
  const std::int64_t pieces = rows_left_ == 0 ? divide_up(std::ssize(pending_), deflate_piece_bytes)
                                              : std::ssize(pending_) / deflate_piece_bytes;
  const auto piece_at = [&](std::int64_t i) {
    const std::span rest = std::span(reinterpret_cast<std::uint8_t*>(pending_.data()), pending_.size())
                               .subspan(static_cast<std::size_t>(i * deflate_piece_bytes));
    return rest.first(std::min<std::size_t>(rest.size(), deflate_piece_bytes));
  };
  std::vector<std::uint32_t> adlers(static_cast<std::size_t>(pieces));
  const auto compress = [&](std::int64_t i, std::string& chunk) {
    const std::span piece = piece_at(i);
    if (packed_) reverse_each_byte(piece);
    adlers[static_cast<std::size_t>(i)] = isal_adler32(1, piece.data(), piece.size());
    chunk.append(4, '\0').append("IDAT");
    deflate_quickly({reinterpret_cast<const char*>(piece.data()), piece.size()}, packed_ ? Repeats::runs : Repeats::any,
                    rows_left_ == 0 && i == pieces - 1 ? DeflatePart::last : DeflatePart::inner, chunk);
    seal_png_chunk(chunk);
  };
  queue_.add_batch(pieces, rows_left_ == 0, compress, file_.sink());
  for (std::int64_t i = 0; const std::uint32_t adler : adlers)
    adler_ = static_cast<std::uint32_t>(adler32_combine(adler_, adler, std::ssize(piece_at(i++))));
  pending_.erase(0, static_cast<std::size_t>(pieces * deflate_piece_bytes));
  if (rows_left_ == 0) file_.write(png_chunk("IDAT", big_endian(adler_)));
}

}  // namespace doline
