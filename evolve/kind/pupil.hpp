// A player that learns in its life, from games with itself.
#pragma once

#include <functional>
#include <vector>

#include "evolve/player.hpp"
#include "evolve/table/codes.hpp"

namespace doline {

/// Lessons come in batches of this many games, which may all be played before any is learnt from.
inline constexpr int lesson_batch = 16;

/// What a referee lends for lessons.
struct Classroom {
  const BoardCode& board;
  Isa isa;
  /// The cells that are not rock, in the game with that key.
  std::function<std::vector<std::uint64_t>(std::uint64_t)> open_cells;
};

class Pupil {
 public:
  virtual ~Pupil() = default;

  /// One batch, of at most `lesson_batch` games. It uses any threads that are idle.
  virtual void learn(int games, std::uint64_t key) = 0;

  /// Call this once, at the end.
  [[nodiscard]] virtual Player graduate() = 0;
};

}  // namespace doline
