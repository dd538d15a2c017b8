// What the game kernels take: plain data only. A set of cells is a bit a cell, in reading order, in 64-bit words.
#pragma once

#include <cstdint>

#include "evolve/instruction.hpp"
#include "kernels/exec/dispatch.hpp"

namespace doline {

inline constexpr int max_board_words = 64;

/// Offsets are numbered (dy + 7) * 15 + dx + 7.
inline constexpr int offset_count = (2 * max_offset + 1) * (2 * max_offset + 1);

[[nodiscard]] constexpr int offset_number(int dx, int dy) {
  return (dy + max_offset) * (2 * max_offset + 1) + dx + max_offset;
}

inline constexpr int no_offset = offset_count / 2;

/// A few small boards are rated side by side, in up to this many bytes.
inline constexpr int batch_bytes = 256;

/// In `BoardCode::sources`, the number of a cell that is off the board.
inline constexpr int off_board = 64;

/// `BoardCode::sources` are multiplied by this, so that an x86 address can scale them to any vector's size.
inline constexpr int source_unit = 8;

/// Which line of play/movers_kernel.hpp makes a player's moves.
enum class Style { random, greedy, plain_greedy, oracle, classic, rater, net };

/// What any table needs to know of a player. Each style derives a struct that adds its own data.
struct PlayerCode {
  Style style = Style::random;
  /// It has a `Memory`, picks its cell itself, and may pass. Any other player gives the cells that it likes best, and
  /// chance picks one.
  bool remembers = false;
  bool rates = false;    ///< It can give a number for each cell.
  bool in_step = false;  ///< It gains from moving in many games at once.
  int instructions = 0;  ///< Counted for each move, unless it `remembers`.
  int effort = 0;        ///< The most that a turn can cost, if that is more than a look at each cell; in such looks.
  const void* hot = nullptr;  ///< What each of its games is likely to read, and may be fetched ahead.
  int hot_bytes = 0;
};

/// What a player keeps from turn to turn of one game. It starts as zeros.
struct Memory {
  alignas(4) unsigned char bytes[28];
};

/// What a player that `remembers` did.
struct Turn {
  int cell;  ///< Or -1 for a pass.
  int instructions;
  int refused;
  bool out_of_fuel;
};

/// A board of at most `words` words, from the side of the player to move.
template <int words>
struct BitView {
  const std::uint64_t* mine;
  const std::uint64_t* theirs;
  const std::uint64_t* empty;

  [[gnu::always_inline]] static bool has(const std::uint64_t* cells, int cell) {
    return ((cells[words == 1 ? 0 : cell >> 6] >> (cell & 63)) & 1) != 0;
  }
  [[nodiscard, gnu::always_inline]] bool taken(int cell) const { return !has(empty, cell); }

  /// 0 for empty, 1 mine, 2 theirs or 3 rock.
  [[nodiscard, gnu::always_inline]] int owner(int cell) const {
    return 3 * static_cast<int>(taken(cell)) - 2 * static_cast<int>(has(mine, cell)) -
           static_cast<int>(has(theirs, cell));
  }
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
  bool diagonals;
  bool gravity;
  bool first_wins;
  bool exact_line;
};

struct PairCode {
  const PlayerCode* players[2];
  std::uint64_t key;
  const std::uint64_t* open;  ///< The cells that are not rock.
  std::int16_t* moves[2];     ///< If not null, where each game's moves go.
  std::uint32_t slip = 0;     ///< As in `Pairing`, in units of 2^-32.
  int left_out = -1;          ///< As in `Pairing`, like the next two.
  bool only_b_slips = false;
  bool counted = true;
  const int* opening = nullptr;  ///< If not null, the cells of the first marks, in place of a random opening.
  int opening_marks = 0;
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
  std::uint64_t* best;  ///< Gets the cells among which the player chooses at random.
  std::int16_t*
      ratings;  ///< If not null, gets each empty cell's rating, if the player `rates`. Only for a position alone.
};

/// Pairs in one call of `play_pairs`.
inline constexpr int max_pairs_at_once = 512;

struct GameKernels {
  Isa isa;
  /// Two results a pair: first the game that the first player begins.
  void (*play_pairs)(const BoardCode& board, const PairCode* pairs, int count, GameResult* results);
  /// Not for a player that `remembers`.
  void (*best_cells)(const BoardCode& board, const PlayerCode& player, const PositionCode* positions, int count);
};

}  // namespace doline
