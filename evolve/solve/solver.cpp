#include "evolve/solve/solver.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "evolve/table/symmetry.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/random/mix.hpp"

namespace doline {
namespace {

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

Solver::Solver(const GameGeometry& geometry)
    : windows_(geometry),
      variant_(geometry.variant),
      table_(std::size_t{1} << std::clamp(count_cells(geometry.open) + 3, 10, 23)) {
  const Extent board = geometry.board;
  // A mark sets one bit of a key.
  const auto bit_of = [&](int cell, bool mine) {
    const std::uint64_t mark = std::uint64_t{1} << cell;
    return windows_.key({mine ? mark : 0, mine ? 0 : mark, geometry.open & ~mark});
  };
  for (int symmetry = 1; !variant_.gravity && symmetry < symmetry_count(board, false); ++symmetry) {
    KeyImages images{};
    bool keeps_rock = true;
    for (std::uint64_t rest = geometry.open; rest != 0 && keeps_rock; rest &= rest - 1) {
      const int cell = std::countr_zero(rest);
      const int image = image_of({cell % board.width, cell / board.width}, symmetry, board);
      keeps_rock = ((geometry.open >> image) & 1) != 0;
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
  // Where one more mark never harms its owner, a cell in no live window is never better than one in some.
  const bool marks_never_harm = !variant_.gravity && !variant_.exact_line;
  std::uint64_t choices = marks_never_harm ? known.live : windows_.moves(standing);
  if (marks_never_harm) {
    // Erdos and Selfridge: whoever moves first and only blocks can keep the other's threat from growing, so it bounds
    // the lines that are made. One move at most doubles it.
    known.most = std::min(known.most, known.made + static_cast<int>(2 * known.threats[0] >> max_solved_falling_cells));
    known.least = std::max(known.least, known.made - static_cast<int>(known.threats[1] >> max_solved_falling_cells));
  }
  if (variant_.win == Win::first) {
    if ((choices & known.last_gaps[0]) != 0) known.least = 1;
    if (const std::uint64_t blocks = choices & known.last_gaps[1]; blocks != 0) choices = blocks & -blocks;
  }
  if (known.least >= goal || known.most < goal) return known.least >= goal;
  // There, what is still to be gained rests only on the open windows, so all other cells count as rock.
  // Positions from different games then share most of their proofs.
  const Standing relevant =
      marks_never_harm ? Standing{standing.mine & known.open, standing.theirs & known.open, known.live} : standing;
  const std::uint64_t key = 1 + (variant_.gravity ? windows_.least_stacked_key(relevant) : least_key(relevant));
  std::atomic<std::uint64_t>& slot = table_[mix(key) & (table_.size() - 1)];
  if (const Proof proof = Proof::unpack(slot.load(std::memory_order_relaxed)); proof.key == key) {
    known.least = std::max(known.least, known.made + proof.least);
    known.most = std::min(known.most, known.made + proof.most);
    if (known.least >= goal || known.most < goal) return known.least >= goal;
  }
  if (count_cells(standing.empty) > 12) stop_if_interrupted();

  std::array<std::uint64_t, max_solved_falling_cells> moves;
  const int count = windows_.order_moves(standing, choices, moves.data());
  const bool reached = std::any_of(moves.begin(), moves.begin() + count, [&](std::uint64_t move) {
    return !reaches(windows_.after(standing, move), 1 - goal);
  });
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

std::vector<std::array<int, 2>> Solver::move_values(const Standing& standing, const Context& context) {
  std::vector<std::array<int, 2>> values;
  for (std::uint64_t rest = windows_.moves(standing); rest != 0; rest &= rest - 1)
    values.push_back({std::countr_zero(rest), -value(windows_.after(standing, rest & -rest), context)});
  return values;
}

std::uint64_t Solver::best_moves(const Standing& standing) {
  const int best = value(standing);
  std::uint64_t moves = 0;
  for (std::uint64_t rest = windows_.moves(standing); rest != 0; rest &= rest - 1) {
    const std::uint64_t move = rest & -rest;
    if (!reaches(windows_.after(standing, move), 1 - best)) moves |= move;
  }
  return moves;
}

}  // namespace doline
