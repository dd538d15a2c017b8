// What every device program starts with. The programs are OpenCL C 1.2, and these macros let nvcc compile them too.
//
// A grid is rows of 32-bit words, with cell x in bit x % 32 of word x / 32, as in BitGrid. A row has an even number of
// words, its `pitch`, and its bits past the width are 0. A stack is several grids of one size, end to end.

#ifdef __CUDACC__
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
#define INLINE_PTX
#define KERNEL extern "C" __global__ void __launch_bounds__(GROUP_SIZE, 1)
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define SHARED __shared__
#define BARRIER() __syncthreads()
#define ITEM_IN_LAUNCH ((long)blockIdx.x * GROUP_SIZE + threadIdx.x)
#define ITEM_IN_GROUP ((int)threadIdx.x)
#define restrict __restrict__
#define atomic_add atomicAdd
#define atomic_or atomicOr
#define mul_hi __umul64hi
#define popcount __popcll
FUNCTION ulong rotate(ulong bits, ulong count) { return bits << count | bits >> (64 - count); }
#else
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL __global
#define SHARED __local
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define ITEM_IN_LAUNCH ((long)get_global_id(0))
#define ITEM_IN_GROUP ((int)get_local_id(0))
#endif

// Every kernel's first parameters, and the number of the item that runs it. The last group may go beyond the items.
#define ITEMS long first_item, long items
#define ITEM (first_item + ITEM_IN_LAUNCH)

// As Edge.
#define EDGE_WALL 0
#define EDGE_WRAP 2

FUNCTION uint choose(uint which, uint if_set, uint if_clear) { return if_clear ^ (which & (if_set ^ if_clear)); }

// All bits set if that bit of the number is.
FUNCTION uint spread(uint number, int bit) { return 0u - ((number >> bit) & 1); }

// Declares `output`, as the function of three words whose value for the bits a, b and c is bit 4a + 2b + c of the table.
#ifdef INLINE_PTX
#define GATE(output, table, a, b, c) \
  uint output;                       \
  asm("lop3.b32 %0, %1, %2, %3, " #table ";" : "=r"(output) : "r"(a), "r"(b), "r"(c))
#else
FUNCTION uint gate_of_two(uint table, uint b, uint c) {
  return choose(b, choose(c, spread(table, 3), spread(table, 2)), choose(c, spread(table, 1), spread(table, 0)));
}
#define GATE(output, table, a, b, c) uint output = choose(a, gate_of_two(table >> 4, b, c), gate_of_two(table, b, c))
#endif

typedef struct {
  uint low, high;
} Sum;

FUNCTION Sum add(uint a, uint b, uint c) {
#ifdef INLINE_PTX
  GATE(low, 0x96, a, b, c);
  GATE(high, 0xe8, a, b, c);
#else
  const uint low = a ^ b ^ c, high = choose(a ^ b, c, a);
#endif
  const Sum sum = {low, high};
  return sum;
}

// The 32 bits from bit `shift` on, which is below 32, of two words in a row.
FUNCTION uint funnel(uint low, uint high, uint shift) {
#ifdef INLINE_PTX
  uint bits;
  asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(bits) : "r"(low), "r"(high), "r"(shift));
  return bits;
#else
  return (uint)(upsample(high, low) >> shift);
#endif
}

FUNCTION long least(long a, long b) { return a < b ? a : b; }

// The remainder in 0..size-1. It divides only if it must.
FUNCTION long wrapped(long position, long size) {
  if (position >= 0 && position < size) return position;
  const long remainder = position % size;
  return remainder < 0 ? remainder + size : remainder;
}

// The lowest bits of a word: none for a count below 1, and all for one over 31.
FUNCTION uint low_bits(long count) { return count <= 0 ? 0u : count >= 32 ? ~0u : (1u << (int)count) - 1; }

// Which of the 32 columns from x on lie in the grid.
FUNCTION uint columns_inside(long x, long width) { return low_bits(width - x) & ~low_bits(-x); }

// The 32 cells from column x on, with 0 for those beyond the row.
FUNCTION uint cells_inside(GLOBAL const uint* row, long x, long width) {
  const long word = x >> 5;
  const uint low = word >= 0 && 32 * word < width ? row[word] : 0;
  const uint high = word >= -1 && 32 * word + 32 < width ? row[word + 1] : 0;
  return funnel(low, high, (uint)x & 31);
}

// The same of a row that repeats for ever. x lies in it.
FUNCTION uint cells_around(GLOBAL const uint* row, long x, long width) {
  uint cells = 0;
#pragma unroll 1
  for (; x > -32; x -= width) cells |= cells_inside(row, x, width);
  return cells;
}

// As kernels/random/mix.hpp.
FUNCTION ulong draw(ulong key, ulong index) {
  ulong z = key + (index + 1) * 0x9e3779b97f4a7c15ul;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ul;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebul;
  return z ^ (z >> 31);
}
