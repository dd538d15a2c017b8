// The random fill, as kernels/grid/noise.hpp defines it: as cells, and as levels.

#define NOISE_PLANES 12
#define TAIL_BITS 20

typedef struct {
  ulong s0, s1, s2, s3;
} Generator;

// Philox4x64-10, as `random_bits(seed, Purpose::fill, {x, y, z})`.
FUNCTION Generator generator_of_block(ulong seed, long x, long y, long z) {
  Generator state = {(ulong)x, (ulong)y, (ulong)z, 0};
  ulong purpose = 1;
  for (int round = 0; round < 10; ++round) {
    const ulong first = 0xd2e7470ee14c6c93ul, second = 0xca5a826395121157ul;
    const Generator next = {mul_hi(second, state.s2) ^ state.s1 ^ seed, second * state.s2,
                            mul_hi(first, state.s0) ^ state.s3 ^ purpose, first * state.s0};
    state = next;
    seed += 0x9e3779b97f4a7c15ul;
    purpose += 0xbb67ae8584caa73bul;
  }
  return state;
}

// xoshiro256++.
FUNCTION ulong next_plane(Generator* state) {
  const ulong sum = state->s0 + state->s3;
  const ulong result = rotate(sum, 23ul) + state->s0;
  const ulong shifted = state->s1 << 17;
  state->s2 ^= state->s0;
  state->s3 ^= state->s1;
  state->s1 ^= state->s2;
  state->s0 ^= state->s3;
  state->s2 ^= shifted;
  state->s3 = rotate(state->s3, 45ul);
  return result;
}

FUNCTION uint tail_of_cell(ulong key, int row, int x) { return (uint)(draw(key, 64 * row + x) >> (64 - TAIL_BITS)); }

// An item draws one block of 64x64. `noises` has a seed and the least number that is floor, for each grid of the stack.
// Of its `height` rows in all, each gets `slices` times `rows` from its row `top` on: those of the endless noise from the
// block column `from_block`, the row `from_y` and the slice `from_z`.
KERNEL draw_cells(ITEMS, GLOBAL ulong* restrict stack, GLOBAL const ulong* restrict noises, long width, long height,
                  long top, long rows, long slices, long from_block, long from_y, long from_z) {
  if (ITEM >= items) return;
  const long columns = (width + 63) / 64, block_rows = ((from_y & 63) + rows + 63) / 64;
  const long column = ITEM % columns, block_row = ITEM / columns % block_rows;
  const long slice = ITEM / columns / block_rows % slices, grid = ITEM / columns / block_rows / slices;
  const ulong limit = noises[2 * grid + 1];
  const uint top_bits = (uint)(limit >> TAIL_BITS), tail = (uint)limit & ((1u << TAIL_BITS) - 1);
  const ulong inside = ~0ul >> (64 - least(64, width - 64 * column));

  Generator state = generator_of_block(noises[2 * grid], from_block + column, (from_y >> 6) + block_row, from_z + slice);
  const ulong key = state.s0;
  const long first_y = 64 * block_row - (from_y & 63);
  const int count = (int)least(64, rows - first_y);
  for (int row = 0; row < count; ++row) {
    ulong less = 0, differs = 0;
#pragma unroll
    for (int k = 0; k < NOISE_PLANES; ++k) {
      const ulong bit = next_plane(&state);
      const ulong limit_bit = (ulong)spread(top_bits, k) << 32 | spread(top_bits, k);
      less ^= (bit ^ limit_bit) & (less ^ limit_bit);  // The highest bit that differs decides.
      differs |= bit ^ limit_bit;
    }
    if (top_bits >> NOISE_PLANES != 0) less = ~0ul;  // A fill of 1.
    for (ulong ties = ~differs; ties != 0; ties &= ties - 1) {
      const ulong lowest = ties & (0 - ties);
      if (tail_of_cell(key, row, (int)popcount(lowest - 1)) < tail) less |= lowest;
    }
    if (first_y + row >= 0) stack[(grid * height + top + slice * rows + first_y + row) * columns + column] = less & inside;
  }
}

// An item draws one row of one block, for which it skips the rows above. A cell's level is the number of the rising
// `limits` that its noise reaches.
KERNEL draw_levels(ITEMS, GLOBAL ushort* restrict stack, GLOBAL const ulong* restrict seeds,
                   GLOBAL const ulong* restrict limits, long fills, long width, long height) {
  if (ITEM >= items) return;
  const long columns = (width + 63) / 64;
  const long column = ITEM % columns, y = ITEM / columns % height, field = ITEM / columns / height;
  const int row = (int)y & 63;

  Generator state = generator_of_block(seeds[field], column, y >> 6, 0);
  const ulong key = state.s0;
  for (int i = 0; i < NOISE_PLANES * row; ++i) next_plane(&state);
  ulong planes[NOISE_PLANES];
#pragma unroll
  for (int k = 0; k < NOISE_PLANES; ++k) planes[k] = next_plane(&state);

  const int count = (int)least(64, width - 64 * column);
  for (int x = 0; x < count; ++x) {
    uint noise = tail_of_cell(key, row, x);
#pragma unroll
    for (int k = 0; k < NOISE_PLANES; ++k) noise |= ((uint)(planes[k] >> x) & 1) << (TAIL_BITS + k);
    int level = 0;
    for (int above = (int)fills; level < above;) {
      const int middle = (level + above) / 2;
      if (limits[middle] <= noise) {
        level = middle + 1;
      } else {
        above = middle;
      }
    }
    stack[(field * height + y) * width + 64 * column + x] = (ushort)level;
  }
}
