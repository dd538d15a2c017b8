#include "evolve/population/tournament.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <numeric>
#include <utility>

#include "evolve/population/common_tournament.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// The first player's lead in each game of a pair.
using Leads = std::array<std::int16_t, 2>;

/// An island's pairings in a generation: first its rounds, then every member's fixed opponents. A fixed opponent is an
/// opponent from outside the population, with an opening that is the same for all, so that luck does not come between
/// them.
class Schedule {
 public:
  struct FixedOpponent {
    const Player* opponent;
    std::uint64_t key;
  };

  Schedule() = default;
  Schedule(Island& island, const EvolutionOptions& options, Position place, const Player& sparring)
      : members_(island.members), per_round_(members_.size() / 2), slip_(options.slip) {
    const std::size_t size = members_.size();
    seats_.resize(size * static_cast<std::size_t>(options.rounds));
    round_keys_.resize(static_cast<std::size_t>(options.rounds));
    parallel_spans(options.rounds, divide_up(4096, options.population), [&](std::int64_t first, std::int64_t end) {
      for (auto round = static_cast<std::size_t>(first); std::cmp_less(round, end); ++round) {
        Stream random(options.seed, Purpose::round, {place[0], place[1], static_cast<std::int64_t>(round)});
        const std::span seats(&seats_[round * size], size);
        std::iota(seats.begin(), seats.end(), 0);
        for (std::size_t i = size - 1; i > 0; --i) std::swap(seats[i], seats[random.below(i + 1)]);
        round_keys_[round] = random.bits();
      }
    });
    Stream random(options.seed, Purpose::fixed_opponent, place);
    // Until the hall has a member, the population stands in for it.
    const std::vector<Individual>& hall = island.hall.empty() ? island.members : island.hall;
    for (int i = 0; i < options.hall_games; i += 2) {
      const Player& opponent = hall[random.below(hall.size())].player;
      fixed_opponents_.push_back({&opponent, random.bits()});
    }
    for (int i = 0; i < options.spar_games; i += 2) fixed_opponents_.push_back({&sparring, random.bits()});
  }

  [[nodiscard]] std::size_t size() const { return in_rounds() + members_.size() * fixed_opponents_.size(); }

  [[nodiscard]] Pairing operator[](std::size_t index) const {
    const auto [a, b] = sides(index);
    if (b >= members_.size())
      return {&members_[a].player, fixed_opponents_[b - members_.size()].opponent,
              fixed_opponents_[b - members_.size()].key};
    return {&members_[a].player, &members_[b].player, draw(round_keys_[index / per_round_], index % per_round_), slip_};
  }

  void add_rewards(std::span<const Leads> leads, Reward reward) const {
    for_each_pair(leads, [&](std::size_t player, std::size_t /*opponent*/, Leads pair) {
      add(members_[player].score, reward_for(pair[0], reward) + reward_for(pair[1], reward));
    });
  }

  /// Rosin and Belew's competitive fitness sharing. A draw claims half of what a win does.
  void divide_purses(std::span<const Leads> leads) const {
    std::vector<std::int64_t> purse(members_.size() + fixed_opponents_.size());
    std::vector<std::int64_t> claims(purse.size());
    for_each_pair(leads, [&](std::size_t /*player*/, std::size_t opponent, Leads pair) {
      add(purse[opponent], 2 * purse_per_game);
      add(claims[opponent], claim(pair[0]) + claim(pair[1]));
    });
    for_each_pair(leads, [&](std::size_t player, std::size_t opponent, Leads pair) {
      for (const int lead : pair) {
        if (lead >= 0) add(members_[player].score, purse[opponent] * claim(lead) / claims[opponent]);
      }
    });
  }

 private:
  [[nodiscard]] std::size_t in_rounds() const { return per_round_ * round_keys_.size(); }

  /// Members are numbered first, and fixed opponents after them.
  [[nodiscard]] std::pair<std::size_t, std::size_t> sides(std::size_t index) const {
    if (index >= in_rounds())
      return {(index - in_rounds()) / fixed_opponents_.size(),
              members_.size() + (index - in_rounds()) % fixed_opponents_.size()};
    const std::size_t seat = index / per_round_ * members_.size() + 2 * (index % per_round_);
    return {seats_[seat], seats_[seat + 1]};
  }

  static void add(std::int64_t& sum, std::int64_t more) {
    std::atomic_ref(sum).fetch_add(more, std::memory_order_relaxed);
  }

  /// Calls `visit(member, opponent, leads)` for each pair of games, from the side of each member in it, on any thread.
  template <class Visit>
  void for_each_pair(std::span<const Leads> leads, Visit visit) const {
    parallel_spans(std::ssize(leads), 1024, [&](std::int64_t first, std::int64_t end) {
      for (auto index = static_cast<std::size_t>(first); std::cmp_less(index, end); ++index) {
        const auto [a, b] = sides(index);
        const Leads pair = leads[index];
        visit(a, b, pair);
        if (b < members_.size())
          visit(b, a, {static_cast<std::int16_t>(-pair[0]), static_cast<std::int16_t>(-pair[1])});
      }
    });
  }

  std::span<Individual> members_;
  std::size_t per_round_ = 0;
  double slip_ = 0;
  std::vector<std::uint32_t> seats_;
  std::vector<std::uint64_t> round_keys_;
  std::vector<FixedOpponent> fixed_opponents_;
};

}  // namespace

Activity hold_tournament(IslandRange own, const EvolutionOptions& options, std::int64_t generation,
                         const Player& sparring, const Referee& referee, const Context& context) {
  const std::span<Island> islands = own.islands;
  if (islands.empty()) return {};
  if (options.tournament == Tournament::common)
    return hold_common_tournament(own, options, generation, sparring, referee, context);
  std::vector<Schedule> schedules(islands.size());
  parallel_each(std::ssize(islands), [&](std::int64_t i) {
    schedules[static_cast<std::size_t>(i)] =
        Schedule(islands[static_cast<std::size_t>(i)], options, {generation, own.first + i}, sparring);
  });
  const std::size_t each = schedules[0].size();
  std::vector<Leads> leads(each * islands.size());
  Activity activity;
  std::mutex mutex;
  const auto pairing = [&](std::int64_t index) {
    return uncounted(schedules[static_cast<std::size_t>(index) / each][static_cast<std::size_t>(index) % each]);
  };
  const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
    for (std::size_t i = 0; i < results.size(); ++i) {
      const GameResult& game = results[i];
      leads[static_cast<std::size_t>(first) + i / 2][i % 2] =
          static_cast<std::int16_t>(game.points[0] - game.points[1]);
    }
    const Activity part = activity_of(results, referee.game());
    const std::scoped_lock lock(mutex);
    activity = activity + part;
  };
  referee.play_all(std::ssize(leads), pairing, take, context, static_cast<std::int64_t>(each), own.alongside);

  parallel_each(std::ssize(islands), [&](std::int64_t island) {
    const auto i = static_cast<std::size_t>(island);
    decay_scores(islands[i], options);
    const auto its_own = std::span<const Leads>(leads).subspan(i * each, each);
    if (options.sharing) {
      schedules[i].divide_purses(its_own);
    } else {
      schedules[i].add_rewards(its_own, options.reward);
    }
  });
  return activity;
}

}  // namespace doline
