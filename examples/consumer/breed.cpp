// Evolves a player in the arena that a file holds, and tries it against a random mover.
#include <doline/evolve/evolve.hpp>
#include <doline/evolve/match.hpp>
#include <doline/io/files.hpp>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: breed ARENA\n";
    return 2;
  }
  try {
    const doline::BitGrid arena = doline::load_grid(argv[1]);
    const doline::Game game{.board = arena.size(), .arena = arena};
    const doline::Evolved run = doline::evolve({.game = game, .population = 32, .generations = 20, .seed = 1});
    const doline::MatchResult result =
        doline::play_match(game, doline::Player(run.champion), doline::Player(), 1000, 1);
    std::cout << run.digest << ' ' << result.wins << '\n';
  } catch (const doline::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
