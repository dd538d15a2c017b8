#include "bench/harness.hpp"

int main(int argc, char** argv) {
  doline::bench::add_cave_benchmarks();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
