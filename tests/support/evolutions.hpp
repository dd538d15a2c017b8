// Small evolutions for tests.
#pragma once

#include "evolve/play/kinds.hpp"
#include "evolve/population/evolver.hpp"
#include "tests/support/testing.hpp"

namespace doline {

inline Evolution evolved(Evolution state, const Context& context = {}) {
  for (Evolver evolver(state, context); !state.finished();) evolver.advance(context);
  return state;
}

/// With everything switched on.
inline EvolutionOptions elaborate(Kind players) {
  const bool classic = players == Kind::classic;
  return {.players = players,
          .rules = {},
          .population = 11,
          .generations = 12,
          .min_fill = 3,
          .rounds = 2,
          .reward = Reward::win,
          .score_decay = 0.1,
          .sharing = players == Kind::rater,
          .hall_games = 2,
          .hall_size = 3,
          .hall_every = 2,
          .spar_games = 2,
          .replace = 0.1,
          .mutation = classic ? EvolutionOptions().mutation : MutationOptions{.rate = 0.25},
          .crossover = 0.5,
          .screen = players == Kind::rater ? 3 : 0,
          .length_penalty = 20,
          .islands = 3,
          .migrate_every = 4,
          .gauge_games = 4,
          .seed = 5,
          .lessons = players == Kind::net ? 18 : 0,
          .slip = 0.8,
          .tournament = classic ? Tournament::common : Tournament::paired,
          .race = 1};
}

/// Fills the board in reading order.
inline Program scanner() {
  return parse_program("classic\nsize r6 r7\nmod r1 r0 r6\ndiv r2 r0 r6\ninc r1 1\ninc r2 1\ninc r0 1\nplace r1 r2");
}

/// What the player becomes if its kind trains it before a tournament.
inline Player trained(Player player, const EvolutionOptions& options, const Referee& referee, std::uint64_t key) {
  const Trainees one{1, [&](std::int64_t) -> const Policy& { return player.policy(); },
                     [&](std::int64_t) { return key; },
                     [&](std::int64_t, PolicyPtr next) { player = std::move(next); }};
  kind_of(options.players).train(one, options, referee.training_board(), {});
  return player;
}

}  // namespace doline
