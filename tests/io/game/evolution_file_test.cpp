#include "io/game/evolution_file.hpp"

#include "tests/support/evolutions.hpp"

namespace doline {

TEST(Evolution, ACheckpointIsTheWholeState) {
  const ScratchFolder folder;
  for (const PlayerKind* kind : player_kinds()) {
    EvolutionOptions options = elaborate(kind->id);
    options.game.arena = BitGrid({5, 4});
    options.game.arena.set({4, 1}, true);
    Evolution state = start_evolution(options, {}, Player(scanner()));
    const Evolution expected = evolved(state);
    while (!state.finished()) {
      Evolver(state, {}).advance({});
      write_evolution(folder / "state.h5", state, {}, {});
      state = read_evolution(Hdf5Reader(folder / "state.h5"));
    }
    EXPECT_EQ(state.digest(), expected.digest());
    EXPECT_EQ(to_string(state.best_player()), to_string(expected.best_player()));
  }
}

TEST(Evolution, ACheckpointKeepsItsScheme) {
  const ScratchFolder folder;
  Evolution state = evolved(start_evolution({.rules = {}, .population = 2, .generations = 1}, {scanner(), scanner()}));
  state.scheme = oldest_evolution_scheme;
  write_evolution(folder / "old.h5", state, {}, {});
  write_evolution(folder / "again.h5", read_evolution(Hdf5Reader(folder / "old.h5")), {}, {});
  EXPECT_EQ(lookup_integer(Hdf5Reader(folder / "again.h5").attributes(), "scheme"), oldest_evolution_scheme);
  state.scheme = evolution_scheme + 1;
  write_evolution(folder / "new.h5", state, {}, {});
  EXPECT_REFUSED(read_evolution(Hdf5Reader(folder / "new.h5")), "use a newer doline");
}

}  // namespace doline
