// Stepping a cave that has nearly settled, only where it has not.
//
// A cell is active if it will be different two steps on. One with no active cell near it only repeats itself. So
// the cave is cut into patches of 48x48, and those near an active cell are laid side by side with their halos, a word
// wide each, and stepped as one tile.
#pragma once

#include <span>
#include <vector>

#include "cave/step/tiles.hpp"

namespace doline {

class ActivePatches {
 public:
  /// Of each pass. Two more tell which cells are active then, and together they use up a halo of a byte.
  static constexpr std::int64_t steps = 6;

  /// The source is the whole cave, and the stage is not a sparse one. No patch is active yet.
  ActivePatches(const Source& source, Stage stage, Isa isa);

  /// Finds the active patches in that share of the cave, spread over it, and returns their share of that.
  double look(std::int64_t one_in);

  /// Works out the next pass, and leaves the cave as it is. Returns whether any cell is active after it.
  bool prepare();

  /// Writes that pass into the cave's grid.
  void apply(BitGrid& grid);

  [[nodiscard]] std::vector<Area> active() const;
  [[nodiscard]] double active_share() const;

 private:
  void mark(Area cells);
  void mark_differences(Point corner, const std::uint64_t* before, const std::uint64_t* after, std::int64_t rows,
                        std::int64_t stride, std::uint64_t columns);
  void step_together(std::span<const std::size_t> members);
  void step_alone(std::size_t member);
  void take_marks();

  Source source_;
  Tiling patches_;
  Pass pass_;
  Pass probe_;
  Pass both_;
  std::vector<std::int64_t> active_;
  std::vector<char> marks_;             ///< For each patch, whether it is active after the pass.
  std::vector<std::uint64_t> results_;  ///< For each active patch, a word a row.
};

}  // namespace doline
