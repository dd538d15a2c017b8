#include "run/game/champion_matrix.hpp"

#include <algorithm>

#include "io/game/evolution_file.hpp"
#include "run/game/evolve_run.hpp"
#include "run/game/match_run.hpp"

namespace doline {

std::optional<ChampionMatrix> champion_matrix(const Path& path, std::int64_t games, const Context& context) {
  if (!std::filesystem::is_directory(path) || read_stored_run(path).format != evolution_format.name)
    return std::nullopt;
  Evolution state;
  read_newest_checkpoint(path, context, [&](const Hdf5Reader& file) { state = load_evolution(file); });
  const std::size_t count = std::min<std::size_t>(16, state.past_champions.size());
  if (count < 2) return std::nullopt;

  ChampionMatrix matrix;
  std::vector<Player> newest_first;
  for (std::size_t i = 0; i < count; ++i) {
    const PastChampion& past = state.past_champions[i * (state.past_champions.size() - 1) / (count - 1)];
    matrix.generations.push_back(past.generation);
    newest_first.insert(newest_first.begin(), past.individual.player);
  }
  const Referee referee(state.options.game, context.isa);
  const RoundRobin table =
      play_round_robin(referee, newest_first, games, state.options.seed, context.only_cancelling());
  for (std::size_t row = count; row-- > 0;) {
    for (std::size_t column = count; column-- > 0;) matrix.scores.push_back(table.score(row, column));
  }
  return matrix;
}

}  // namespace doline
