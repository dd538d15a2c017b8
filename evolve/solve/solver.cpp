#include "evolve/solve/solver.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "evolve/table/symmetry.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/mix.hpp"

namespace doline {
namespace {

/// Without the library call that a build for any x86 makes of `std::popcount`.
int count_cells(std::uint64_t cells) {
  cells -= (cells >> 1) & 0x5555555555555555;
  cells = (cells & 0x3333333333333333) + ((cells >> 2) & 0x3333333333333333);
  return static_cast<int>((((cells + (cells >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

std::uint64_t open_cells(const Ground& ground) {
  if (count_cells(ground.open) > max_solved_cells || ground.board.cells() > 64) {
    refuse("the {} board is too large to solve; use at most {} open cells, as 5x4 or 7x3 has, of at most 64",
           to_string(ground.board), max_solved_cells);
  }
  return ground.open;
}

/// A table entry is one word, so threads need no lock: a key, then a byte each for the least and the most to be gained.
struct Proof {
  static constexpr int bias = 128;

  std::uint64_t key;
  int least;
  int most;

  [[nodiscard]] static Proof unpack(std::uint64_t word) {
    return {word >> 16, static_cast<int>((word >> 8) & 0xff) - bias, static_cast<int>(word & 0xff) - bias};
  }
  [[nodiscard]] std::uint64_t pack() const {
    return key << 16 | static_cast<std::uint64_t>(least + bias) << 8 | static_cast<std::uint64_t>(most + bias);
  }
};

}  // namespace

Windows::Windows(const Ground& ground) : open_(open_cells(ground)), line_(ground.line) {
  for (const std::vector<int>& cells : windows_of(ground.board, ground.line)) {
    std::uint64_t window = 0;
    for (const int cell : cells) window |= std::uint64_t{1} << cell;
    if ((window & ~open_) == 0) windows_.push_back(window);
  }
}

MarginBounds Windows::bounds(const Standing& standing, bool passing) const {
  const int left = count_cells(standing.empty);
  const int my_turns = passing ? left : (left + 1) / 2;
  const int their_turns = passing ? left : left / 2;
  MarginBounds result;
  for (const std::uint64_t window : windows_) {
    const std::uint64_t gaps = window & standing.empty;
    const int needed = count_cells(gaps);
    const bool mine = (window & standing.mine) + gaps == window && needed <= my_turns;
    const bool theirs = (window & standing.theirs) + gaps == window && needed <= their_turns;
    result.most += static_cast<int>(mine) - static_cast<int>(theirs && gaps == 0);
    result.least += static_cast<int>(mine && gaps == 0) - static_cast<int>(theirs);
    result.open |= (mine || theirs) && gaps != 0 ? window : 0;
    const std::int64_t threat = gaps == 0 ? 0 : std::int64_t{1} << (max_solved_cells - needed);
    result.threats[0] += mine ? threat : 0;
    result.threats[1] += theirs ? threat : 0;
    result.made += gaps == 0 ? static_cast<int>(mine) - static_cast<int>(theirs) : 0;
  }
  result.live = result.open & standing.empty;
  return result;
}

int Windows::margin(const Standing& standing) const { return bounds({standing.mine, standing.theirs, 0}, false).most; }

int Windows::order_moves(const Standing& standing, std::uint64_t cells, std::uint64_t* moves) const {
  std::array<std::int32_t, 64> worth{};
  for (const std::uint64_t window : windows_) {
    const std::uint64_t gaps = window & standing.empty;
    const int sides =
        static_cast<int>((window & standing.mine) == 0) + static_cast<int>((window & standing.theirs) == 0);
    const std::int32_t weight = sides << (line_ - count_cells(gaps));
    for (std::uint64_t rest = sides > 0 ? gaps : 0; rest != 0; rest &= rest - 1)
      worth[static_cast<std::size_t>(std::countr_zero(rest))] += weight;
  }
  int count = 0;
  for (; cells != 0; cells &= cells - 1) {
    const auto cell = static_cast<std::size_t>(std::countr_zero(cells));
    moves[count++] = static_cast<std::uint64_t>(worth[cell]) << 6 | cell;
  }
  std::sort(moves, moves + count, std::greater());
  for (int i = 0; i < count; ++i) moves[i] = std::uint64_t{1} << (moves[i] & 63);
  return count;
}

std::uint64_t Windows::key(const Standing& standing) const {
  // Rock counts as both marks.
  const std::uint64_t first = ~(standing.theirs | standing.empty) & open_;
  const std::uint64_t second = ~(standing.mine | standing.empty) & open_;
  if (open_ >> max_solved_cells == 0) return first << max_solved_cells | second;
  std::uint64_t packed = 0;
  for (std::uint64_t rest = open_; rest != 0; rest &= rest - 1) {
    const int cell = std::countr_zero(rest);
    packed = packed << 2 | ((first >> cell) & 1) << 1 | ((second >> cell) & 1);
  }
  return packed;
}

Solver::Solver(const Ground& ground)
    : windows_(ground), table_(std::size_t{1} << std::clamp(count_cells(open_cells(ground)) + 3, 10, 23)) {
  const Extent board = ground.board;
  // A mark sets one bit of a key.
  const auto bit_of = [&](int cell, bool mine) {
    const std::uint64_t mark = std::uint64_t{1} << cell;
    return windows_.key({mine ? mark : 0, mine ? 0 : mark, ground.open & ~mark});
  };
  for (int symmetry = 1; symmetry < symmetry_count(board); ++symmetry) {
    KeyImages images{};
    bool keeps_rock = true;
    for (std::uint64_t rest = ground.open; rest != 0 && keeps_rock; rest &= rest - 1) {
      const int cell = std::countr_zero(rest);
      const int image = image_of({cell % board.width, cell / board.width}, symmetry, board);
      keeps_rock = ((ground.open >> image) & 1) != 0;
      for (const bool mine : {true, false}) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(bit_of(cell, mine)));
        const std::uint64_t moved = bit_of(image, mine);
        for (std::size_t byte = 0; byte < 256; ++byte) images.at(bit / 8)[byte] |= ((byte >> bit % 8) & 1) * moved;
      }
    }
    if (keeps_rock) symmetries_.push_back(images);
  }
}

std::uint64_t Solver::least_key(const Standing& standing) const {
  const std::uint64_t own = windows_.key(standing);
  std::uint64_t least = own;
  for (const KeyImages& images : symmetries_) {
    std::uint64_t key = 0;
    for (std::size_t byte = 0; byte < images.size(); ++byte) key |= images[byte][(own >> 8 * byte) & 255];
    least = std::min(least, key);
  }
  return least;
}

bool Solver::reaches(const Standing& standing, int goal) {
  MarginBounds known = windows_.bounds(standing, false);
  // Erdos and Selfridge: whoever moves first and only blocks can keep the other's threat from growing, so it bounds the
  // lines that are made. One move at most doubles it.
  known.most = std::min(known.most, known.made + static_cast<int>(2 * known.threats[0] >> max_solved_cells));
  known.least = std::max(known.least, known.made - static_cast<int>(known.threats[1] >> max_solved_cells));
  if (known.least >= goal || known.most < goal) return known.least >= goal;
  // What is still to be gained rests only on the open windows, so all other cells count as rock. Positions from
  // different games then share most of their proofs.
  const std::uint64_t key = least_key({standing.mine & known.open, standing.theirs & known.open, known.live}) + 1;
  std::atomic<std::uint64_t>& slot = table_[mix(key) & (table_.size() - 1)];
  if (const Proof proof = Proof::unpack(slot.load(std::memory_order_relaxed)); proof.key == key) {
    known.least = std::max(known.least, known.made + proof.least);
    known.most = std::min(known.most, known.made + proof.most);
    if (known.least >= goal || known.most < goal) return known.least >= goal;
  }
  if (count_cells(standing.empty) > 12) stop_if_interrupted();

  // One more mark never harms its owner, so a cell in no live window is never better than one that is in some.
  std::array<std::uint64_t, max_solved_cells> moves;
  const int count = windows_.order_moves(standing, known.live, moves.data());
  const bool reached = std::any_of(moves.begin(), moves.begin() + count,
                                   [&](std::uint64_t move) { return !reaches(standing.after(move), 1 - goal); });
  const Proof proof{key, (reached ? goal : known.least) - known.made, (reached ? known.most : goal - 1) - known.made};
  slot.store(proof.pack(), std::memory_order_relaxed);
  return reached;
}

int Solver::value(const Standing& standing, const Context& context) {
  const Interruptible scope(context);
  int margin = windows_.margin(standing);
  while (reaches(standing, margin + 1)) ++margin;
  while (!reaches(standing, margin)) --margin;
  return margin;
}

std::uint64_t Solver::best_moves(const Standing& standing) {
  const int best = value(standing);
  std::uint64_t moves = 0;
  for (std::uint64_t rest = standing.empty; rest != 0; rest &= rest - 1) {
    const std::uint64_t move = rest & -rest;
    if (!reaches(standing.after(move), 1 - best)) moves |= move;
  }
  return moves;
}

}  // namespace doline
