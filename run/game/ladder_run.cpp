#include "run/game/ladder_run.hpp"

#include <algorithm>

#include "evolve/population/ladder.hpp"
#include "io/base/json.hpp"
#include "io/game/evolution_file.hpp"
#include "run/game/elo.hpp"
#include "run/game/evolve_run.hpp"

namespace doline {
namespace {

/// More champions would add little to a chart, and their matches grow with the square of their number.
constexpr std::size_t max_rungs = 16;

std::vector<PastChampion> spread_of(const std::vector<PastChampion>& all) {
  if (all.size() <= max_rungs) return all;
  std::vector<PastChampion> spread;
  for (std::size_t i = 0; i < max_rungs; ++i) spread.push_back(all[i * (all.size() - 1) / (max_rungs - 1)]);
  return spread;
}

/// Against `random`, as a list for each figure.
void write_skills_of(JsonWriter& json, const std::vector<Player>& players, const Referee& referee, Seed seed,
                     const Context& context) {
  std::map<std::string, std::vector<double>> lists;
  for (const Player& player : players) {
    const auto [completes, blocks] = skills_against_random(referee, player, max_match_games, seed, context);
    lists["completes"].push_back(completes.share());
    lists["completes_by_chance"].push_back(completes.chance());
    lists["blocks"].push_back(blocks.share());
    lists["blocks_by_chance"].push_back(blocks.chance());
  }
  for (const auto& [name, list] : lists) json.numbers(name, list);
}

}  // namespace

std::optional<std::string> rate_ladder(const Path& path, std::int64_t games, const Context& context) {
  if (!std::filesystem::is_directory(path) || read_stored_run(path).format != evolution_format.name)
    return std::nullopt;
  Evolution state;
  read_newest_checkpoint(path, context, [&](const Hdf5Reader& file) { state = read_evolution(file); });
  const bool leaders = champions_of(state).size() < 2;
  const std::vector<PastChampion> rungs = leaders ? spread_of(state.past_champions) : champions_of(state);
  if (rungs.size() < 2) return std::nullopt;

  std::vector<Player> players;
  std::vector<std::int64_t> generations;
  std::vector<std::int64_t> matches;
  for (const auto& [generation, individual] : rungs) {
    players.push_back(individual.player);
    generations.push_back(generation);
    matches.push_back(state.matches_at(generation));
  }
  const Referee referee(state.options.game, context);
  const RoundRobin table = play_round_robin(referee, players, games, state.options.seed, context.only_cancelling());
  std::vector<Rating> ratings = elo_ratings(table, 0);
  std::ranges::sort(ratings, {}, &Rating::player);
  std::vector<double> elo;
  std::vector<double> errors;
  std::vector<double> scores;
  for (const Rating& rating : ratings) {
    elo.push_back(rating.elo);
    errors.push_back(rating.error);
    for (std::size_t other = 0; other < players.size(); ++other) scores.push_back(table.score(rating.player, other));
  }
  std::string text;
  JsonWriter json([&](std::string_view piece) { text += piece; });
  json.object().values({{"generations", generations}, {"matches", matches}, {"leaders", leaders}});
  json.numbers("elo", elo).numbers("errors", errors).numbers("scores", scores);
  write_skills_of(json, players, referee, state.options.seed, context);
  json.end();
  return text;
}

}  // namespace doline
