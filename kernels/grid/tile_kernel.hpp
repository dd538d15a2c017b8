// Several steps of one tile, in the L1 cache, in a layout that needs no shifts.
//
// The tile is cut into 8 strips of rows. The same row of each strip gives 8 bytes for every 8 columns, and that 8x8
// square of bits is transposed:
//
//      byte i of strip s, bit p    <->    byte i of plane p, bit s        (column 8 i + p)
//
// Plane p now holds the columns that are p modulo 8. Its left and right neighbours are planes p - 1 and p + 1, bit for
// bit; plane 0 has plane 7 one byte back on its left. The row above a strip's first is the last row, one bit up.
//
//      +---------------------------+
//      | halo                      |     Beyond the halo a step reads rubbish, and each step lets
//      |    +-----------------+    |     it in by one cell. After `reach` steps it has used up the
//      |    | result          |    |     halo and has not touched the result.
#pragma once

#include <type_traits>

#include "kernels/grid/few_circuits.hpp"
#include "kernels/grid/pair_circuits.hpp"
#include "kernels/grid/sparse_kernel.hpp"

namespace doline::DOLINE_ISA {

template <int distance>
DOLINE_INLINE void swap_bits(Vec (&rows)[8], std::uint64_t low_bits) {
  Vec mask = splat(low_bits);
  for (int i = 0; i < 8; ++i) {
    if ((i & distance) != 0) continue;
    Vec a = rows[i];
    Vec b = rows[i + distance];
#ifdef __AVX512BW__
    rows[i] = choose(mask, a, b << distance);
    rows[i + distance] = choose(mask, a >> distance, b);
#else
    Vec change = ((a >> distance) ^ b) & mask;
    rows[i] = a ^ (change << distance);
    rows[i + distance] = b ^ change;
#endif
  }
}

/// Its own inverse.
DOLINE_INLINE void transpose(Vec (&rows)[8]) {
  swap_bits<1>(rows, 0x5555555555555555);
  swap_bits<2>(rows, 0x3333333333333333);
  swap_bits<4>(rows, 0x0f0f0f0f0f0f0f0f);
}

/// The pinned cells of one plane.
struct PlanePins {
  const std::uint8_t* pinned;  ///< As wall or as floor.
  const std::uint8_t* floor;

  DOLINE_INLINE Vec operator()(std::int64_t at, Vec cells) const {
    return DOLINE_LOGIC(cells, load_vec(pinned + at), load_vec(floor + at), (x | y) ^ z);
  }
};

struct NoPins {
  DOLINE_INLINE Vec operator()(std::int64_t /*at*/, Vec cells) const { return cells; }
};

/// Walks down a column of cache lines that the next tile will need.
struct Lookahead {
  std::uintptr_t address;
  std::int64_t stride;
  std::int64_t rows_left;

  DOLINE_INLINE void fetch() {
    __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);  // NOLINT(performance-no-int-to-ptr)
    address += static_cast<std::uintptr_t>(stride);
  }
};

