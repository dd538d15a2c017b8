// A classic program's turn, in the fastest way that suits it.
#pragma once

#include "evolve/classic/classic_code.hpp"
#include "evolve/classic/scan_turn.hpp"
#include "kernels/exec/simd.hpp"

namespace doline::DOLINE_ISA {

/// Writes the cells that each of eight scans finds. Returns a bit for each scan that finds any.
DOLINE_INLINE unsigned run_lanes(const ScanLanes& scans, const std::uint64_t (&planes)[4], std::uint64_t* found) {
#if defined(__AVX512F__)
  const auto word = [&](int plane) { return static_cast<long long>(planes[plane]); };
  const __m512i all_planes = _mm512_set4_epi64(word(3), word(2), word(1), word(0));
  __m512i cells = _mm512_set1_epi64(word(0));
  for (const ScanLanes::Guards& guards : scans.guards) {
    // The masked forms, since g++ 12 warns of the others' undefined operand.
    const __m512i plane = _mm512_maskz_permutexvar_epi32(0xffff, _mm512_load_si512(guards.plane_halves), all_planes);
    const __m512i rotated = _mm512_maskz_rorv_epi64(0xff, plane, _mm512_load_si512(guards.rotation));
    cells &= (rotated & _mm512_load_si512(guards.on_board)) ^ _mm512_load_si512(guards.flipped);
  }
  _mm512_storeu_si512(found, cells);
  return _mm512_test_epi64_mask(cells, cells);
#elif defined(__AVX2__)
  const auto word = [&](int plane) { return static_cast<long long>(planes[plane]); };
  const auto load = [](const void* lanes) { return _mm256_load_si256(static_cast<const __m256i*>(lanes)); };
  const __m256i all_planes = _mm256_set_epi64x(word(3), word(2), word(1), word(0));
  unsigned none = 0;
  for (std::ptrdiff_t lane = 0; lane < ScanLanes::count; lane += 4) {
    __m256i cells = _mm256_set1_epi64x(word(0));
    for (const ScanLanes::Guards& guards : scans.guards) {
      const __m256i plane = _mm256_permutevar8x32_epi32(all_planes, load(guards.plane_halves + 2 * lane));
      const __m256i right = load(guards.rotation + lane);
      const __m256i rotated = _mm256_srlv_epi64(plane, right) | _mm256_sllv_epi64(plane, 64 - right);
      cells &= (rotated & load(guards.on_board + lane)) ^ load(guards.flipped + lane);
    }
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(found + lane), cells);
    const __m256i is_none = _mm256_cmpeq_epi64(cells, _mm256_setzero_si256());
    none |= static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(is_none))) << lane;
  }
  return none ^ 0xff;
#else
  for (std::ptrdiff_t lane = 0; lane < ScanLanes::count; ++lane) {
    found[lane] = planes[0];
    for (const ScanLanes::Guards& guards : scans.guards) {
      const std::uint64_t plane = planes[guards.plane_halves[2 * lane] / 2];
      const std::uint64_t rotated = plane >> guards.rotation[lane] | plane << (-guards.rotation[lane] & 63);
      found[lane] &= (rotated & guards.on_board[lane]) ^ guards.flipped[lane];
    }
    if (found[lane] != 0) return 1U << lane;  // Only the first is ever wanted.
  }
  return 0;
#endif
}

/// The cell on which the first of the leading scans to find one places, or -1. It counts no instructions.
DOLINE_INLINE int leading_scans_cell(const ClassicPlayerCode& player, Machine& machine, const BitView<1> view) {
  const Instruction& next = player.program.code[machine.next];
  if (machine.next != 0 && (next.op != Op::jmp || next.k != 0)) return -1;
  const Sight sight = player.program.rules.sight;
  const std::uint64_t planes[4] = {plane_word(view, sight, 0, 0), plane_word(view, sight, 1, 0),
                                   plane_word(view, sight, 2, 0), plane_word(view, sight, 3, 0)};
  const ScanLanes* lanes = player.scans.lanes;
  for (int first = 0; first < player.scans.leading; first += ScanLanes::count) {
    std::uint64_t found[ScanLanes::count];
    const unsigned hits = run_lanes(*lanes++, planes, found);
    if (hits == 0) continue;
    // The next turn would only jump to the start, where a scan sets its registers before it reads them. So all that can
    // matter is the fuel of that jump.
    machine.next = player.scans.scans[0].restart;
    return 63 - __builtin_clzll(found[__builtin_ctz(hits)]);
  }
  return -1;
}

/// Gives what `run_turn` would. Unless it is `counted`, it may leave out the count of instructions.
template <int capacity>
DOLINE_INLINE Turn classic_turn(const PlayerCode& code, Memory& memory, const BitView<capacity> view, bool counted) {
  const auto& player = static_cast<const ClassicPlayerCode&>(code);
  Walker& walker = walker_in(memory);
  if (player.scans.count == 0) {
    return player.program.rules.sight == Sight::owner
               ? walk_turn<Sight::owner>(player.program, player.automaton, walker, view)
               : walk_turn<Sight::taken>(player.program, player.automaton, walker, view);
  }
  if constexpr (capacity == 1) {
    if (const int cell = counted ? -1 : leading_scans_cell(player, walker.machine, view); cell >= 0)
      return {cell, 0, 0, false};
  }
  return counted_scan_turn(player.program, player.scans, walker.machine, view);
}

}  // namespace doline::DOLINE_ISA
