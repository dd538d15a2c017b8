// Several steps of one large grid in one pass over memory. The host defines STEPS, up to 8, and the rule's `own_rule`.
//
// An item streams down a strip of 4 words. It holds two rows of each of the STEPS times in registers, and each time lags
// one row behind the one before it:
//
//                  8 |<--------- 112 columns that are kept --------->| 8
//     loaded, row y   ################################################     time 0
//             y - 1    ##############################################      time 1
//               ...
//     stored, y - 8           ################################             time 8
//
// Each step spoils one more column at each side, so strips overlap by 16 columns and items exchange nothing. A word takes
// 2 shifts, 6 operations to count, and the rule's gates.

#define WORDS 4
#define HALO 8
// Each time takes this many rows at once. With three, the last two sums land in the registers of the two before the
// batch, and none is moved.
#define BATCH 3
#define KEPT (32 * WORDS - 2 * HALO)

// Of one time: the sums of three cells across in its last two rows, and the cells of the last.
typedef struct {
  Sum above[WORDS], here[WORDS];
  uint cells[WORDS];
} Rows;

// Takes the next row of one time, and leaves in its place the row above it, one step later.
FUNCTION void step_row(Rows* rows, uint* cells) {
  Sum below[WORDS];
#pragma unroll
  for (int w = 0; w < WORDS; ++w) {
    const uint west = funnel(cells[w > 0 ? w - 1 : w], cells[w], 31);
    const uint east = funnel(cells[w], cells[w + 1 < WORDS ? w + 1 : w], 1);
    below[w] = add(west, cells[w], east);
  }
#pragma unroll
  for (int w = 0; w < WORDS; ++w) {
    const Sum low = add(rows->above[w].low, rows->here[w].low, below[w].low);
    const Sum high = add(rows->above[w].high, rows->here[w].high, below[w].high);
    const uint next = own_rule(low.low, low.high, high.low, high.high, rows->cells[w]);
    rows->above[w] = rows->here[w];
    rows->here[w] = below[w];
    rows->cells[w] = cells[w];
    cells[w] = next;
  }
}

FUNCTION void clear(Rows* times) {
  const Sum none = {0, 0};
#pragma unroll
  for (int t = 0; t < STEPS; ++t) {
#pragma unroll
    for (int w = 0; w < WORDS; ++w) {
      times[t].above[w] = times[t].here[w] = none;
      times[t].cells[w] = 0;
    }
  }
}

// For a strip whose halo, and two batches of rows below that, lie in the grid.
FUNCTION void step_inner_strip(GLOBAL const uint* source, GLOBAL uint* target, long pitch, long x, long top,
                               int count) {
  // What is kept begins at a word, or in the middle of one. So it is three words and a half, or a half and three.
  const bool half_first = (x & 16) != 0;
  const uint load_shift = half_first ? HALO : 32 - HALO, store_shift = 32 - load_shift;
  source += (top - STEPS) * pitch + ((x - HALO) >> 5);
  target += top * pitch + ((x + 16) >> 5);
  const uint first_half_mask = spread((uint)x, 4);
  const int half_place = half_first ? -1 : 6;

  Rows times[STEPS];
  clear(times);
  uint ahead[BATCH][WORDS + 1];  // Loaded a batch early, so that nothing waits for memory.
#pragma unroll
  for (int i = 0; i < BATCH; ++i, source += pitch) {
#pragma unroll
    for (int w = 0; w <= WORDS; ++w) ahead[i][w] = source[w];
  }
#pragma unroll 1
  for (int row = -2 * STEPS; row < count; row += BATCH) {
    uint cells[BATCH][WORDS];
#pragma unroll
    for (int i = 0; i < BATCH; ++i, source += pitch) {
#pragma unroll
      for (int w = 0; w < WORDS; ++w) cells[i][w] = funnel(ahead[i][w], ahead[i][w + 1], load_shift);
#pragma unroll
      for (int w = 0; w <= WORDS; ++w) ahead[i][w] = source[w];
    }
    // A time's first row comes before the last row of the time before, whose result then finds its registers free.
#pragma unroll
    for (int t = 0; t <= STEPS; ++t) {
      if (t < STEPS) step_row(times + t, cells[0]);
      if (t > 0) step_row(times + t - 1, cells[2]);
      if (t < STEPS) step_row(times + t, cells[1]);
    }
#pragma unroll
    for (int i = 0; i < BATCH; ++i) {
      if ((uint)(row + i) >= (uint)count) continue;
#pragma unroll
      for (int w = 0; w < WORDS - 1; ++w) target[w] = funnel(cells[i][w], cells[i][w + 1], store_shift);
      ((GLOBAL ushort*)target)[half_place] = (ushort)(choose(first_half_mask, cells[i][0], cells[i][WORDS - 1]) >> HALO);
      target += pitch;
    }
  }
}

