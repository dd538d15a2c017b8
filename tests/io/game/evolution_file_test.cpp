#include "io/game/evolution_file.hpp"

#include "tests/support/evolutions.hpp"

namespace doline {

TEST(Evolution, ACheckpointIsTheWholeState) {
  const ScratchFolder folder;
  for (const Kind kind : {Kind::classic, Kind::rater}) {
    EvolutionOptions options = elaborate(kind);
    options.game.arena = BitGrid({5, 4});
    options.game.arena.set({4, 1}, true);
    Evolution state = start_evolution(options, {}, Player(scanner()));
    const Evolution expected = evolved(state);
    while (!state.finished()) {
      Evolver(state, best_isa()).advance({});
      write_evolution(folder / "state.h5", state, {}, {});
      state = read_evolution(Hdf5Reader(folder / "state.h5"));
    }
    EXPECT_EQ(state.digest(), expected.digest());
    EXPECT_EQ(state.best_program(), expected.best_program());
  }
}

}  // namespace doline
