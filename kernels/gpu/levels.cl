// Stacks of fields of 16-bit levels. cave/step/levels.hpp says what a level is.

#define ORDER(i, j)                                  \
  {                                                  \
    const uint lower = min(around[i], around[j]);    \
    around[j] = max(around[i], around[j]);           \
    around[i] = lower;                               \
  }

// Under the monotone rule D,B a wall stays from the level of its D-th lowest neighbour on, and any cell is wall from that
// of its (B+1)-th.
FUNCTION uint next_level(const uint* above, const uint* here, const uint* below, uint d, uint b, uint never) {
  uint around[8] = {above[0], above[1], above[2], here[0], here[2], below[0], below[1], below[2]};
  // Batcher's network.
  ORDER(0, 1) ORDER(2, 3) ORDER(4, 5) ORDER(6, 7) ORDER(0, 2) ORDER(1, 3) ORDER(4, 6) ORDER(5, 7) ORDER(1, 2) ORDER(5, 6)
  ORDER(0, 4) ORDER(1, 5) ORDER(2, 6) ORDER(3, 7) ORDER(2, 4) ORDER(3, 5) ORDER(1, 2) ORDER(3, 4) ORDER(5, 6)
  uint stays = 0, born = never;
#pragma unroll
  for (uint i = 0; i < 8; ++i) {
    stays = i + 1 == d ? around[i] : stays;
    born = i == b ? around[i] : born;
  }
  return min(max(here[1], stays), born);
}

// An item steps `rows` cells of one column. The fields and rules are picked as in `step_rows`. A rule is D + 16 B.
KERNEL step_levels(ITEMS, GLOBAL const ushort* restrict source, GLOBAL ushort* restrict target,
                   GLOBAL const uint* restrict rules, long sources, long fields_a_rule, long width, long height, long edge,
                   long rows, long never) {
  if (ITEM >= items) return;
  const long runs = (height + rows - 1) / rows;
  const long x = ITEM % width, top = ITEM / width % runs * rows, field = ITEM / width / runs;
  source += field % sources * height * width;
  target += field * height * width + x;
  const uint rule = rules[field / fields_a_rule];
  const uint outside = edge == EDGE_WALL ? 0 : (uint)never;
  const bool wraps = edge == EDGE_WRAP;
  const long west = x > 0 ? x - 1 : width - 1, east = x + 1 < width ? x + 1 : 0;

  uint above[3] = {0, 0, 0}, here[3] = {0, 0, 0};
  const long end = least(top + rows, height);
  for (long y = top - 1; y <= end; ++y) {
    uint below[3] = {outside, outside, outside};
    if (wraps || (y >= 0 && y < height)) {
      GLOBAL const ushort* row = source + (y < 0 ? height - 1 : y == height ? 0 : y) * width;
      if (wraps || x > 0) below[0] = row[west];
      below[1] = row[x];
      if (wraps || x + 1 < width) below[2] = row[east];
    }
    if (y > top) target[(y - 1) * width] = (ushort)next_level(above, here, below, rule & 15, rule >> 4, (uint)never);
#pragma unroll
    for (int i = 0; i < 3; ++i) {
      above[i] = here[i];
      here[i] = below[i];
    }
  }
}

#define SHARED_LEVELS 1024

// A group adds `span` cells of one field to that field's counts, one for each level. Each field has `parts` such groups.
KERNEL count_levels(ITEMS, GLOBAL const ushort* restrict stack, GLOBAL uint* counts, long cells, long levels, long span,
                    long parts) {
  SHARED uint shared_counts[SHARED_LEVELS];
  const long group = ITEM / GROUP_SIZE, start = group % parts * span, end = least(start + span, cells);
  stack += group / parts * cells;
  counts += group / parts * levels;

  for (int level = ITEM_IN_GROUP; level < SHARED_LEVELS; level += GROUP_SIZE) shared_counts[level] = 0;
  BARRIER();
  for (long at = start + ITEM_IN_GROUP; at < end; at += GROUP_SIZE) {
    const int level = stack[at];
    if (level < SHARED_LEVELS) {
      atomic_add(shared_counts + level, 1u);
    } else {
      atomic_add(counts + level, 1u);
    }
  }
  BARRIER();
  for (int level = ITEM_IN_GROUP; level < SHARED_LEVELS; level += GROUP_SIZE) {
    if (shared_counts[level] != 0) atomic_add(counts + level, shared_counts[level]);
  }
}
