// What the game kernels take: plain data only. A set of cells is a bit a cell, in reading order, in 64-bit words.
#pragma once

#include <cstdint>

#include "evolve/classic_machine.hpp"
#include "kernels/dispatch.hpp"

namespace doline {

inline constexpr int max_board_words = 64;

/// Offsets are numbered (dy + 7) * 15 + dx + 7.
inline constexpr int offset_count = (2 * max_offset + 1) * (2 * max_offset + 1);

/// Small boards are rated side by side, in up to this many bytes.
inline constexpr int batch_bytes = 256;

/// A rater works in rows of a byte a cell. The first rows are the four planes and zero; each value after them takes
/// four rows, one for each quarter turn.
inline constexpr int zero_row = 4;
inline constexpr int rater_rows = zero_row + 1 + 4 * (register_count + 1);

/// One instruction of a compiled rater.
struct RaterStep {
  Op op;               ///< Never `look_plane`, which is a shift of a plane's row.
  std::uint8_t turns;  ///< 1 if the result is the same for all four.
  std::uint8_t target;
  std::uint8_t left;
  std::uint8_t right;      ///< What a shift moves.
  std::uint8_t left_turn;  ///< Rows from one turn's operand to the next one's: 0 or 1.
  std::uint8_t right_turn;
  std::int8_t constant;
  std::uint8_t offset[4];
};

enum class Style { random, greedy, oracle, classic, rater };

struct PlayerCode {
  Style style;
  ClassicCode classic;  ///< Its `length` is set for a rater too.
  const RaterStep* steps;
  int step_count;
  int rating_row;
  int rating_turn;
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
};

struct PairCode {
  PlayerCode players[2];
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
  std::uint64_t hash;  ///< Of the moves.
};

struct PositionCode {
  const std::uint64_t* mine;
  const std::uint64_t* theirs;
  const std::uint64_t* empty;
  std::uint64_t* best;    ///< Gets the cells among which the player chooses at random.
  std::int16_t* ratings;  ///< If not null, gets a rater's rating of each empty cell.
};

/// Pairs in one call of `play_pairs`.
inline constexpr int max_pairs_at_once = 512;

struct GameKernels {
  Isa isa;
  /// Two results a pair: first the game that the first player begins.
  void (*play_pairs)(const BoardCode& board, const PairCode* pairs, int count, GameResult* results);
  /// Not for a classic program, which has a memory.
  void (*best_cells)(const BoardCode& board, const PlayerCode& player, const PositionCode& position);
};

}  // namespace doline
