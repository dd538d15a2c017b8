#include "bench/baseline_game.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "kernels/random/mix.hpp"

namespace doline::baseline {
namespace {

using Cells = std::uint64_t;

struct Memory {
  std::int16_t r[register_count]{};
  std::size_t next = 0;
};

int classic_move(const std::vector<Instruction>& code, Memory& memory, Cells taken, int width, int height) {
  std::int16_t* r = memory.r;
  const auto cell_at = [=](int x, int y) {
    return static_cast<unsigned>(x - 1) < static_cast<unsigned>(width) &&
                   static_cast<unsigned>(y - 1) < static_cast<unsigned>(height)
               ? (y - 1) * width + x - 1
               : -1;
  };
  const Instruction* const first = code.data();
  const Instruction* const end = first + code.size();
  const Instruction* next = first + memory.next;
  int placed = -1;
  for (int fuel = 8 * width * height; fuel > 0; --fuel) {
    const Instruction& i = *next;
    if (++next == end) [[unlikely]]
      next = first;
    const auto put = [&](int value) { r[i.a] = static_cast<std::int16_t>(value); };
    const auto jump_if = [&](bool condition) {
      if (condition) [[unlikely]]
        next = first + i.k;  // A branch, which is quicker here than a conditional move.
    };
    switch (i.op) {
      case Op::set: put(i.k); break;
      case Op::inc: put(r[i.a] + i.k); break;
      case Op::add: put(r[i.b] + r[i.c]); break;
      case Op::sub: put(r[i.b] - r[i.c]); break;
      case Op::mul: put(r[i.b] * r[i.c]); break;
      case Op::div: put(r[i.c] != 0 ? r[i.b] / r[i.c] : 0); break;
      case Op::mod: put(r[i.c] != 0 ? r[i.b] % r[i.c] : 0); break;
      case Op::jeq: jump_if(r[i.a] == r[i.b]); break;
      case Op::jne: jump_if(r[i.a] != r[i.b]); break;
      case Op::jlt: jump_if(r[i.a] < r[i.b]); break;
      case Op::jmp: jump_if(true); break;
      case Op::size:
        put(width);
        r[i.b] = static_cast<std::int16_t>(height);
        break;
      case Op::look: {
        const int cell = cell_at(r[i.b], r[i.c]);
        put(cell < 0 ? -1 : static_cast<int>((taken >> cell) & 1));
        break;
      }
      default:
        if (const int cell = cell_at(r[i.a], r[i.b]); cell >= 0 && ((taken >> cell) & 1) == 0) {
          placed = cell;
          fuel = 0;
        }
    }
  }
  memory.next = static_cast<std::size_t>(next - first);
  return placed;
}

void add_turn(const std::vector<Instruction>& code, const std::int8_t (&planes)[4][64], int turn, int width, int height,
              int* ratings) {
  const int cells = width * height;
  std::int8_t r[register_count][64]{};
  for (const Instruction& i : code) {
    int values[64];
    const auto shifted = [&](const std::int8_t* from) {
      int dx = int{i.dx};
      int dy = int{i.dy};
      for (int k = 0; k < turn; ++k) dx = -std::exchange(dy, dx);
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
          const bool on = static_cast<unsigned>(x + dx) < static_cast<unsigned>(width) &&
                          static_cast<unsigned>(y + dy) < static_cast<unsigned>(height);
          values[y * width + x] = on ? from[(y + dy) * width + x + dx] : 0;
        }
      }
    };
    const auto each = [&](auto operation) {
      for (int c = 0; c < cells; ++c) values[c] = operation(int{r[i.b][c]}, int{r[i.c][c]});
    };
    switch (i.op) {
      case Op::set: std::fill_n(values, cells, i.k); break;
      case Op::add: each(std::plus()); break;
      case Op::sub: each(std::minus()); break;
      case Op::mul: each(std::multiplies()); break;
      case Op::min: each([](int b, int c) { return std::min(b, c); }); break;
      case Op::max: each([](int b, int c) { return std::max(b, c); }); break;
      case Op::look_plane: shifted(planes[i.b]); break;
      case Op::shift: shifted(r[i.b]); break;
      default:
        shifted(r[i.c]);
        for (int c = 0; c < cells; ++c) values[c] += r[i.b][c];
    }
    for (int c = 0; c < cells; ++c) r[i.a][c] = static_cast<std::int8_t>(std::clamp(values[c], -128, 127));
  }
  for (int c = 0; c < cells; ++c) ratings[c] += r[0][c];
}

