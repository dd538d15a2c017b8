// What the game kernels take: plain data only. A set of cells is a bit a cell, in reading order, in 64-bit words.
#pragma once

#include <cstdint>

#include "evolve/classic/automaton_walk.hpp"
#include "kernels/exec/dispatch.hpp"

namespace doline {

inline constexpr int max_board_words = 64;

/// Offsets are numbered (dy + 7) * 15 + dx + 7.
inline constexpr int offset_count = (2 * max_offset + 1) * (2 * max_offset + 1);

inline constexpr int no_offset = offset_count / 2;

/// A few small boards are rated side by side, in up to this many bytes.
inline constexpr int batch_bytes = 256;

/// A rater keeps its values in numbered places: the four planes, zero, some values that are the same for all four
/// quarter turns, and then those that are not.
inline constexpr int zero_place = 4;
inline constexpr int first_turning = zero_place + 1 + 6;
inline constexpr int rater_places = first_turning + register_count + 1;

struct RaterOperand {
  std::uint8_t place;
  std::uint8_t offset[4];  ///< For each quarter turn.
};

/// One instruction of a compiled rater. Its target is never one of its operands.
struct RaterStep {
  Op op;  ///< `set`, `add`, `sub`, `mul`, `min`, `max`, or `shift` to copy the right operand.
  std::uint8_t target;
  std::int8_t constant;
  RaterOperand left;
  RaterOperand right;
};

/// In `BoardCode::sources`, the number of a cell that is off the board.
inline constexpr int off_board = 64;

/// `BoardCode::sources` are multiplied by this, so that an x86 address can scale them to any vector's size.
inline constexpr int source_unit = 8;

enum class Style { random, greedy, oracle, classic, rater };

struct PlayerCode {
  Style style;
  ClassicCode classic;  ///< Its `length` is set for a rater too.
  AutomatonCode automaton;
  const RaterStep* steps;
  int step_count;
  int shared_steps;  ///< The first steps, whose values are the same for all four turns.
  int rating_place;
  unsigned fixed_places_read;  ///< A bit for each plane, and for zero.
  /// The cells among which an oracle chooses, on a board of one word.
  std::uint64_t (*advise)(void* oracle, std::uint64_t mine, std::uint64_t theirs, std::uint64_t empty);
  void* oracle;
};

struct BoardCode {
  int width;
  int height;
  int line;
  int opening;
  /// On a board of one word, the cells at which a horizontal window starts.
  std::uint64_t window_starts;
  /// For each offset, `mask_bytes` bytes over boards laid end to end: all ones where the offset cell is on the board.
  const std::int8_t* masks;
  int mask_bytes;
  const int* distances;  ///< For each offset, in cells.
  /// On a board of one word: for each offset and each of 64 cells, the offset cell.
  const std::uint16_t* sources;
};

struct PairCode {
  const PlayerCode* players[2];
  std::uint64_t key;
  const std::uint64_t* open;  ///< The cells that are not rock.
  std::int16_t* moves[2];     ///< If not null, where each game's moves go.
};

/// The arrays hold the pair's first player, then its second, whichever began.
struct GameResult {
  std::int32_t points[2];
  std::int32_t passes[2];
  std::int32_t out_of_fuel[2];
  std::int64_t refused[2];
  std::int64_t instructions[2];
  std::int32_t turns;  ///< The opening and passes included.
  std::uint64_t hash;  ///< Of the moves, at least while they could change the points.
};

struct PositionCode {
  const std::uint64_t* mine;
  const std::uint64_t* theirs;
  const std::uint64_t* empty;
  std::uint64_t* best;    ///< Gets the cells among which the player chooses at random.
  std::int16_t* ratings;  ///< If not null, gets a rater's rating of each empty cell. Only for a position alone.
};

/// Pairs in one call of `play_pairs`.
inline constexpr int max_pairs_at_once = 512;

struct GameKernels {
  Isa isa;
  /// Two results a pair: first the game that the first player begins.
  void (*play_pairs)(const BoardCode& board, const PairCode* pairs, int count, GameResult* results);
  /// Not for a classic program, which has a memory.
  void (*best_cells)(const BoardCode& board, const PlayerCode& player, const PositionCode* positions, int count);
};

}  // namespace doline