/// `target` may be `left`: a row is written after it is last read.
template <class Circuit, class Pin>
DOLINE_INLINE void step_plane(const std::uint8_t* left, const std::uint8_t* middle, const std::uint8_t* right,
                              std::uint8_t* target, std::int64_t rows, std::int64_t bytes, const Circuit& circuit,
                              Pin pin, Lookahead& lookahead) {
  constexpr int turns = 3;  // After so many rows each sum is back in its register.
  Lookahead ahead = lookahead;
  for (std::int64_t x = 0; x < bytes; x += vec_bytes) {
    const auto row_sum = [&](std::int64_t at, Vec cell) {
      return add(load_vec(right + at), load_vec(left + at), cell);
    };
    const std::int64_t end = x + (rows - 1) * tile_bytes;
    Vec cell = load_vec(middle + x);
    Sum first = row_sum(x, cell);
    Sum last = row_sum(end, load_vec(middle + end));
    Sum above{last.low << 1, last.high << 1};
    Sum here = first;
    const auto step_row = [&](std::int64_t at) __attribute__((always_inline)) {
      Vec next = load_vec(middle + at + tile_bytes);
      Sum below = row_sum(at + tile_bytes, next);
      store_vec(target + at, pin(at, circuit(count(above, here, below, cell))));
      above = here;
      here = below;
      cell = next;
    };
    std::int64_t at = x;
    for (; at + (turns - 1) * tile_bytes < end; at += turns * tile_bytes) {
      ahead.fetch();  // Spread so thinly, the misses cost nothing.
#pragma GCC unroll 4
      for (int i = 0; i < turns; ++i) step_row(at + i * tile_bytes);
    }
    for (; at < end; at += tile_bytes) step_row(at);
    store_vec(target + end, pin(end, circuit(count(above, here, {first.low >> 1, first.high >> 1}, cell))));
    ahead.rows_left -= (rows - 1) / turns;
    if (ahead.rows_left <= 0) ahead = {reinterpret_cast<std::uintptr_t>(middle), 0, 0};
  }
  lookahead = ahead;
}

/// The same without three-input operations. `steps` holds where the plane differs from that on its left, and gets the
/// same for the next plane. Each plane has the row below its last after it, and it reads and writes one more if `rows`
/// is odd.
template <class Circuit, class Pin>
DOLINE_INLINE void step_plane_in_pairs(std::uint8_t* steps, const std::uint8_t* middle, const std::uint8_t* right,
                                       std::uint8_t* target, std::int64_t rows, std::int64_t bytes,
                                       const Circuit& circuit, Pin pin, Lookahead& lookahead) {
  Lookahead ahead = lookahead;
  for (std::int64_t x = 0; x < bytes; x += vec_bytes) {
    const auto trio = [&](std::int64_t at, Vec cell, bool keeps = true) __attribute__((always_inline)) {
      Vec before = load_vec(steps + at);
      Vec beside = load_vec(right + at);
      Vec after = cell ^ beside;
      if (keeps) store_vec(steps + at, after);
      return Trio{before ^ beside, before | after};
    };
    const std::int64_t end = x + rows * tile_bytes;
    Trio last = trio(end - tile_bytes, load_vec(middle + end - tile_bytes), false);
    Trio above{last.odd << 1, last.mixed << 1};
    Vec cell = load_vec(middle + x);
    Trio a = trio(x, cell);
    const auto step_pair = [&](std::int64_t at) __attribute__((always_inline)) {
      Vec second = load_vec(middle + at + tile_bytes);
      Vec third = load_vec(middle + at + 2 * tile_bytes);
      Trio b = trio(at + tile_bytes, second);
      Trio below = trio(at + 2 * tile_bytes, third);
      TwoCells next = next_cells(circuit, above, a, b, below, {cell, second});
      store_vec(target + at, pin(at, next.a));
      store_vec(target + at + tile_bytes, pin(at + tile_bytes, next.b));
      above = b;
      a = below;
      cell = third;
    };
    std::int64_t at = x;
    for (; std::is_empty_v<Circuit> && at + 2 * tile_bytes < end; at += 4 * tile_bytes) {
      ahead.fetch();
      step_pair(at);
      step_pair(at + 2 * tile_bytes);
    }
    for (; at < end; at += 2 * tile_bytes) step_pair(at);
    ahead.rows_left -= rows / 4;
    if (ahead.rows_left <= 0) ahead = {reinterpret_cast<std::uintptr_t>(middle), 0, 0};
  }
  lookahead = ahead;
}

