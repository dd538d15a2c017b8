// What the kernels for learning take: plain data only.
#pragma once

#include <cstdint>

#include "evolve/net/net_code.hpp"

namespace doline {

/// Errors are counted in coarser steps than values: this many to a point.
inline constexpr int error_point = 128;

/// What one game asks of one row of weights.
struct RowChange {
  std::uint32_t row;
  std::int32_t uses;               ///< The boards in which it was looked up.
  std::int16_t errors[row_units];  ///< For each unit, the sum of those boards' errors while it was on, with its sign.
};

/// A game of a net with itself.
struct TrainingGame {
  const BoardCode* board;
  const NetCode* net;
  const std::uint64_t* open;
  std::uint64_t key;
  int slips;  ///< The chance of a random move, out of 1024.
  int trace;  ///< The lambda of TD(lambda), out of 1024.
  RowChange* changes;
};

/// Some games' changes to some of the rows. A row's step is `rate / (crowd + uses)`, so the rows that nearly every
/// board uses do not swamp the rest.
struct Correction {
  const LayoutCode* layout;
  const RowChange* const* lists;
  const int* counts;
  int list_count;
  std::uint32_t part;  ///< It changes the rows whose number, divided by 16, leaves this of `parts`, a power of two.
  std::uint32_t parts;
  std::int64_t rate;        ///< In 2^-32 of a weight for each step of error, times `crowd`. Under 2^31 `crowd`.
  std::int64_t local_rate;  ///< The same for local rows.
  std::int64_t crowd;       ///< In 256ths of a use.
  std::int16_t* weights;
  std::int16_t* fractions;  ///< The next 16 bits of each weight.
  std::int32_t* uses;       ///< By row. All 0, before and after.
};

struct TrainingKernels {
  Isa isa;
  /// Returns the number of changes.
  int (*play)(const TrainingGame& lesson);
  void (*correct)(const Correction& correction);
};

}  // namespace doline
