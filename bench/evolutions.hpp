// The evolution that benchmarks share with those of the release.
#pragma once

#include "evolve/kind/kind.hpp"

namespace doline::bench {

inline EvolutionOptions plain_classic(int population) {
  EvolutionOptions options = plain_scheme();
  options.population = population;
  options.gauge_games = 0;
  return options;
}

}  // namespace doline::bench
