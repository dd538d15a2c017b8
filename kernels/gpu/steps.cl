// Single steps of a stack of grids, each under any rule. They serve sweeps, and whatever is not worth strips.cl.

// A rule's 18 answers, each spread over a word.
typedef struct {
  uint birth[9], survival[9];
} Answers;

// The count includes the cell itself. kernels/grid/circuits.hpp has a picture.
FUNCTION uint any_rule(const Answers* rule, Sum above, Sum here, Sum below, uint cell) {
  const Sum low = add(above.low, here.low, below.low), high = add(above.high, here.high, below.high);
  const uint ones = low.low, twos = low.high ^ high.low;
  const uint fours = high.high ^ (low.high & high.low), eights = high.high & low.high & high.low;
  uint answer[10];
  answer[0] = rule->birth[0];
  answer[9] = rule->survival[8];
#pragma unroll
  for (int i = 1; i < 9; ++i) answer[i] = choose(cell, rule->survival[i - 1], rule->birth[i]);
#pragma unroll
  for (int i = 0; i < 5; ++i) answer[i] = choose(ones, answer[2 * i + 1], answer[2 * i]);
  return choose(eights, answer[4], choose(fours, choose(twos, answer[3], answer[2]), choose(twos, answer[1], answer[0])));
}

// An item steps `rows` rows of one column of words. Grid g of the target comes from grid g % `sources`, under rule
// g / `grids_a_rule`. A rule has its births in the low 16 bits, and its survivals above them.
KERNEL step_rows(ITEMS, GLOBAL const uint* restrict source, GLOBAL uint* restrict target, GLOBAL const uint* restrict rules,
                 long sources, long grids_a_rule, long width, long height, long pitch, long edge, long rows) {
  if (ITEM >= items) return;
  const long runs = (height + rows - 1) / rows;
  const long word = ITEM % pitch, top = ITEM / pitch % runs * rows, grid = ITEM / pitch / runs;
  source += grid % sources * height * pitch;
  target += grid * height * pitch + word;

  const uint code = rules[grid / grids_a_rule];
  Answers rule;
#pragma unroll
  for (int i = 0; i < 9; ++i) {
    rule.birth[i] = spread(code, i);
    rule.survival[i] = spread(code, 16 + i);
  }

  // The cells beside the word: where they lie on a torus, and a mask that is 0 if the edge gives them instead.
  const uint outside = edge == EDGE_WALL ? ~0u : 0u, inside = columns_inside(32 * word, width);
  const long west_x = wrapped(32 * word - 1, width), end_x = least(32 * word + 32, width);
  const long east_word = end_x < width ? word + 1 : 0;
  const uint west_bit = (uint)west_x & 31, east_bit = (uint)(end_x - 1) & 31;
  const uint west_real = word > 0 || edge == EDGE_WRAP ? ~0u : 0u, east_real = end_x < width || edge == EDGE_WRAP ? ~0u : 0u;

  Sum above = {0, 0}, here = {0, 0};
  uint cell = 0;
  const long end = least(top + rows, height);
  for (long y = top - 1; y <= end; ++y) {
    Sum below = {outside, outside};
    uint next_cell = 0;
    if (edge == EDGE_WRAP || (y >= 0 && y < height)) {
      GLOBAL const uint* row = source + (y < 0 ? height - 1 : y == height ? 0 : y) * pitch;
      next_cell = row[word];
      const uint west = choose(west_real, row[west_x >> 5] >> west_bit, outside) & 1;
      const uint east = choose(east_real, row[east_word], outside) & 1;
      below = add(next_cell << 1 | west, next_cell, next_cell >> 1 | east << east_bit);
    }
    if (y > top) target[(y - 1) * pitch] = any_rule(&rule, above, here, below, cell) & inside;
    above = here;
    here = below;
    cell = next_cell;
  }
}

// The 32 cells from (x, y) on, wherever that lies.
FUNCTION uint cells_at(GLOBAL const uint* grid, long x, long y, long width, long height, long pitch, long edge) {
  if (edge == EDGE_WRAP) return cells_around(grid + wrapped(y, height) * pitch, wrapped(x, width), width);
  const uint outside = edge == EDGE_WALL ? ~0u : 0u;
  if (y < 0 || y >= height) return outside;
  return cells_inside(grid + y * pitch, x, width) | (outside & ~columns_inside(x, width));
}

// After `step_rows`, an item makes wall of one word's cells whose 5x5 without the corners had at most `limit` walls.
KERNEL add_sparse_walls(ITEMS, GLOBAL const uint* restrict source, GLOBAL uint* restrict target, long sources, long width,
                        long height, long pitch, long edge, long limit) {
  if (ITEM >= items) return;
  const long x = 32 * (ITEM % pitch), y = ITEM / pitch % height;
  source += ITEM / pitch / height % sources * height * pitch;
  // A counter of five digits for each cell, which starts at 31 - limit and so overflows if there are more walls.
  uint digits[5], over = 0;
#pragma unroll
  for (int k = 0; k < 5; ++k) digits[k] = spread(31 - (uint)limit, k);
  for (int dy = -2; dy <= 2; ++dy) {
    const uint left = cells_at(source, x - 2, y + dy, width, height, pitch, edge);
    const uint right = cells_at(source, x + 30, y + dy, width, height, pitch, edge);
    const int corner = dy == -2 || dy == 2 ? 1 : 0;
    for (int shift = corner; shift < 5 - corner; ++shift) {
      uint carry = funnel(left, right, shift);
#pragma unroll
      for (int k = 0; k < 5; ++k) {
        digits[k] ^= carry;
        carry &= ~digits[k];
      }
      over |= carry;
    }
  }
  target[ITEM] |= ~over & columns_inside(x, width);
}
