#include "bench/harness.hpp"

int main(int argc, char** argv) {
  doline::bench::add_cave_benchmarks();
  doline::bench::add_game_benchmarks();
  doline::bench::add_sweep_benchmarks();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
