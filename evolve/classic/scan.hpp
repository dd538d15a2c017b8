// A scan is a loop over the board that places on the first empty cell which passes some guards, and then restarts the
// program. It is made of ordinary instructions, always in this form (here with origin 1):
//
//           set r7 0
//           size r6 r5         y = height
//     row:  size r4 r6         x = width
//     cell: look r6 r4 r5
//           jne r6 r7 next     the cell is not empty
//           inc r4 -1          a guard: theirs at x-1
//           look r6 r4 r5
//           inc r4 1
//           inc r6 -2
//           jne r6 r7 next
//           place r4 r5
//           jmp 0
//     next: inc r4 -1
//           jlt r7 r4 cell
//           inc r5 -1
//           jlt r7 r5 row
//
// So mutations can treat it as a unit, the kernels can run it on all cells at once, and `inspect` can put it in words.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "evolve/classic/scan_code.hpp"
#include "evolve/kind/instruction_form.hpp"

namespace doline {

/// A test of what `look` gives at an offset from the cell.
struct Guard {
  int dx = 0;
  int dy = 0;
  int value = 0;  ///< From -1, for off the board, to 3.
  bool equal = true;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied comparison with 0 for one with a pointer.
  friend auto operator<=>(const Guard&, const Guard&) = default;
};

/// At most `max_guards`.
using Scan = std::vector<Guard>;

/// A scan's instructions besides its guards.
inline constexpr int scan_overhead = 11;

[[nodiscard]] int length_of(const Guard& guard);
[[nodiscard]] int length_of(const Scan& scan);

/// Adds a guard on the cell that two registers name. If it fails, it jumps to `otherwise`. It needs `scan_zero` to be
/// 0.
void append_guard(std::vector<Instruction>& code, const Guard& guard, int x, int y, int otherwise);

void append_scan(std::vector<Instruction>& code, const Scan& scan, int origin);

/// The scan that begins at that instruction, if one does.
[[nodiscard]] std::optional<Scan> scan_at(std::span<const Instruction> code, int start, int origin);

/// As "first empty cell with theirs at x-1 and x-2".
[[nodiscard]] std::string summary_of(const Scan& scan, Sight sight);

}  // namespace doline
