// A program's scans as the kernels take them: plain data, set up for one size of board. See scan.hpp.
#pragma once

#include <cstdint>

namespace doline {

// The registers that a scan uses.
inline constexpr int scan_x = 4;
inline constexpr int scan_y = 5;
inline constexpr int scan_seen = 6;
inline constexpr int scan_zero = 7;

inline constexpr int max_guards = 4;

/// A guard on 64 cells: those that pass are `(shifted plane & on_board) ^ flipped`.
struct GuardWord {
  std::uint64_t on_board;
  std::uint64_t flipped;
  std::int32_t plane;     ///< The cells at which `look` gives this number.
  std::int32_t distance;  ///< Of its offset, in cells.
};

struct GuardFacts {
  std::int8_t dx;
  std::int8_t dy;
  std::int8_t value;
  std::int8_t length;  ///< In instructions; 0 for a guard that is not there, and that every cell passes.
};

struct ScanCode {
  int after;      ///< The instruction that follows the scan.
  int restart;    ///< The `jmp 0` that follows its `place`.
  int most_fuel;  ///< That it can burn.
  GuardFacts guards[max_guards];
};

/// Eight scans side by side, on a board of one word. A lane without a scan passes no cell.
struct alignas(64) ScanLanes {
  static constexpr int count = 8;

  /// As in `GuardWord`.
  struct Guards {
    std::uint32_t plane_halves[2 * count];  ///< For plane p, the numbers 2p and 2p + 1.
    std::uint64_t rotation[count];          ///< To the right, from 0 to 63.
    std::uint64_t on_board[count];
    std::uint64_t flipped[count];
  };

  Guards guards[max_guards];
};

struct ScansCode {
  const ScanCode* scans;
  const GuardWord* words;         ///< By scan, word of the board, and guard.
  const std::int16_t* beginning;  ///< For each instruction, the scan that begins there, or -1.
  int count;
  /// The scans with which the program begins, as far as its fuel is sure to last. 0 on a board of several words.
  int leading;
  const ScanLanes* lanes;  ///< Of those.
};

}  // namespace doline
