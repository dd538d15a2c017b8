#include "evolve/tournament.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <tuple>
#include <utility>

#include "kernels/parallel.hpp"

namespace doline {
namespace {

/// With sharing, each game against an opponent puts this much in its purse, which its conquerors divide.
constexpr std::int64_t purse_per_game = 1000;

/// The first player's lead in each game of a pair.
using Leads = std::array<std::int16_t, 2>;

/// An island's pairings in a generation: first its rounds, then every member's trials. A trial is an opponent from
/// outside the population, with an opening that is the same for all, so that luck does not come between them.
class Schedule {
 public:
  struct Trial {
    const Player* opponent;
    std::uint64_t key;
  };

  Schedule() = default;
  Schedule(Island& island, const EvolutionOptions& options, Position place, const Player& sparring)
      : members_(island.members), per_round_(members_.size() / 2) {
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
    Stream random(options.seed, Purpose::trial, place);
    // Until the hall has a member, the population stands in for it.
    const std::vector<Individual>& hall = island.hall.empty() ? island.members : island.hall;
    for (int i = 0; i < options.hall_games; i += 2) {
      const Player& opponent = hall[random.below(hall.size())].player;
      trials_.push_back({&opponent, random.bits()});
    }
    for (int i = 0; i < options.spar_games; i += 2) trials_.push_back({&sparring, random.bits()});
  }

  [[nodiscard]] std::size_t size() const { return in_rounds() + members_.size() * trials_.size(); }

  [[nodiscard]] Pairing operator[](std::size_t index) const {
    const auto [a, b] = sides(index);
    if (b >= members_.size())
      return {&members_[a].player, trials_[b - members_.size()].opponent, trials_[b - members_.size()].key};
    return {&members_[a].player, &members_[b].player, draw(round_keys_[index / per_round_], index % per_round_)};
  }

  void add_rewards(std::span<const Leads> leads, Reward reward) const {
    for_each_game(leads, [&](std::size_t player, std::size_t /*opponent*/, int lead) {
      members_[player].score += reward == Reward::margin ? lead : std::clamp(lead, -1, 1);
    });
  }

  /// Rosin and Belew's competitive fitness sharing. A draw claims half of what a win does.
  void add_shares(std::span<const Leads> leads) const {
    std::vector<std::int64_t> purse(members_.size() + trials_.size());
    std::vector<std::int64_t> claims(purse.size());
    for_each_game(leads, [&](std::size_t /*player*/, std::size_t opponent, int lead) {
      purse[opponent] += purse_per_game;
      claims[opponent] += 1 + std::clamp(lead, -1, 1);
    });
    for_each_game(leads, [&](std::size_t player, std::size_t opponent, int lead) {
      if (lead >= 0) members_[player].score += purse[opponent] * (lead > 0 ? 2 : 1) / claims[opponent];
    });
  }

 private:
  [[nodiscard]] std::size_t in_rounds() const { return per_round_ * round_keys_.size(); }

  /// Members are numbered first, and trials after them.
  [[nodiscard]] std::pair<std::size_t, std::size_t> sides(std::size_t index) const {
    if (index >= in_rounds())
      return {(index - in_rounds()) / trials_.size(), members_.size() + (index - in_rounds()) % trials_.size()};
    const std::size_t seat = index / per_round_ * members_.size() + 2 * (index % per_round_);
    return {seats_[seat], seats_[seat + 1]};
  }

  /// Calls `visit(member, opponent, lead)` for each game, from the side of each member in it.
  template <class Visit>
  void for_each_game(std::span<const Leads> leads, Visit visit) const {
    for (std::size_t index = 0; index < leads.size(); ++index) {
      const auto [a, b] = sides(index);
      for (const int lead : leads[index]) {
        visit(a, b, lead);
        if (b < members_.size()) visit(b, a, -lead);
      }
    }
  }

