// Counting, comparing, cropping and pinning grids.

// A group sums `span` 64-bit words of one grid, as Tally does, and writes their walls and their hash. Each grid has
// `parts` such groups. Only its `rows` rows from `first_row` on count, and for the hash that one is row `top`.
KERNEL tally_words(ITEMS, GLOBAL const ulong* restrict stack, GLOBAL ulong* restrict sums, long row_words, long height,
                   long first_row, long rows, long top, long span, long parts, long hashes) {
  SHARED ulong shared_walls[GROUP_SIZE], shared_hash[GROUP_SIZE];
  const long group = ITEM / GROUP_SIZE, start = group % parts * span, end = least(start + span, rows * row_words);
  stack += (group / parts * height + first_row) * row_words;

  ulong walls = 0, hash = 0;
  const long rows_a_round = GROUP_SIZE / row_words, words_a_round = GROUP_SIZE % row_words;
  long y = (start + ITEM_IN_GROUP) / row_words, x = (start + ITEM_IN_GROUP) % row_words;
  for (long at = start + ITEM_IN_GROUP; at < end; at += GROUP_SIZE) {
    const ulong word = stack[at];
    walls += popcount(word);
    if (hashes == 0) continue;
    hash += draw(word ^ draw(0, top + y), x);
    x += words_a_round;
    y += rows_a_round + (x >= row_words ? 1 : 0);
    if (x >= row_words) x -= row_words;
  }
  shared_walls[ITEM_IN_GROUP] = walls;
  shared_hash[ITEM_IN_GROUP] = hash;
  BARRIER();
  if (ITEM_IN_GROUP == 0) {
    for (int i = 1; i < GROUP_SIZE; ++i) {
      walls += shared_walls[i];
      hash += shared_hash[i];
    }
    sums[2 * group] = walls;
    sums[2 * group + 1] = hash;
  }
}

// Sets the flag unless two buffers of an even number of bytes are the same. Each item takes every `items`th word.
KERNEL find_difference(ITEMS, GLOBAL const ulong* a, GLOBAL const ulong* b, GLOBAL uint* flag, long bytes) {
  if (ITEM >= items) return;
  ulong differs = 0;
  for (long at = ITEM; at < bytes / 8; at += items) differs |= a[at] ^ b[at];
  for (long at = bytes / 8 * 4 + ITEM; at < bytes / 2; at += items)
    differs |= ((GLOBAL const ushort*)a)[at] ^ ((GLOBAL const ushort*)b)[at];
  if (differs != 0) atomic_or(flag, 1u);
}

// An item copies one word of the area whose top left is (x, y), where y counts through all slices.
KERNEL crop(ITEMS, GLOBAL const uint* restrict source, GLOBAL uint* restrict target, long source_width, long source_pitch,
            long source_height, long x, long y, long width, long height, long pitch) {
  if (ITEM >= items) return;
  const long column = 32 * (ITEM % pitch), row = y + ITEM / pitch / height * source_height + ITEM / pitch % height;
  target[ITEM] =
      cells_inside(source + row * source_pitch, x + column, source_width) & columns_inside(column, width);
}

KERNEL pin(ITEMS, GLOBAL ulong* restrict grid, GLOBAL const ulong* restrict pins, long as_wall) {
  if (ITEM < items) grid[ITEM] = as_wall != 0 ? grid[ITEM] | pins[ITEM] : grid[ITEM] & ~pins[ITEM];
}
