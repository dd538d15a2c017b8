#include "evolve/population/ladder.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/play/kinds.hpp"
#include "evolve/play/matches.hpp"
#include "evolve/population/gauge.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// How far from one half a score must be for one player to be clearly the better. `patience` ends a run by this, so it
/// is part of the scheme, and stays apart from the interval that is reported.
double clear_lead(const MatchResult& result) {
  if (result.repetitive) return 0;
  double count = 0;
  double sum = 0;
  double squares = 0;
  for (std::size_t halves = 0; halves < result.pairs.size(); ++halves) {
    const double share = static_cast<double>(halves) / 4;
    count += static_cast<double>(result.pairs[halves]);
    sum += static_cast<double>(result.pairs[halves]) * share;
    squares += static_cast<double>(result.pairs[halves]) * share * share;
  }
  const double variance = (squares - sum * sum / count) / (count - 1);
  // If every pair scored alike, the rule of three bounds how often one might not.
  return variance > 0 ? 1.96 * std::sqrt(variance / count) : 3 / count * std::max(result.score(), 1 - result.score());
}

PastChampion newest_rung(const Evolution& state) {
  PastChampion rung{state.generation, state.best_member()};
  rung.individual.player = state.best_player();
  return rung;
}

}  // namespace

void add_rung(Evolution& state) {
  std::vector<PastChampion>& ladder = state.ladder;
  ladder.push_back(newest_rung(state));
  if (ladder.size() <= kind_of(state.options.players).most_rungs) return;
  // By fourth roots, the rungs show both the quick start and the slow end. Square roots are exact on any machine.
  const auto height = [&](std::size_t rung) {
    return std::sqrt(std::sqrt(static_cast<double>(ladder[rung].generation)));
  };
  const std::int64_t patience = state.options.patience;
  const std::int64_t last_check = patience > 0 ? state.generation / patience * patience : 0;
  std::size_t spare = 0;
  double least_gap = INFINITY;
  for (std::size_t rung = 1; rung + 1 < ladder.size(); ++rung) {
    const double gap = height(rung + 1) - height(rung - 1);
    if (gap >= least_gap || ladder[rung].generation == last_check) continue;
    least_gap = gap;
    spare = rung;
  }
  ladder.erase(ladder.begin() + static_cast<std::ptrdiff_t>(spare));
}

std::vector<PastChampion> champions_of(const Evolution& state) {
  std::vector<PastChampion> champions = state.ladder;
  if (state.champion && (champions.empty() || champions.back().generation < state.generation))
    champions.push_back(newest_rung(state));
  return champions;
}

std::optional<Trend> trend_of(const Evolution& state, std::int64_t span, const Referee& referee,
                              const Context& context) {
  std::vector<PastChampion> earlier = champions_of(state);
  if (earlier.empty()) return std::nullopt;
  const PastChampion newest = earlier.back();
  std::erase_if(earlier, [&](const PastChampion& past) { return past.generation > newest.generation - span; });
  const std::int64_t cells = state.options.game.cells();
  const std::int64_t games = std::max(2 * std::clamp<std::int64_t>((1 << 23) / (cells * cells), 16, 1000),
                                      gauge_games(state.options, newest.generation));
  const Seed seed = random_bits(state.options.seed, Purpose::trend, {newest.generation})[0];
  std::optional<Trend> trend;
  for (auto past = earlier.rbegin(); past != earlier.rend() && past - earlier.rbegin() < 4; ++past) {
    const MatchResult result =
        play_match(referee, newest.individual.player, past->individual.player, games, seed, context);
    const double low = result.score() - clear_lead(result);
    const double high = result.score() + clear_lead(result);
    if (trend ? high < 0.5 : low <= 0.5) return Trend{false, newest.generation, past->generation, result};
    if (!trend) trend = Trend{true, newest.generation, past->generation, result};
  }
  return trend;
}

}  // namespace doline
