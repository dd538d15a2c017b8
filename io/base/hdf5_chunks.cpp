#include "io/base/hdf5_chunks.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstring>
#include <optional>

#include "io/base/deflate.hpp"
#include "io/base/hdf5_library.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/exec/scratch.hpp"
#include "kernels/geometry.hpp"

namespace doline {
namespace {

/// HDF5's variant of the checksum, as it is stored. Its words are big-endian, and a sum that is a multiple of 65535 is
/// 65535 unless all bytes are 0.
std::array<char, 4> fletcher32(std::string_view bytes) {
  constexpr std::uint64_t modulus = 65535;
  // Words are summed in lanes, which the compiler vectorises. So many rounds fit their 32 bits.
  constexpr std::size_t lane_count = 16;
  constexpr std::size_t rounds = 256;
  const bool all_zero = bytes.find_first_not_of('\0') == std::string_view::npos;
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  for (; bytes.size() >= 2 * lane_count * rounds; bytes.remove_prefix(2 * lane_count * rounds)) {
    std::array<std::uint32_t, lane_count> sums{};
    std::array<std::uint32_t, lane_count> sums_of_sums{};
    for (std::size_t round = 0; round < rounds; ++round) {
      std::array<std::uint16_t, lane_count> words{};
      std::memcpy(words.data(), bytes.data() + sizeof(words) * round, sizeof(words));
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < lane_count; ++lane) sums_of_sums[lane] += sums[lane] += words[lane];
    }
    high += lane_count * rounds * low;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      // Swapping a word's bytes multiplies it by 256, modulo 65535.
      high += 256 * (lane_count * std::uint64_t{sums_of_sums[lane]} - lane * sums[lane]);
      low += 256 * std::uint64_t{sums[lane]};
    }
    low %= modulus;
    high %= modulus;
  }
  const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U; };
  for (std::size_t at = 0; at < bytes.size(); at += 2) high += low += byte(at) << 8 | byte(at + 1);
  const auto folded = [&](std::uint64_t sum) { return all_zero ? 0 : (sum + modulus - 1) % modulus + 1; };
  return std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(folded(high) << 16 | folded(low)));
}

bool decode_chunk(std::string_view stored, std::span<char> chunk) {
  const std::string_view stream = stored.substr(0, stored.size() - 4);
  return std::ranges::equal(fletcher32(stream), stored.substr(stream.size())) && inflate_exactly(stream, chunk);
}

/// The size of the dataset's chunks, if it is stored as doline stores bytes.
std::optional<Extent> own_chunk_size(hid_t dataset) {
  const Hdf5Id list(H5Dget_create_plist(dataset));
  const auto filter = [&](unsigned place) {
    return H5Pget_filter2(list, place, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
  };
  std::array<hsize_t, 2> sides{};
  const bool is_own = H5Tequal(Hdf5Id(H5Dget_type(dataset)), H5T_NATIVE_UINT8) > 0 && H5Pget_nfilters(list) == 2 &&
                      filter(0) == H5Z_FILTER_DEFLATE && filter(1) == H5Z_FILTER_FLETCHER32 &&
                      H5Pget_chunk(list, 2, sides.data()) == 2 && sides[0] * sides[1] <= deflate_piece_bytes;
  if (!is_own || sides[0] * sides[1] == 0) return std::nullopt;
  return Extent{static_cast<std::int64_t>(sides[1]), static_cast<std::int64_t>(sides[0])};
}

struct StoredChunk {
  Point corner;
  std::string bytes;
};

bool fetch_chunk(hid_t dataset, StoredChunk& chunk) {
  const std::vector<hsize_t> offset = dimensions({chunk.corner.y, chunk.corner.x});
  hsize_t size = 0;
  if (H5Dget_chunk_storage_size(dataset, offset.data(), &size) < 0 || size <= 4 || size > 2 * deflate_piece_bytes)
    return false;
  chunk.bytes.resize(size);
  std::uint32_t skipped_filters = 0;
#if H5_VERSION_GE(2, 0, 0)
  std::size_t room = size;
  const herr_t status =
      H5Dread_chunk2(dataset, H5P_DEFAULT, offset.data(), &skipped_filters, chunk.bytes.data(), &room);
#else
  const herr_t status = H5Dread_chunk(dataset, H5P_DEFAULT, offset.data(), &skipped_filters, chunk.bytes.data());
#endif
  return status >= 0 && skipped_filters == 0;
}

}  // namespace

void encode_chunk(std::string_view chunk, bool packed_bits, std::string& target) {
  deflate_quickly(chunk, packed_bits ? Repeats::runs : Repeats::any, DeflatePart::whole, target);
  const std::array<char, 4> sum = fletcher32(target);
  target.append(sum.data(), sum.size());
}

bool read_chunks(const Hdf5Id& dataset, Area area, char* target, std::int64_t stride) {
  const std::optional<Extent> found = own_chunk_size(dataset);
  if (!found) return false;
  const Extent size = *found;
  const Point first = area.corner;
  const Point beyond = first + Point{area.size.width, area.size.height};
  const std::int64_t first_across = first.x / size.width;
  const std::int64_t across = divide_up(beyond.x, size.width) - first_across;
  const std::int64_t end = across * divide_up(beyond.y, size.height);
  std::int64_t next = across * (first.y / size.height);
  std::atomic<bool> intact = true;
  std::vector<StoredChunk> ready;
  std::vector<StoredChunk> coming;
  const auto fetch_batch = [&] {
    coming.resize(static_cast<std::size_t>(std::min(4 * pieces_in_batch(), end - next)));
    for (StoredChunk& chunk : coming) {
      chunk.corner = {(first_across + next % across) * size.width, next / across * size.height};
      ++next;
      if (!fetch_chunk(dataset, chunk)) intact = false;
    }
  };
  Scratch<std::string> scratch([&] { return std::string(static_cast<std::size_t>(size.cells()), '\0'); });
  const auto decode_batch = [&] {
    parallel_each(std::ssize(ready), [&](std::int64_t i) {
      const StoredChunk& chunk = ready[static_cast<std::size_t>(i)];
      const Point corner = chunk.corner;
      scratch.lend([&](std::string& rows) {
        if (!decode_chunk(chunk.bytes, rows)) intact = false;
        const std::int64_t x = std::max(first.x, corner.x);
        for (std::int64_t y = std::max(first.y, corner.y); y < std::min(beyond.y, corner.y + size.height); ++y) {
          std::copy_n(rows.data() + (y - corner.y) * size.width + x - corner.x,
                      std::min(corner.x + size.width, beyond.x) - x, target + (y - first.y) * stride + x - first.x);
        }
      });
    });
  };
  fetch_batch();
  while (intact && !coming.empty()) {
    ready.swap(coming);
    coming.resize(next == end ? 0 : coming.size());
    next == end ? decode_batch() : side_by_side(fetch_batch, decode_batch);
  }
  return intact;
}

}  // namespace doline
