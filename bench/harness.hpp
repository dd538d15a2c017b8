// What the benchmarks share. A name is "work/system", and scripts/bench turns the rates of one run into ratios.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include "kernels/context.hpp"

namespace doline::bench {

using Body = std::function<void(benchmark::State&)>;

/// Registers `body` to run with that many threads. `items` is the work in one iteration.
inline void add(const std::string& name, double items, const Body& body, int threads = 1) {
  benchmark::RegisterBenchmark(name.c_str(),
                               [=](benchmark::State& state) {
                                 with_threads(threads, [&] { body(state); });
                                 state.counters["rate"] = {items, benchmark::Counter::kIsIterationInvariantRate};
                               })
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

/// A body that only calls `work` again and again.
inline Body repeating(const std::function<void()>& work) {
  return [=](benchmark::State& state) {
    while (state.KeepRunning()) work();
  };
}

inline std::string scaling_name(const std::string& work, int threads) {
  return "scaling_" + work + "/threads_" + std::to_string(threads);
}

/// A rate of wrong answers is worth nothing.
inline void require_agreement(bool agrees) {
  if (!agrees) throw Error("the baseline and doline give different answers");
}

void add_cave_benchmarks();
void add_game_benchmarks();
void add_sweep_benchmarks();

}  // namespace doline::bench
