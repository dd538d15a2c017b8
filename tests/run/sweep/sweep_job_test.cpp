#include "run/sweep/sweep_run.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(SweepJob, StoppedAfterEveryWaveItStillEnds) {
  // Levels finish no cave before the last sample, and these take several waves.
  SweepRequest request{{.rule = {"3,4"}, .size = {"512"}, .samples = 30, .measure = true, .seed = 1}};
  with_threads(1, [&] {
    const std::string expected = run_sweep(request, {}, {}).digest;
    const ScratchFolder folder;
    request.run = {.checkpoint = folder / "run", .resume = true};
    std::vector<std::int64_t> stops;
    std::string digest;
    while (digest.empty() && stops.size() < 30) {
      try {
        digest = run_sweep(request, {}, {.cancelled = [] { return true; }}).digest;
      } catch (const Stopped& stopped) {
        stops.push_back(stopped.progress.done);
        const SweepState state = read_sweep_state(Hdf5Reader(list_checkpoints(folder / "run").front()));
        EXPECT_EQ(state.done, 0);
        EXPECT_EQ(stops.back(), 101 * state.tasks_done);
      }
    }
    EXPECT_GE(stops.size(), 2U);
    EXPECT_EQ(digest, expected);
  });
}

}  // namespace doline