/// `step_plane` for hexagons or four neighbours. `odd_first` tells the parity of the first row.
template <bool odd_first, class Circuit>
DOLINE_INLINE void step_plane_of_few(const std::uint8_t* left, const std::uint8_t* middle, const std::uint8_t* right,
                                     std::uint8_t* target, std::int64_t rows, std::int64_t bytes,
                                     const Circuit& circuit, Lookahead& lookahead) {
  Lookahead ahead = lookahead;
  for (std::int64_t x = 0; x < bytes; x += vec_bytes) {
    const auto row_at = [&](std::int64_t at) __attribute__((always_inline)) {
      return Three{load_vec(left + at), load_vec(middle + at), load_vec(right + at)};
    };
    const std::int64_t end = x + (rows - 1) * tile_bytes;
    Three first = row_at(x);
    Three last = row_at(end);
    Three above{last.left << 1, last.cell << 1, last.right << 1};
    Three here = first;
    const auto step_row = [&](std::int64_t at, Three below, bool odd) __attribute__((always_inline)) {
      store_vec(target + at, circuit(Circuit::Walls::of(above, here, below, odd)));
      above = here;
      here = below;
    };
    std::int64_t at = x;
#pragma GCC unroll 3
    for (; at + tile_bytes < end; at += 2 * tile_bytes) {
      ahead.fetch();
      step_row(at, row_at(at + tile_bytes), odd_first);
      step_row(at + tile_bytes, row_at(at + 2 * tile_bytes), !odd_first);
    }
    if (at < end) step_row(at, row_at(end), odd_first);
    step_row(end, {first.left >> 1, first.cell >> 1, first.right >> 1}, !odd_first);
    ahead.rows_left -= (rows - 1) / 2;
    if (ahead.rows_left <= 0) ahead = {reinterpret_cast<std::uintptr_t>(middle), 0, 0};
  }
  lookahead = ahead;
}

/// Of each of the tile's 8 strips.
DOLINE_INLINE std::int64_t rows_of_strip(const TileJob& job) {
  const int unit = tile_row_unit(job.stages, job.stage_count);
  return (job.height + 2 * job.reach + unit - 1) / unit * unit / 8;
}

/// Of a row, with its halo. The last tile of a grid may need fewer vectors than the others.
DOLINE_INLINE std::int64_t bytes_of_row(const TileJob& job) {
  return vec_bytes == tile_bytes ? tile_bytes : job.width_bytes + 2 * ((job.reach + 7) / 8);
}

/// Transposes the job's source into 8 planes, `spacing` bytes apart.
DOLINE_INLINE void read_planes(const TileJob job, std::uint8_t* planes, std::int64_t spacing) {
  const std::int64_t rows = rows_of_strip(job);
  const std::int64_t strip = rows * job.source_stride;
  for (std::int64_t y = 0; y < rows; ++y) {
    for (std::int64_t x = 0; x < bytes_of_row(job); x += vec_bytes) {
      Vec bits[8];
      for (int s = 0; s < 8; ++s) bits[s] = load_vec(job.source + y * job.source_stride + s * strip + x);
      transpose(bits);
      for (int p = 0; p < 8; ++p) store_vec(planes + p * spacing + y * tile_bytes + x, bits[p]);
    }
  }
}

inline bool lay_out_pins(const TileJob& job, bool as_wall, std::uint8_t* pins) {
  const std::int64_t plane_bytes = rows_of_strip(job) * tile_bytes;
  read_planes(job, pins + (as_wall ? 0 : plane_bytes), 2 * plane_bytes);
  Vec seen = splat(0);
  for (std::uint8_t* plane = pins; plane < pins + 16 * plane_bytes; plane += 2 * plane_bytes) {
    for (std::int64_t at = 0; at < plane_bytes; at += vec_bytes) {
      Vec pinned = load_vec(plane + at) | load_vec(plane + plane_bytes + at);
      store_vec(plane + at, pinned);
      seen = seen | pinned;
    }
  }
  return any_bit(seen);
}

class Tile {
 public:
  explicit Tile(const TileJob& job) : job_(job), rows_(rows_of_strip(job)) {
    // A step reads one byte beyond each end of a plane, so a blank row lies between them.
    for (std::int64_t i = 0; i <= slots; ++i) {
      std::uint8_t* gap = memory_ + i * (rows_ + 1) * tile_bytes;
      std::memset(gap, 0, tile_bytes);
      if (i < slots) plane_[i] = gap + tile_bytes;
    }
    lookaheads_[0] = {job.next_source, job.next_source_stride, 8 * rows_};
    lookaheads_[1] = {job.next_target, job.target_stride, job.height};
  }

