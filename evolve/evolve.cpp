#include "evolve/evolve.hpp"

#include "evolve/population/evolver.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {

Evolved evolve(const EvolutionOptions& options, const std::function<void(const GenerationRecord&)>& each_generation,
               const Context& context) {
  const Interruptible scope(context);
  Evolution state = start_evolution(options);
  Evolver evolver(state, context);
  while (!state.finished()) {
    context.poll({state.generation, state.goal(), "generation"});
    // A watcher may cancel the run after any generation.
    for (const GenerationRecord& record :
         evolver.advance(context.only_cancelling(), each_generation ? 1 : evolver.good_epoch_length())) {
      if (each_generation) each_generation(record);
    }
  }
  const Player champion = state.best_player();
  return {champion.program(), state.generation, state.matches, state.digest(), champion};
}

}  // namespace doline
