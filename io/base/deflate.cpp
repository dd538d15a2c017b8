#include "io/base/deflate.hpp"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

#include "kernels/base/refuse.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// The libraries' pointers are not const, though they only read their input.
std::uint8_t* library_bytes(const char* bytes) { return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes)); }

// These two return the bytes that they wrote.

std::size_t deflate_with_zlib(std::string_view bytes, Repeats repeats, DeflatePart part, std::span<char> target) {
  z_stream stream{};
  const int window_bits = part == DeflatePart::whole ? MAX_WBITS : -MAX_WBITS;
  if (deflateInit2(&stream, 1, Z_DEFLATED, window_bits, 8, repeats == Repeats::runs ? Z_RLE : Z_DEFAULT_STRATEGY) !=
      Z_OK)
    throw std::bad_alloc();
  stream.next_in = library_bytes(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = library_bytes(target.data());
  stream.avail_out = static_cast<uInt>(target.size());
  const int status = deflate(&stream, part == DeflatePart::inner ? Z_SYNC_FLUSH : Z_FINISH);
  deflateEnd(&stream);
  if (status < Z_OK || stream.avail_out == 0) fail("zlib could not compress a piece of a file");
  return target.size() - stream.avail_out;
}

std::size_t deflate_with_isal(std::string_view bytes, Repeats repeats, DeflatePart part, std::span<char> target) {
  std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  if (repeats == Repeats::runs) stream->hist_bits = 1;  // A window of two bytes.
  stream->level_buf = workspace.data();
  stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
  stream->gzip_flag = part == DeflatePart::whole ? IGZIP_ZLIB : IGZIP_DEFLATE;
  stream->flush = part == DeflatePart::inner ? FULL_FLUSH : NO_FLUSH;
  stream->end_of_stream = part == DeflatePart::inner ? 0 : 1;
  stream->next_in = library_bytes(bytes.data());
  stream->avail_in = static_cast<std::uint32_t>(bytes.size());
  stream->next_out = library_bytes(target.data());
  stream->avail_out = static_cast<std::uint32_t>(target.size());
  if (isal_deflate_stateless(stream.get()) != COMP_OK) fail("ISA-L could not compress a piece of a file");
  return stream->total_out;
}

}  // namespace

void deflate_quickly(std::string_view bytes, Repeats repeats, DeflatePart part, std::string& target) {
  // ISA-L's tables of codes are a noticeable share of a small result. zlib is then quick too.
  constexpr std::size_t least_for_isal = 1 << 15;
  const std::size_t start = target.size();
  target.resize(start + bytes.size() + bytes.size() / 1024 + 1024);  // At worst, stored blocks and their headers.
  const std::span<char> room = std::span(target).subspan(start);
  std::size_t size = bytes.size() < least_for_isal ? 0 : deflate_with_isal(bytes, repeats, part, room);
  if (size < least_for_isal) size = deflate_with_zlib(bytes, repeats, part, room);
  target.resize(start + size);
}

bool inflate_exactly(std::string_view stream, std::span<char> target) {
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = library_bytes(stream.data());
  state->avail_in = static_cast<std::uint32_t>(stream.size());
  state->next_out = library_bytes(target.data());
  state->avail_out = static_cast<std::uint32_t>(target.size());
  return isal_inflate_stateless(state.get()) == ISAL_DECOMP_OK && state->total_out == target.size();
}

std::int64_t pieces_in_batch() { return thread_count() == 1 ? 1 : std::min(2 * thread_count(), 32); }

void CompressionQueue::add_batch(std::int64_t pieces, bool is_last, const Compress& compress, const Write& write) {
  spare_.resize(static_cast<std::size_t>(pieces));
  const auto write_waiting = [&] { std::ranges::for_each(waiting_, std::cref(write)); };
  const auto compress_all = [&] {
    parallel_each(pieces, [&](std::int64_t piece) {
      std::string& target = spare_[static_cast<std::size_t>(piece)];
      target.clear();
      compress(piece, target);
    });
  };
  waiting_.empty() ? compress_all() : side_by_side(write_waiting, compress_all);
  waiting_.swap(spare_);
  if (!is_last) return;
  write_waiting();
  *this = {};
}

}  // namespace doline