  void read() { read_planes(job_, plane_[0], plane_[1] - plane_[0]); }

  /// The rules with circuits of their own apply pins as they write a result. Others do so afterwards, which is slower
  /// but spares a second copy of their large code.
  template <class Circuit>
  void step(int steps, const Circuit& circuit) {
    if constexpr (std::is_empty_v<Circuit> && !requires { typename Circuit::Walls; }) {
      if (job_.pins != nullptr) return step_planes<true>(steps, circuit);
    }
    step_planes<false>(steps, circuit);
  }

  template <bool pins_at_once, class Circuit>
  [[gnu::noinline]] void step_planes(int steps, const Circuit circuit) {
    for (; steps > 0; --steps) {
      set_rim();
      // Each plane's result overwrites the plane on its left, except that 0 and 7 need each other to the end.
      std::uint8_t* const* p = plane_;
      const std::uint8_t* inputs[10]{p[7] - 1, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[0] + 1};
      std::uint8_t* const next[10]{p[8], p[9], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[0]};
      constexpr bool has_few = requires { typename Circuit::Walls; };
      if constexpr (!three_inputs && !has_few) prepare_pairs();
#pragma GCC unroll 1
      for (int i = 0; i < 8; ++i) {
        Lookahead& ahead = lookaheads_[i % 2];
        std::conditional_t<pins_at_once, PlanePins, NoPins> pin{};
        if constexpr (pins_at_once) pin = pins_of(i);
        if constexpr (has_few) {
          if (std::is_same_v<typename Circuit::Walls, SixWalls> && job_.odd_first_row) {
            step_plane_of_few<true>(inputs[i], inputs[i + 1], inputs[i + 2], next[i], rows_, bytes(), circuit, ahead);
          } else {
            step_plane_of_few<false>(inputs[i], inputs[i + 1], inputs[i + 2], next[i], rows_, bytes(), circuit, ahead);
          }
        } else if constexpr (three_inputs) {
          step_plane(inputs[i], inputs[i + 1], inputs[i + 2], next[i], rows_, bytes(), circuit, pin, ahead);
        } else {
          step_plane_in_pairs(p[10], inputs[i + 1], inputs[i + 2], next[i], rows_, bytes(), circuit, pin, ahead);
        }
        if (!pins_at_once && job_.pins != nullptr) apply_pins(i, next[i]);
      }
      std::memcpy(plane_, next, sizeof(next));
    }
  }

  /// One step in which sparse cells also become wall.
  template <class Circuit>
  [[gnu::noinline]] void step_sparse(int limit, const Circuit circuit) {
    set_rim();
    std::uint8_t sparse[8][max_tile_rows / 8 * tile_bytes];
    const std::uint8_t* columns[12];
    for (int i = 0; i < 12; ++i) columns[i] = plane_[(i + 6) % 8] + (i + 6) / 8 - 1;
    for (int p = 0; p < 8; ++p) find_sparse(columns + p, sparse[p], rows_, limit);
    step(1, circuit);
    for (int p = 0; p < 8; ++p) {
      for (std::int64_t at = 0; at < rows_ * tile_bytes; at += vec_bytes)
        store_vec(plane_[p] + at, load_vec(plane_[p] + at) | load_vec(sparse[p] + at));
      if (job_.pins != nullptr) apply_pins(p, plane_[p]);
    }
  }

  void write() const {
    const TileJob job = job_;
    const std::int64_t rows = rows_;
    const int bytes = job.width_bytes < vec_bytes ? job.width_bytes : vec_bytes;
    const int halo = (job.reach + 7) / 8;
    for (std::int64_t y = 0; y < rows; ++y) {
      for (int start = 0; start < job.width_bytes; start += vec_bytes) {
        // The last vector overlaps the one before it.
        const int x = start + bytes < job.width_bytes ? start : job.width_bytes - bytes;
        Vec bits[8];
        for (int p = 0; p < 8; ++p) bits[p] = load_vec(plane_[p] + y * tile_bytes + halo + x);
        transpose(bits);
#pragma GCC unroll 8
        for (int s = 0; s < 8; ++s) {
          const std::int64_t row = s * rows + y - job.reach;
          if (row >= 0 && row < job.height) store_first(job.target + row * job.target_stride + x, bits[s], bytes);
        }
      }
    }
  }

