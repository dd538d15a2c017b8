#include "evolve/population/playoff.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <set>

#include "kernels/random/streams.hpp"

namespace doline {
namespace {

constexpr std::size_t least_living = 24;
constexpr std::size_t most_living = 96;
constexpr std::size_t past_entrants = 16;
constexpr std::size_t ancestor_count = 48;
constexpr std::size_t finalists = 10;
constexpr std::size_t heat_size = 32;
constexpr std::size_t heat_winners = 8;

/// Players of which no two behave alike.
struct Entrants {
  std::vector<Player> players{};
  std::set<std::uint64_t> behaviours{};

  void enter(const Player& player) {
    if (behaviours.insert(player.policy().behaviour).second) players.push_back(player);
  }
};

/// Each island's leader, and then their runners-up until there are enough.
Entrants living_entrants(const Evolution& state) {
  Entrants entrants;
  const auto population = static_cast<std::size_t>(state.options.population);
  for (std::size_t rank = 0; rank < population && entrants.players.size() < least_living; ++rank) {
    for (const Island& island : state.islands) {
      if (rank == 0 || entrants.players.size() < most_living) entrants.enter(island.members[rank].player);
    }
  }
  return entrants;
}

/// An even spread of them, newest first.
void enter_past_leaders(Entrants& entrants, const Evolution& state, std::size_t count) {
  const std::size_t past = state.past_champions.size();
  for (std::size_t i = count; i > 0 && past > 0; --i)
    entrants.enter(state.past_champions[(i * past - 1) / count].individual.player);
}

/// Two players by their numbers. After the entrants come the sparring partner, and then the judges.
struct Meeting {
  std::size_t a;
  std::size_t b;
};

/// Each meets every judge, or each other if there are none; and the sparring partner in the proportion that a
/// generation has.
std::vector<Meeting> meetings_of(std::size_t count, std::size_t judges, const EvolutionOptions& options) {
  const auto others = static_cast<std::int64_t>(judges > 0 ? judges : count);
  const std::int64_t other_games = 2 * options.rounds + options.hall_games;
  const std::int64_t spars = std::min(8 * others, divide_up(others * options.spar_games, other_games + 1));
  std::vector<Meeting> meetings;
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = 0; b < a && judges == 0; ++b) meetings.push_back({a, b});
    for (std::size_t judge = 0; judge < judges; ++judge) meetings.push_back({a, count + 1 + judge});
    meetings.insert(meetings.end(), static_cast<std::size_t>(spars), {a, count});
  }
  return meetings;
}

std::vector<std::int64_t> sum_over_ranks(const std::vector<std::int64_t>& own, const Communicator& communicator) {
  std::vector<std::int64_t> sums(own.size());
  for (Message& part : communicator.exchange(Message().put_list(own))) {
    const auto more = part.take_list<std::vector<std::int64_t>>();
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += more[i];
  }
  return sums;
}

/// For each of the two round robins.
std::int64_t games_for_a_round(std::int64_t matches) { return std::min<std::int64_t>(matches / 60, 1'000'000); }

struct Contest {
  const Evolution& state;
  const Referee& referee;
  const Communicator& communicator;
  const Context& context;
  std::vector<Player> judges;  ///< If there are none, the entrants play one another.