Cells rater_choices(const std::vector<Instruction>& code, Cells mine, Cells theirs, Cells empty, int width,
                    int height) {
  std::int8_t planes[4][64];
  for (int c = 0; c < width * height; ++c) {
    const auto bit = [c](Cells cells) { return static_cast<std::int8_t>((cells >> c) & 1); };
    planes[0][c] = bit(mine);
    planes[1][c] = bit(theirs);
    planes[2][c] = bit(empty);
    planes[3][c] = static_cast<std::int8_t>(bit(mine) - bit(theirs));
  }
  int ratings[64]{};
  for (int turn = 0; turn < 4; ++turn) add_turn(code, planes, turn, width, height, ratings);
  Cells best = 0;
  for (int top = -9999; empty != 0; empty &= empty - 1) {
    const int cell = std::countr_zero(empty);
    if (ratings[cell] > top) best = 0;
    top = std::max(top, ratings[cell]);
    if (ratings[cell] == top) best |= Cells{1} << cell;
  }
  return best;
}

std::vector<Cells> window_masks(const Contest& contest) {
  std::vector<Cells> windows;
  for (int cell = 0; cell < contest.width * contest.height; ++cell) {
    for (const int gap : {1, contest.width}) {
      if (gap == 1 ? cell % contest.width + contest.line > contest.width
                   : cell / contest.width + contest.line > contest.height)
        continue;
      Cells& window = windows.emplace_back();
      for (int k = 0; k < contest.line; ++k) window |= Cells{1} << (cell + k * gap);
    }
  }
  return windows;
}

}  // namespace

std::vector<int> play(const Contest& contest, std::span<const Pair> pairs) {
  const std::vector<Cells> windows = window_masks(contest);
  std::vector<int> leads;
  for (std::size_t game = 0; game < 2 * pairs.size(); ++game) {
    const Pair& pair = pairs[game / 2];
    const std::uint64_t keys[2] = {draw(pair.key, 0), draw(pair.key, 1 + game % 2)};
    int turn = 0;
    const auto any_of = [&](Cells cells) {
      const std::uint64_t random = draw(keys[turn < contest.opening ? 0 : 1], static_cast<unsigned>(turn));
      for (auto skip = (random >> 32) * static_cast<unsigned>(std::popcount(cells)) >> 32; skip > 0; --skip)
        cells &= cells - 1;
      return std::countr_zero(cells);
    };
    Cells marks[2]{};
    Cells empty = ~Cells{0} >> (64 - contest.width * contest.height);
    Memory memories[2];
    for (int side = static_cast<int>(game % 2), passes = 0; empty != 0 && passes < 2; side ^= 1, ++turn) {
      const auto& code = *pair.programs[side];
      const int cell =
          turn < contest.opening ? any_of(empty)
          : contest.raters
              ? any_of(rater_choices(code, marks[side], marks[side ^ 1], empty, contest.width, contest.height))
              : classic_move(code, memories[side], ~empty, contest.width, contest.height);
      passes = cell < 0 ? passes + 1 : 0;
      if (cell < 0) continue;
      marks[side] |= Cells{1} << cell;
      empty &= ~marks[side];
    }
    int lead = 0;
    for (const Cells window : windows)
      lead += static_cast<int>((marks[0] & window) == window) - static_cast<int>((marks[1] & window) == window);
    leads.push_back(lead);
  }
  return leads;
}

}  // namespace doline::baseline
