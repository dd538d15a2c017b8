#include "kernels/bit_grid.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <algorithm>
#include <bit>
#include <functional>
#include <new>

#include "kernels/base/memory.hpp"

namespace doline {
namespace {

static_assert(std::endian::native == std::endian::little, "rows are read both as words and as bytes");

/// Long rows take an odd number of cache lines, or a column of cells would crowd into a few sets of the cache.
std::int64_t stride_for(std::int64_t width) {
  const std::int64_t words = divide_up(width, 64);
  return words < 64 ? words : (divide_up(words, 8) | 1) * 8;
}

/// Puts the low `count` bits of `bits` at position `at`. They must not cross into the next word.
void put_bits(std::uint64_t* row, std::int64_t at, std::int64_t count, std::uint64_t bits) {
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - count) << (at & 63);
  row[at >> 6] = (row[at >> 6] & ~mask) | ((bits << (at & 63)) & mask);
}

/// Large grids are walked in columns, which with small pages would miss the TLB on every row.
void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = std::size_t{2} << 20;
  if (std::align(page, page, memory, bytes) != nullptr) madvise(memory, bytes / page * page, MADV_HUGEPAGE);
#endif
}

}  // namespace

double BitGrid::bytes_for(Extent size) {
  return 8.0 * static_cast<double>(stride_for(size.width)) * static_cast<double>(size.height) *
         static_cast<double>(size.slices());
}

BitGrid::BitGrid(Extent size) : size_(size) {
  check_extent(size);
  stride_ = stride_for(size.width);
  if (bytes_for(size) > 0x1p20) require_memory(bytes_for(size), "a grid of " + to_string(size));
  auto bytes = static_cast<std::size_t>(8 * stride_ * size.rows() + 2 * guard_bytes + 64);
  memory_.reset(std::calloc(bytes, 1));  // Large blocks come zeroed, and cost nothing until they are written.
  if (!memory_) throw std::bad_alloc();
  ask_for_huge_pages(memory_.get(), bytes);
  void* start = memory_.get();
  words_ = static_cast<std::uint64_t*>(std::align(64, 1, start, bytes)) + guard_bytes / 8;
}

BitGrid::BitGrid(const BitGrid& other) {
  if (other.empty()) return;
  *this = BitGrid(other.size_);
  std::copy_n(other.words_, stride_ * size_.rows(), words_);
}

void BitGrid::swap(BitGrid& other) noexcept {
  std::swap(size_, other.size_);
  std::swap(stride_, other.stride_);
  std::swap(memory_, other.memory_);
  std::swap(words_, other.words_);
}

void BitGrid::paint(Area area, bool wall) {
  const std::int64_t end = area.corner.x + area.size.width;
  for (std::int64_t z = 0; z < area.size.slices(); ++z) {
    const std::int64_t top = row_of(area.corner + Point{0, 0, z});
    for (std::int64_t y = top; y < top + area.size.height; ++y) {
      for (std::int64_t x = area.corner.x; x < end; x = (x | 63) + 1)
        put_bits(row(y), x, std::min(end - x, 64 - (x & 63)), wall ? ~std::uint64_t{0} : 0);
    }
  }
}

void BitGrid::paste(const BitGrid& source, Area area, Point to) {
  for (std::int64_t z = 0; z < area.size.slices(); ++z) {
    const std::int64_t from_row = source.row_of(area.corner + Point{0, 0, z});
    const std::int64_t to_row = row_of(to + Point{0, 0, z});
    for (std::int64_t y = 0; y < area.size.height; ++y)
      copy_bits(source.row(from_row + y), area.corner.x, row(to_row + y), to.x, area.size.width);
  }
}

BitGrid BitGrid::cropped(Area area) const {
  BitGrid result(area.size);
  result.paste(*this, area, {});
  return result;
}

void BitGrid::invert() {
  for (std::int64_t y = 0; y < height(); ++y) {
    std::transform(row(y), row(y) + row_words(), row(y), std::bit_not());
    trim_row(y);
  }
}

bool operator==(const BitGrid& a, const BitGrid& b) {
  if (a.size_ != b.size_) return false;
  for (std::int64_t y = 0; y < a.height(); ++y) {
    if (!std::equal(a.row(y), a.row(y) + a.row_words(), b.row(y))) return false;
  }
  return true;
}

void copy_bits(const std::uint64_t* source, std::int64_t from, std::uint64_t* target, std::int64_t to,
               std::int64_t count) {
  const auto bits_at = [](const std::uint64_t* words, std::int64_t shift) {
    return words[0] >> shift | words[1] << 1 << (63 - shift);
  };
  const std::int64_t head = std::min(count, -to & 63);
  if (head > 0) put_bits(target, to, head, bits_at(source + (from >> 6), from & 63));
  source += (from + head) >> 6;
  target += (to + head) >> 6;
  const std::int64_t shift = (from + head) & 63;
  const std::int64_t words = (count - head) >> 6;
  const std::int64_t tail = (count - head) & 63;
  if (shift == 0) std::copy_n(source, words, target);
  for (std::int64_t i = 0; shift != 0 && i < words; ++i) target[i] = bits_at(source + i, shift);
  if (tail > 0) put_bits(target + words, 0, tail, bits_at(source + words, shift));
}

}  // namespace doline
