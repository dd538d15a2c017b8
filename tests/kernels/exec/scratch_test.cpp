#include "kernels/exec/scratch.hpp"

#include <atomic>

#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"
#include "tests/support/testing.hpp"

namespace doline {

TEST(Scratch, ATaskThatStartsInsideAnotherGetsItsOwn) {
  int made = 0;
  Scratch<int> scratch([&] { return ++made; });
  scratch.lend([&](int& outer) {
    scratch.lend([](int& inner) { inner = -1; });
    EXPECT_EQ(outer, 1);
  });
  scratch.lend([](const int& again) { EXPECT_EQ(again, 1); });
  EXPECT_EQ(made, 2);
}

TEST(Scratch, StaysATasksOwnAcrossALoopInsideIt) {
  Scratch<std::int64_t> scratch([] { return -1; });
  std::atomic<int> kept = 0;
  const auto busy = [](std::int64_t i) {
    for (std::int64_t round = 0; round < 200 * i; ++round) std::ignore = random_bits(1, Purpose::fill, {round});
  };
  with_threads(8, [&] {
    parallel_each(200, [&](std::int64_t task) {
      scratch.lend([&](std::int64_t& own) {
        own = task;
        parallel_each(6, busy);
        kept += own == task ? 1 : 0;
      });
    });
  });
  EXPECT_EQ(kept, 200);
}

}  // namespace doline
