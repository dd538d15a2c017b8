#include "evolve/classic/scan_compiler.hpp"

#include <algorithm>

#include "evolve/classic/scan.hpp"

namespace doline {
namespace {

/// Of the cells from `64 * word` on.
GuardWord compile_guard(const Guard& guard, const ClassicCode& program, int word) {
  const int width = program.width;
  const int left = std::max(0, -guard.dx);
  const int right = std::min(width, width - guard.dx);
  std::uint64_t on_board = 0;
  for (int y = std::max(64 * word / width, -guard.dy); y < program.height - guard.dy && y * width < 64 * (word + 1);
       ++y) {
    const int first = std::max(y * width + left - 64 * word, 0);
    const int end = std::min(y * width + right - 64 * word, 64);
    if (first < end) on_board |= ~std::uint64_t{0} >> (64 - (end - first)) << first;
  }
  const std::uint64_t flipped = guard.equal ? 0 : ~std::uint64_t{0};
  if (guard.value == -1) return {0, ~on_board ^ flipped, 0, 0};
  return {on_board, flipped, guard.value, guard.dy * width + guard.dx};
}

ScanCode compile_scan(const Scan& scan, const ClassicCode& program, int start) {
  const int end = start + length_of(scan);
  const int restart = end - (program.rules.origin == 0 ? 3 : 5);
  const int each_cell = 4 + length_of(scan) - scan_overhead;
  ScanCode code{end % program.length, restart, 2 + 3 * program.height + program.width * program.height * each_cell, {}};
  for (std::size_t i = 0; i < max_guards && i < scan.size(); ++i) {
    const Guard& guard = scan[i];
    code.guards[i] = {static_cast<std::int8_t>(guard.dx), static_cast<std::int8_t>(guard.dy),
                      static_cast<std::int8_t>(guard.value), static_cast<std::int8_t>(length_of(guard))};
  }
  return code;
}

/// The first scans, of a board of one word.
std::vector<ScanLanes> side_by_side(const std::vector<GuardWord>& words, std::size_t scans) {
  std::vector<ScanLanes> all((scans + ScanLanes::count - 1) / ScanLanes::count);
  for (std::size_t i = 0; i < scans * max_guards; ++i) {
    const std::size_t scan = i / max_guards;
    const std::size_t lane = scan % ScanLanes::count;
    ScanLanes::Guards& guards = all[scan / ScanLanes::count].guards[i % max_guards];
    guards.plane_halves[2 * lane] = 2 * static_cast<std::uint32_t>(words[i].plane);
    guards.plane_halves[2 * lane + 1] = guards.plane_halves[2 * lane] + 1;
    guards.rotation[lane] = static_cast<std::uint64_t>(words[i].distance & 63);
    guards.on_board[lane] = words[i].on_board;
    guards.flipped[lane] = words[i].flipped;
  }
  return all;
}

}  // namespace

CompiledScans compile_scans(const ClassicCode& program) {
  constexpr GuardWord passed_by_all{0, ~std::uint64_t{0}, 0, 0};
  const std::span code(program.code, static_cast<std::size_t>(program.length));
  const int words = (program.width * program.height + 63) / 64;
  CompiledScans compiled;
  bool leads = words == 1;
  int fuel = program.rules.fuel - 1;  // A turn may begin with the last one's `jmp 0`.
  for (int at = 0; at < program.length;) {
    const std::optional<Scan> scan = scan_at(code, at, program.rules.origin);
    if (!scan) {
      leads = false;
      ++at;
      continue;
    }
    compiled.beginning.resize(code.size(), -1);
    compiled.beginning[static_cast<std::size_t>(at)] = static_cast<std::int16_t>(compiled.scans.size());
    fuel -= compiled.scans.emplace_back(compile_scan(*scan, program, at)).most_fuel;
    leads = leads && fuel >= 0;
    compiled.leading += leads ? 1 : 0;
    for (int word = 0; word < words; ++word) {
      for (std::size_t i = 0; i < max_guards; ++i)
        compiled.words.push_back(i < scan->size() ? compile_guard((*scan)[i], program, word) : passed_by_all);
    }
    at += length_of(*scan);
  }
  compiled.lanes = side_by_side(compiled.words, static_cast<std::size_t>(compiled.leading));
  return compiled;
}

}  // namespace doline
