#include "io/base/encodings.hpp"

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

[[noreturn]] void refuse_compressed() { refuse("its compressed data is damaged or cut short"); }

}  // namespace

std::string from_base64(std::string_view text) {
  std::string bytes;
  std::size_t bits = 0;
  for (int held = 0; const char& c : text) {
    const std::size_t digit = base64_digits.find(c);
    if (digit == std::string_view::npos) {
      if (c == '=' || trim({&c, 1}).empty()) continue;
      refuse("{} is not base64", in_quotes({&c, text.data() + text.size()}));
    }
    bits = bits << 6 | digit;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes += static_cast<char>(bits >> held);
  }
  return bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view three = bytes.substr(at, 3);
    std::size_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < three.size() ? static_cast<std::uint8_t>(three[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= three.size() ? base64_digits[(bits >> (18 - 6 * i)) & 63] : '=';
  }
  return text;
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), 3) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

void require_modest_expansion(double packed, double unpacked, std::string_view mend) {
  constexpr double harmless_bytes = 128 << 20;  // Unpacked in well under a second.
  constexpr double most_ratio = 100;            // A cave shrinks some tens of times, and mere repetition hundreds.
  if (unpacked <= harmless_bytes || unpacked <= most_ratio * packed) return;
  refuse("its compressed data expands beyond the limit of {}, or {} times its size if that is more; {}",
         format_bytes(harmless_bytes), most_ratio, mend);
}

void inflate_into(std::string_view zlib_or_gzip, const TextSink& take) {
  constexpr int either_header = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> ending(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(zlib_or_gzip.data()));
  stream.avail_in = static_cast<uInt>(zlib_or_gzip.size());
  std::array<char, 1 << 16> piece;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) refuse_compressed();
    take({piece.data(), piece.size() - stream.avail_out});
  }
}

void unzstd_into(std::string_view bytes, const TextSink& take) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
  std::array<char, 1 << 16> piece;
  for (std::size_t left = 1; left != 0;) {
    ZSTD_outBuffer output{piece.data(), piece.size(), 0};
    left = ZSTD_decompressStream(stream.get(), &output, &input);
    if (ZSTD_isError(left) != 0 || (left != 0 && input.pos == input.size && output.pos == 0)) refuse_compressed();
    take({piece.data(), output.pos});
  }
}

}  // namespace doline