// For any strip. Unless the grid is a torus, the cells beyond it are set again after each step.
FUNCTION void step_rim_strip(GLOBAL const uint* source, GLOBAL uint* target, long width, long height,
                             long pitch, long edge, long x, long top, int count) {
  const bool wraps = edge == EDGE_WRAP;
  const uint outside = edge == EDGE_WALL ? ~0u : 0u;
  uint inside[WORDS];
  long from_x[WORDS];
#pragma unroll
  for (int w = 0; w < WORDS; ++w) {
    from_x[w] = x - HALO + 32 * w;
    inside[w] = wraps ? ~0u : columns_inside(from_x[w], width);
    if (wraps) from_x[w] = wrapped(from_x[w], width);
  }
  // In rows from `top`, and no further off than matters.
  const int first_inside = wraps ? -4 * HALO : (int)-least(top, 4 * HALO);
  const int end_inside = wraps ? count + HALO : (int)least(height - top, count + HALO);

  Rows times[STEPS];
  clear(times);
  long y = wrapped(top - STEPS, height);
#pragma unroll 1
  for (int row = -STEPS; row < count + STEPS; ++row) {
    uint cells[WORDS];
#pragma unroll
    for (int w = 0; w < WORDS; ++w)
      cells[w] = wraps ? cells_around(source + y * pitch, from_x[w], width) : cells_inside(source + y * pitch, from_x[w], width);
    y = y + 1 == height ? 0 : y + 1;
#pragma unroll
    for (int t = 0; t < STEPS; ++t) {
      const uint row_inside = row - t >= first_inside && row - t < end_inside ? ~0u : 0u;
#pragma unroll
      for (int w = 0; w < WORDS; ++w) cells[w] = choose(inside[w] & row_inside, cells[w], outside);
      step_row(times + t, cells);
    }
    if (row < STEPS) continue;
    GLOBAL ushort* halves = (GLOBAL ushort*)(target + (top + row - STEPS) * pitch) + x / 16;
    const int kept = (int)least(KEPT, width - x), stored = (int)least(KEPT, 32 * pitch - x);
#pragma unroll
    for (int h = 0; h < KEPT / 16; ++h) {
      const uint bits = h % 2 == 0 ? cells[h / 2] >> HALO : funnel(cells[h / 2], cells[h / 2 + 1], HALO + 16);
      if (16 * h < stored) halves[h] = (ushort)(bits & low_bits(kept - 16 * h));
    }
  }
}

// The grid is cut into `columns` by `bands` strips of `rows` rows. Those from (1, 1) up to
// (`inner_columns`, `inner_bands`) are inner ones. The others come first, so that few groups have both sorts.
KERNEL step_strips(ITEMS, GLOBAL const uint* restrict source, GLOBAL uint* restrict target, long width, long height,
                   long pitch, long edge, long rows, long columns, long bands, long inner_columns, long inner_bands) {
  if (ITEM >= items) return;
  const long above_and_below = (bands - inner_bands) * columns, sides = columns - inner_columns;
  const long inner = ITEM - above_and_below - sides * inner_bands;
  if (inner >= 0) {
    step_inner_strip(source, target, pitch, KEPT * (1 + inner % inner_columns), rows * (1 + inner / inner_columns), (int)rows);
    return;
  }
  long column, band;
  if (ITEM < above_and_below) {
    column = ITEM % columns;
    band = ITEM / columns;
    if (band > 0) band += inner_bands;
  } else {
    column = (ITEM - above_and_below) % sides;
    band = 1 + (ITEM - above_and_below) / sides;
    if (column > 0) column += inner_columns;
  }
  step_rim_strip(source, target, width, height, pitch, edge, KEPT * column, rows * band, (int)least(rows, height - rows * band));
}
