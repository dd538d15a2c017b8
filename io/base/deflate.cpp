#include "io/base/deflate.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <memory>

#include "kernels/base/refuse.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// ISA-L's pointers are not const, though it only reads its input.
std::uint8_t* isal_bytes(const char* bytes) { return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes)); }

}  // namespace

void deflate_quickly(std::string_view bytes, DeflatePart part, std::string& target) {
  const std::size_t start = target.size();
  const std::size_t most = bytes.size() + bytes.size() / 1024 + 1024;  // At worst, stored blocks and their headers.
  target.resize(start + most);
  std::vector<std::uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.data();
  stream->level_buf_size = static_cast<std::uint32_t>(workspace.size());
  stream->gzip_flag = part == DeflatePart::whole ? IGZIP_ZLIB : IGZIP_DEFLATE;
  stream->flush = part == DeflatePart::inner ? FULL_FLUSH : NO_FLUSH;
  stream->end_of_stream = part == DeflatePart::inner ? 0 : 1;
  stream->next_in = isal_bytes(bytes.data());
  stream->avail_in = static_cast<std::uint32_t>(bytes.size());
  stream->next_out = isal_bytes(target.data() + start);
  stream->avail_out = static_cast<std::uint32_t>(most);
  if (isal_deflate_stateless(stream.get()) != COMP_OK) fail("ISA-L could not compress a piece of a file");
  target.resize(start + stream->total_out);
}

bool inflate_exactly(std::string_view stream, std::span<char> target) {
  const auto state = std::make_unique<inflate_state>();
  isal_inflate_init(state.get());
  state->crc_flag = ISAL_ZLIB;
  state->next_in = isal_bytes(stream.data());
  state->avail_in = static_cast<std::uint32_t>(stream.size());
  state->next_out = isal_bytes(target.data());
  state->avail_out = static_cast<std::uint32_t>(target.size());
  return isal_inflate_stateless(state.get()) == ISAL_DECOMP_OK && state->total_out == target.size();
}

std::int64_t pieces_in_batch() { return thread_count() == 1 ? 1 : std::min(4 * thread_count(), 32); }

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
