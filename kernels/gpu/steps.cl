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

// The two cells beside a word: where they lie on a torus, and a mask that is 0 if the edge gives them instead.
typedef struct {
  long west_word, east_word;
  uint west_bit, east_bit, west_real, east_real, outside;
} Beside;

FUNCTION Beside beside_word(long word, long width, long edge) {
  const long west_x = wrapped(32 * word - 1, width), end_x = least(32 * word + 32, width);
  const Beside beside = {west_x >> 5, end_x < width ? word + 1 : 0, (uint)west_x & 31, (uint)(end_x - 1) & 31,
                         word > 0 || edge == EDGE_WRAP ? ~0u : 0u, end_x < width || edge == EDGE_WRAP ? ~0u : 0u,
                         edge == EDGE_WALL ? ~0u : 0u};
  return beside;
}

FUNCTION uint west_of(GLOBAL const uint* row, uint cells, Beside beside) {
  return cells << 1 | (choose(beside.west_real, row[beside.west_word] >> beside.west_bit, beside.outside) & 1);
}

FUNCTION uint east_of(GLOBAL const uint* row, uint cells, Beside beside) {
  return cells >> 1 | (choose(beside.east_real, row[beside.east_word], beside.outside) & 1) << beside.east_bit;
}

// An item steps `rows` rows of one column of words. Grid g of the target comes from grid g % `sources`, under rule
// g / `grids_a_rule`. A rule is two numbers: its births and its survivals, as in Rule.
KERNEL step_rows(ITEMS, GLOBAL const uint* restrict source, GLOBAL uint* restrict target, GLOBAL const uint* restrict rules,
                 long sources, long grids_a_rule, long width, long height, long pitch, long edge, long rows) {
  if (ITEM >= items) return;
  const long runs = (height + rows - 1) / rows;
  const long word = ITEM % pitch, top = ITEM / pitch % runs * rows, grid = ITEM / pitch / runs;
  source += grid % sources * height * pitch;
  target += grid * height * pitch + word;

  rules += 2 * (grid / grids_a_rule);
  Answers rule;
#pragma unroll
  for (int i = 0; i < 9; ++i) {
    rule.birth[i] = spread(rules[0], i);
    rule.survival[i] = spread(rules[1], i);
  }

  const Beside beside = beside_word(word, width, edge);
  const uint outside = beside.outside, inside = columns_inside(32 * word, width);

  Sum above = {0, 0}, here = {0, 0};
  uint cell = 0;
  const long end = least(top + rows, height);
  for (long y = top - 1; y <= end; ++y) {
    Sum below = {outside, outside};
    uint next_cell = 0;
    if (edge == EDGE_WRAP || (y >= 0 && y < height)) {
      GLOBAL const uint* row = source + (y < 0 ? height - 1 : y == height ? 0 : y) * pitch;
      next_cell = row[word];
      below = add(west_of(row, next_cell, beside), next_cell, east_of(row, next_cell, beside));
    }
    if (y > top) target[(y - 1) * pitch] = any_rule(&rule, above, here, below, cell) & inside;
    above = here;
    here = below;
    cell = next_cell;
  }
}

// The same on any lattice of radius 1, a word to an item. The two masks, for even and odd rows, have bit
// 9 dz + 3 dy + dx + 13 set for each neighbour.
KERNEL step_any_lattice(ITEMS, GLOBAL const uint* restrict source, GLOBAL uint* restrict target, GLOBAL const uint* restrict rules,
                        long sources, long grids_a_rule, long width, long height, long slices, long pitch, long edge,
                        long even_mask, long odd_mask) {
  if (ITEM >= items) return;
  const long word = ITEM % pitch, y = ITEM / pitch % height, z = ITEM / pitch / height % slices;
  const long grid = ITEM / pitch / height / slices;
  source += grid % sources * slices * height * pitch;
  const Beside beside = beside_word(word, width, edge);
  const uint mask = (uint)((y & 1) != 0 ? odd_mask : even_mask);

  uint digits[5] = {0, 0, 0, 0, 0};
#pragma unroll
  for (int near = 0; near < 9; ++near) {
    const uint three = (mask >> 3 * near) & 7;
    if (three == 0) continue;
    const long near_y = y + near % 3 - 1, near_z = z + near / 3 - 1;
    uint west = beside.outside, cells = west, east = west;
    if (edge == EDGE_WRAP || (near_y >= 0 && near_y < height && near_z >= 0 && near_z < slices)) {
      GLOBAL const uint* row = source + (wrapped(near_z, slices) * height + wrapped(near_y, height)) * pitch;
      cells = row[word];
      west = west_of(row, cells, beside);
      east = east_of(row, cells, beside);
    }
    const Sum sum = add(west & spread(three, 0), cells & spread(three, 1), east & spread(three, 2));
    const Sum twos = add(digits[1], sum.high, digits[0] & sum.low);
    digits[0] ^= sum.low;
    digits[1] = twos.low;
    uint carry = twos.high;
#pragma unroll
    for (int k = 2; k < 5; ++k) {
      digits[k] ^= carry;
      carry &= ~digits[k];
    }
  }

  rules += 2 * (grid / grids_a_rule);
  const uint birth = rules[0], survival = rules[1], cell = source[(z * height + y) * pitch + word];
  uint next = 0;
  for (int count = 0; (birth | survival) >> count != 0; ++count) {
    uint matches = choose(cell, spread(survival, count), spread(birth, count));
#pragma unroll
    for (int k = 0; k < 5; ++k) matches &= ~(digits[k] ^ spread(count, k));
    next |= matches;
  }
  target[ITEM] = next & columns_inside(32 * word, width);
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