 private:
  static constexpr int slots = three_inputs ? 10 : 11;

  [[nodiscard]] DOLINE_INLINE PlanePins pins_of(std::int64_t plane) const {
    const std::uint8_t* const first = job_.pins + 2 * plane * rows_ * tile_bytes;
    return {first, first + rows_ * tile_bytes};
  }

  [[gnu::noinline]] void apply_pins(int plane, std::uint8_t* cells) const {
    const PlanePins pin = pins_of(plane);
    const std::int64_t end = rows_ * tile_bytes;
    for (std::int64_t at = 0; at < end; at += vec_bytes) store_vec(cells + at, pin(at, load_vec(cells + at)));
  }

  [[nodiscard]] std::int64_t bytes() const { return vec_bytes == tile_bytes ? tile_bytes : bytes_; }

  DOLINE_INLINE void prepare_pairs() {
    const std::int64_t end = rows_ * tile_bytes;
    for (int p = 0; p < 8; ++p) {
      for (int x = 0; x < tile_bytes; x += vec_bytes) store_vec(plane_[p] + end + x, load_vec(plane_[p] + x) >> 1);
    }
    const std::uint8_t* const left = plane_[7] - 1;
    const std::uint8_t* const first = plane_[0];
    std::uint8_t* const steps = plane_[slots - 1];
#pragma GCC unroll 4
    for (std::int64_t at = 0; at < end + tile_bytes; at += vec_bytes)
      store_vec(steps + at, load_vec(left + at) ^ load_vec(first + at));
  }

  void set_rim() {
    const std::int64_t rows = rows_;
    for (const int column : job_.rim_columns) {
      if (column < 0) continue;
      std::uint8_t* cells = plane_[column % 8] + column / 8;
      const std::uint8_t value = job_.rim_is_wall ? 0xff : 0;
      for (std::int64_t y = 0; y < rows; ++y) cells[y * tile_bytes] = value;
    }
    for (const int row : job_.rim_rows) {
      if (row < 0) continue;
      Vec strip = splat(std::uint64_t{0x0101010101010101} << (row / rows));
      Vec value = splat_bit(job_.rim_is_wall ? 1 : 0, 0);
      for (int p = 0; p < 8; ++p) {
        std::uint8_t* cells = plane_[p] + row % rows * tile_bytes;
        for (int x = 0; x < tile_bytes; x += vec_bytes) store_vec(cells + x, choose(strip, value, load_vec(cells + x)));
      }
    }
  }

  alignas(64) std::uint8_t memory_[(slots * (max_tile_rows / 8 + 1) + 2) * tile_bytes];
  const TileJob& job_;
  std::int64_t rows_;
  std::int64_t bytes_ = bytes_of_row(job_);
  std::uint8_t* plane_[slots];
  Lookahead lookaheads_[2];
};

inline void step_tile(const TileJob& job) {
  Tile tile(job);
  tile.read();
  for (int i = 0; i < job.stage_count; ++i) {
    const StageCode& stage = job.stages[i];
    if (stage.circuit >= StageCode::Circuit::four) {
      with_few_circuit(stage, [&](const auto& circuit) { tile.step(stage.steps, circuit); });
      continue;
    }
    with_circuit<JumpingCircuit>(stage, [&](const auto& circuit) {
      if (stage.sparse < 0) return tile.step(stage.steps, circuit);
      for (int n = 0; n < stage.steps; ++n) tile.step_sparse(stage.sparse, circuit);
    });
  }
  tile.write();
}

}  // namespace doline::DOLINE_ISA
