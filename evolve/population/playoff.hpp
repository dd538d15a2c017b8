// Choosing the champion. The top score of the last generation is often luck, and an earlier program may have been
// better.
#pragma once

#include "evolve/population/evolution.hpp"

namespace doline {

/// The best of the living and an even spread of past leaders all play one another, or all play those leaders, and the
/// first ten then play again at greater length. They also meet the sparring partner if there is one, in the same
/// proportion as in a generation. It takes about a thirtieth of the games that the run did. Every island's leader
/// enters; if they are over 96, heats thin them out first.
[[nodiscard]] Individual hold_playoff(const Evolution& state, const Referee& referee, const Communicator& communicator,
                                      const Context& context);

/// About as many as a play-off after that generation takes.
[[nodiscard]] std::int64_t playoff_games(const EvolutionOptions& options, std::int64_t generation);

}  // namespace doline