  std::span<Individual> members_;
  std::size_t per_round_ = 0;
  std::vector<std::uint32_t> seats_;
  std::vector<std::uint64_t> round_keys_;
  std::vector<Trial> trials_;
};

void rank(std::vector<Individual>& members, std::uint64_t key) {
  std::vector<std::tuple<std::int64_t, std::uint64_t, std::size_t>> order;
  order.reserve(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) order.emplace_back(-members[i].score, draw(key, i), i);
  std::ranges::sort(order);
  std::vector<Individual> sorted;
  sorted.reserve(members.size());
  for (const auto& entry : order) sorted.push_back(std::move(members[std::get<2>(entry)]));
  members = std::move(sorted);
}

Program offspring(std::span<const Individual> best, std::size_t parent, const EvolutionOptions& options,
                  Stream& random) {
  Program program = best[parent].player.program();
  if (random.chance(options.crossover))
    cross(program, best[random.below(best.size())].player.program(), options.mutation, random);
  mutate(program, options.mutation, random);
  return program;
}

void migrate(std::span<Island> islands, const EvolutionOptions& options) {
  // Migrants take the places of the worst survivors, so that no child goes untried.
  const int survivors = options.population - options.children();
  const auto count = static_cast<std::ptrdiff_t>(std::min(options.migrants, std::max(1, survivors / 2)));
  const std::vector<Individual> from_last(islands.back().members.begin(), islands.back().members.begin() + count);
  for (std::size_t i = islands.size(); i-- > 0;) {
    std::copy_n((i == 0 ? from_last : islands[i - 1].members).begin(), count,
                islands[i].members.begin() + survivors - count);
  }
}

}  // namespace

Activity hold_tournament(std::span<Island> islands, const EvolutionOptions& options, std::int64_t generation,
                         const Player& sparring, const Referee& referee, const Context& context) {
  std::vector<Schedule> schedules(islands.size());
  parallel_each(std::ssize(islands), [&](std::int64_t i) {
    schedules[static_cast<std::size_t>(i)] =
        Schedule(islands[static_cast<std::size_t>(i)], options, {generation, i}, sparring);
  });
  const std::size_t each = schedules[0].size();
  std::vector<Leads> leads(each * islands.size());
  Activity activity;
  std::mutex mutex;
  const auto pairing = [&](std::int64_t index) {
    return schedules[static_cast<std::size_t>(index) / each][static_cast<std::size_t>(index) % each];
  };
  const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
    Activity part;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const GameResult& game = results[i];
      leads[static_cast<std::size_t>(first) + i / 2][i % 2] =
          static_cast<std::int16_t>(game.points[0] - game.points[1]);
      part.draws += game.points[0] == game.points[1] ? 1 : 0;
      part.turns += std::max(0, game.turns - referee.game().opening);
      part.passes += game.passes[0] + game.passes[1];
    }
    const std::scoped_lock lock(mutex);
    activity = {activity.games + std::ssize(results), activity.draws + part.draws, activity.turns + part.turns,
                activity.passes + part.passes};
  };
  referee.play_all(std::ssize(leads), pairing, take, context);

  const double forgotten = options.scores == Scores::fresh ? 1 : options.score_decay;
  parallel_each(std::ssize(islands), [&](std::int64_t island) {
    const auto i = static_cast<std::size_t>(island);
    for (Individual& member : islands[i].members) {
      member.score =
          forgotten == 1 ? 0 : member.score - static_cast<std::int64_t>(static_cast<double>(member.score) * forgotten);
    }
    const auto own = std::span<const Leads>(leads).subspan(i * each, each);
    options.sharing ? schedules[i].add_shares(own) : schedules[i].add_rewards(own, options.reward);
  });
  return activity;
}

void select_and_breed(std::span<Island> islands, const EvolutionOptions& options, std::int64_t generation) {
  parallel_each(std::ssize(islands), [&](std::int64_t number) {
    Island& island = islands[static_cast<std::size_t>(number)];
    rank(island.members, random_bits(options.seed, Purpose::lot, {generation, number})[0]);
    if (options.hall_games > 0 && (generation - 1) % options.hall_every == 0) {
      if (std::ssize(island.hall) == options.hall_size) island.hall.erase(island.hall.begin());
      island.hall.push_back(island.members.front());
    }
    const auto best = std::span(island.members).first(static_cast<std::size_t>(options.children()));
    const auto worst = std::span(island.members).last(best.size());
    parallel_spans(std::ssize(best), 16, [&](std::int64_t first, std::int64_t end) {
      for (std::int64_t child = first; child < end; ++child) {
        Stream random(options.seed, Purpose::breeding, {generation, number, child});
        const auto i = static_cast<std::size_t>(child);
        worst[i] = {.player = Player(offspring(best, i, options, random)),
                    .score = best[i].score - options.inherit_penalty,
                    .id = (generation * options.islands + number) * options.population + child,
                    .parent = best[i].id,
                    .founder = best[i].founder,
                    .born = generation};
      }
    });
  });
  if (islands.size() > 1 && generation % options.migrate_every == 0) migrate(islands, options);
}

}  // namespace doline