  /// Plays about `games`, with the same openings for all entrants. Gives each entrant's wins less its losses.
  [[nodiscard]] std::vector<std::int64_t> round_robin(const std::vector<Player>& entrants, std::int64_t games,
                                                      std::int64_t stage) const {
    const std::size_t partner = entrants.size();
    const std::vector<Meeting> meetings = meetings_of(entrants.size(), judges.size(), state.options);
    std::vector<std::int64_t> leads(partner + 1 + judges.size());
    if (meetings.empty()) return leads;
    const std::int64_t pairs = std::clamp<std::int64_t>(games / 2 / std::ssize(meetings), 1, 4096);
    const std::uint64_t key = random_bits(state.options.seed, Purpose::playoff, {state.generation, stage})[0];

    std::mutex mutex;
    const Slice own = communicator.slice(pairs * std::ssize(meetings));
    const auto meeting = [&](std::int64_t index) { return meetings[static_cast<std::size_t>(index / pairs)]; };
    const auto pairing = [&](std::int64_t own_index) -> Pairing {
      const std::int64_t index = own.first + own_index;
      const auto [a, b] = meeting(index);
      if (b == partner) return {&entrants[a], &state.sparring, draw(key, static_cast<std::uint64_t>(index))};
      // A judge has openings of its own, which are the same for every entrant.
      const std::uint64_t opening = draw(b < partner ? key : draw(~key, b), static_cast<std::uint64_t>(index % pairs));
      return {&entrants[a], b < partner ? &entrants[b] : &judges[b - partner - 1], opening, state.options.slip};
    };
    const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
      const std::scoped_lock lock(mutex);
      for (std::size_t game = 0; game < results.size(); ++game) {
        const auto [a, b] = meeting(own.first + first + static_cast<std::int64_t>(game / 2));
        const int outcome = std::clamp(results[game].points[0] - results[game].points[1], -1, 1);
        leads[a] += outcome;
        leads[b] -= outcome;
      }
    };
    referee.play_all(
        own.count, [&](std::int64_t index) { return uncounted(pairing(index)); }, take, context);
    return sum_over_ranks(leads, communicator);
  }

  /// At most `wanted` of them, best first. Of equals, the earlier entrant goes first.
  [[nodiscard]] std::vector<Player> best_of(const std::vector<Player>& entrants, std::size_t wanted, std::int64_t games,
                                            std::int64_t stage) const {
    const std::vector<std::int64_t> leads = round_robin(entrants, games, stage);
    std::vector<std::size_t> order(entrants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return leads[i]; });
    std::vector<Player> best(std::min(wanted, order.size()));
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = entrants[order[i]];
    return best;
  }

  /// A round robin's games grow with the square of its entrants, so too many play in heats first.
  [[nodiscard]] Entrants thinned(Entrants entrants, std::int64_t games) const {
    std::int64_t stage = 2;
    while (entrants.players.size() > most_living) {
      const std::int64_t count = divide_up(std::ssize(entrants.players), heat_size);
      std::vector<std::vector<Player>> heats(static_cast<std::size_t>(count));
      for (std::size_t i = 0; i < entrants.players.size(); ++i) heats[i % heats.size()].push_back(entrants.players[i]);
      entrants = {};
      for (const std::vector<Player>& heat : heats) {
        context.stop_if_cancelled();
        for (const Player& winner : best_of(heat, heat_winners, games / count, stage++)) entrants.enter(winner);
      }
    }
    return entrants;
  }
};

/// The member or past leader that entered as that player.
const Individual& entrant_behind(const Player& player, const Evolution& state) {
  const auto entered = [&](const Individual& one) {
    return one.player.policy().fingerprint == player.policy().fingerprint;
  };
  for (const Island& island : state.islands) {
    if (const auto found = std::ranges::find_if(island.members, entered); found != island.members.end()) return *found;
  }
  return std::ranges::find_if(state.past_champions, entered, &PastChampion::individual)->individual;
}

}  // namespace

Individual hold_playoff(const Evolution& state, const Referee& referee, const Communicator& communicator,
                        const Context& context) {
  const bool judged = state.options.playoff == Playoff::ancestors;
  Entrants judges;
  if (judged) enter_past_leaders(judges, state, ancestor_count);
  const Contest playoff{state, referee, communicator, context, judges.players};
  const std::int64_t games = games_for_a_round(state.matches);
  Entrants entrants = playoff.thinned(living_entrants(state), games);
  enter_past_leaders(entrants, state, judged ? ancestor_count : past_entrants);
  const Player winner = playoff.best_of(playoff.best_of(entrants.players, finalists, games, 0), 1, games, 1).front();
  return entrant_behind(winner, state);
}

std::int64_t playoff_games(const EvolutionOptions& options, std::int64_t generation) {
  const std::int64_t round = games_for_a_round(generation * options.games_per_generation());
  const std::int64_t islands = options.islands;
  const std::int64_t living = std::clamp<std::int64_t>(islands, least_living, most_living);
  const bool judged = options.playoff == Playoff::ancestors;
  const std::int64_t past = std::min(generation, static_cast<std::int64_t>(judged ? ancestor_count : past_entrants));
  const std::int64_t entrants = std::min(living, islands * options.population) + past;
  const std::int64_t heats = islands > living ? std::max(round, islands * std::int64_t{heat_size}) : 0;
  return heats + std::max(round, entrants * (judged ? 2 * past : entrants - 1)) + round;
}

}  // namespace doline
