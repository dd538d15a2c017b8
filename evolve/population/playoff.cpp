#include "evolve/population/playoff.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

constexpr std::size_t living_entrants = 24;
constexpr std::size_t past_entrants = 16;
constexpr std::size_t finalists = 10;

std::vector<Player> entrants_of(const Evolution& state) {
  std::vector<Player> entrants;
  const auto enter = [&](const Player& player) {
    if (std::ranges::count(entrants, player.behaviour(), &Player::behaviour) == 0) entrants.push_back(player);
  };
  const auto population = static_cast<std::size_t>(state.options.population);
  for (std::size_t rank = 0; rank < population && entrants.size() < living_entrants; ++rank) {
    for (const Island& island : state.islands) {
      if (entrants.size() < 4 * living_entrants) enter(island.members[rank].player);
    }
  }
  const std::size_t past = state.past_champions.size();
  for (std::size_t i = past_entrants; i > 0 && past > 0; --i)
    enter(state.past_champions[(i * past - 1) / past_entrants].individual.player);
  return entrants;
}

/// Plays about `games`, all with the same openings, and sorts the entrants by their half points, best first.
void round_robin(std::vector<Player>& entrants, std::int64_t games, std::int64_t stage, const Evolution& state,
                 const Referee& referee, const Team& team, const Context& context) {
  const EvolutionOptions& options = state.options;
  const std::size_t count = entrants.size();
  const std::size_t others =
      2 * static_cast<std::size_t>(options.rounds) + static_cast<std::size_t>(options.hall_games);
  const std::size_t spars =
      std::min(8 * count, (count * static_cast<std::size_t>(options.spar_games) + others) / (others + 1));
  std::vector<std::pair<std::size_t, std::size_t>> meetings;  // The sparring partner is number `count`.
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a; ++b) meetings.emplace_back(a, b);
    meetings.insert(meetings.end(), spars, {a, count});
  }
  if (meetings.empty()) return;
  const std::int64_t pairs = std::clamp<std::int64_t>(games / 2 / std::ssize(meetings), 1, 4096);
  const std::uint64_t key = random_bits(options.seed, Purpose::playoff, {state.generation, stage})[0];

  std::vector<std::int64_t> halves(count + 1);
  std::mutex mutex;
  const Portion own = team.portion(pairs * std::ssize(meetings));
  const auto meeting = [&](std::int64_t index) { return meetings[static_cast<std::size_t>(index / pairs)]; };
  const auto pairing = [&](std::int64_t own_index) -> Pairing {
    const std::int64_t index = own.first + own_index;
    const auto [a, b] = meeting(index);
    if (b == count) return {&entrants[a], &state.sparring, draw(key, static_cast<std::uint64_t>(index))};
    return {&entrants[a], &entrants[b], draw(key, static_cast<std::uint64_t>(index % pairs))};
  };
  const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
    const std::scoped_lock lock(mutex);
    for (std::int64_t game = 2 * (own.first + first); const GameResult& result : results) {
      const auto [a, b] = meeting(game++ / 2);
      const int outcome = std::clamp(result.points[0] - result.points[1], -1, 1);
      halves[a] += outcome;
      halves[b] -= outcome;
    }
  };
  referee.play_all(own.count, pairing, take, context);
  for (Message& part : team.exchange(Message().put_list(std::exchange(halves, std::vector<std::int64_t>(count + 1)))))
    std::ranges::transform(halves, part.take_list<std::vector<std::int64_t>>(), halves.begin(), std::plus());

  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return halves[i]; });
  const std::vector<Player> before = entrants;
  for (std::size_t i = 0; i < count; ++i) entrants[i] = before[order[i]];
}

}  // namespace

Player hold_playoff(const Evolution& state, const Referee& referee, const Team& team, const Context& context) {
  std::vector<Player> entrants = entrants_of(state);
  const std::int64_t games = std::min<std::int64_t>(state.matches / 60, 1'000'000);
  round_robin(entrants, games, 0, state, referee, team, context);
  entrants.resize(std::min(entrants.size(), finalists));
  round_robin(entrants, games, 1, state, referee, team, context);
  return entrants.front();
}

}  // namespace doline
