// Playing a classic program that has scans. Each scan tests all its cells at once, a bit a cell, and counting bits
// tells the fuel that the interpreter would have burnt. Everything here is static, so each kernel has a copy of its
// own.
#pragma once

#include "evolve/classic/machine.hpp"
#include "evolve/classic/scan_code.hpp"

namespace doline {

/// The cells of one word at which `look` gives that number.
template <int capacity>
[[gnu::always_inline]] inline std::uint64_t plane_word(const BitView<capacity> view, Sight sight, int plane, int word) {
  if (plane == 0) return view.empty[word];
  if (sight == Sight::taken) return plane == 1 ? ~view.empty[word] : 0;
  if (plane == 3) return ~(view.empty[word] | view.mine[word] | view.theirs[word]);
  return (plane == 1 ? view.mine : view.theirs)[word];
}

/// Lets `run_turn` jump over each scan for which there is sure to be fuel.
template <int capacity>
struct ScanShortcut : Unwatched {
  const ClassicCode& program;
  const ScansCode& code;
  BitView<capacity> view;

  /// If a scan begins at instruction `at`, runs it up to its `place` or its end, and returns the instruction that comes
  /// next. Otherwise returns -1.
  [[gnu::always_inline]] int shortcut(int at, std::int16_t* r, int& fuel) const {
    const int number = code.beginning[at];
    if (number < 0 || code.scans[number].most_fuel > fuel) return -1;
    const ScanCode& scan = code.scans[number];
    const int cell = find_cell(number, fuel);
    const int cells = program.width * program.height;
    const int origin = program.rules.origin;
    r[scan_zero] = r[scan_x] = r[scan_y] = 0;
    r[scan_seen] = static_cast<std::int16_t>(last_seen(number, cell < 0 ? 0 : cell));
    if (cell < 0) {
      fuel -= 2 + 3 * program.height + 4 * cells;
      return scan.after;
    }
    const int y = cell / program.width;
    r[scan_x] = static_cast<std::int16_t>(cell - y * program.width + origin);
    r[scan_y] = static_cast<std::int16_t>(y + origin);
    fuel -= (origin == 0 ? 7 : 5) + 3 * (program.height - 1 - y) + 4 * (cells - 1 - cell);
    return scan.restart - 1;
  }

 private:
  [[nodiscard, gnu::always_inline]] int words() const {
    return capacity == 1 ? 1 : (program.width * program.height + 63) / 64;
  }

  [[nodiscard, gnu::always_inline]] std::uint64_t passing(int number, int word, int guard) const {
    const GuardWord& test = code.words[(number * words() + word) * max_guards + guard];
    const auto part = [&](int at) __attribute__((always_inline)) {
      return at >= 0 && at < words() ? plane_word(view, program.rules.sight, test.plane, at) : 0;
    };
    const int low = word + (test.distance >> 6);
    const int shift = test.distance & 63;
    const std::uint64_t shifted = part(low) >> shift | part(low + 1) << 1 << (63 - shift);
    return (shifted & test.on_board) ^ test.flipped;
  }

  /// The last cell that passes, or -1. It burns the fuel of the guards.
  [[gnu::always_inline]] int find_cell(int number, int& fuel) const {
    for (int word = words() - 1; word >= 0; --word) {
      std::uint64_t reaching[max_guards + 1] = {view.empty[word]};
      for (int i = 0; i < max_guards; ++i) reaching[i + 1] = reaching[i] & passing(number, word, i);
      const int bit = 63 - __builtin_clzll(reaching[max_guards] | 1);
      for (int i = 0; i < max_guards; ++i)
        fuel -= code.scans[number].guards[i].length * __builtin_popcountll(reaching[i] >> bit);
      if (reaching[max_guards] != 0) return 64 * word + bit;
    }
    return -1;
  }

  /// What the scan's last test of that cell leaves in `scan_seen`.
  [[nodiscard, gnu::always_inline]] int last_seen(int number, int cell) const {
    if (view.taken(cell)) return seen_at(cell, program.rules.sight, view);
    const GuardFacts* guards = code.scans[number].guards;
    if (guards[0].length == 0) return 0;
    int last = 0;
    while (last + 1 < max_guards && guards[last + 1].length > 0 &&
           ((passing(number, cell >> 6, last) >> (cell & 63)) & 1) != 0)
      ++last;
    const int origin = program.rules.origin;
    const int other = cell_at(program, cell % program.width + origin + guards[last].dx,
                              cell / program.width + origin + guards[last].dy);
    return (other < 0 ? -1 : seen_at(other, program.rules.sight, view)) - guards[last].value;
  }
};

/// Gives what `run_turn` would.
template <int capacity>
[[gnu::noinline]] static Turn counted_scan_turn(const ClassicCode& program, const ScansCode& code, Machine& machine,
                                                const BitView<capacity> view) {
  ScanShortcut<capacity> scans{{}, program, code, view};
  return run_turn(program, machine, view, scans);
}

}  // namespace doline
