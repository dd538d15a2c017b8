#include "evolve/population/common_tournament.hpp"

#include <mutex>
#include <numeric>

#include "evolve/kind/policy.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// Evenly from the widest range within 0..1 that has this mean.
double slip_around(double mean, Stream& random) {
  const double half_width = std::min(mean, 1 - mean);
  const double unit = static_cast<double>(random.bits() >> 40) * 0x1p-24;
  return mean - half_width + 2 * half_width * unit;
}

/// One island's race.
class Race {
 public:
  Race(const Island& island, const EvolutionOptions& options, const Player& sparring)
      : island_(island), options_(options), sparring_(sparring), field_(island.members.size()) {
    std::iota(field_.begin(), field_.end(), 0);
    for (const Individual& member : island.members) scores_.push_back(decayed(member.score, options));
  }

  /// Keeps those who play in that stage, and draws their games.
  void begin_stage(int stage, Stream random) {
    const auto standing = [&](std::size_t member) {
      return 100 * scores_[member] -
             std::int64_t{options_.length_penalty} * island_.members[member].player.policy().live_length;
    };
    if (stage > 0) std::ranges::stable_sort(field_, std::greater(), standing);
    field_.resize(static_cast<std::size_t>(options_.field(stage)));

    // Newborn children are mostly broken, and would teach little.
    const auto survivors =
        std::span(island_.members).first(static_cast<std::size_t>(options_.population - options_.children()));
    pairings_.clear();
    for (int i = 0; i < options_.rounds << stage; ++i)
      add_pairing(survivors[random.below(survivors.size())].player, options_.slip, random);
    const std::span<const Individual> hall = island_.hall.empty() ? survivors : island_.hall;
    for (int i = 0; i < options_.hall_games << stage; i += 2)
      add_pairing(hall[random.below(hall.size())].player, options_.slip, random);
    for (int i = 0; i < options_.spar_games << stage; i += 2) add_pairing(sparring_, options_.spar_slip, random);
    leads_.resize(2 * size());
  }

  [[nodiscard]] std::size_t pairs_each() const { return pairings_.size(); }
  [[nodiscard]] std::size_t size() const { return field_.size() * pairs_each(); }

  [[nodiscard]] Pairing operator[](std::size_t index) const {
    Pairing pairing = pairings_[index % pairs_each()];
    pairing.a = &island_.members[field_[index / pairs_each()]].player;
    return pairing;
  }

  /// Of one of the stage's games, which come two to a pairing.
  void set_lead(std::size_t game, int lead) { leads_[game] = static_cast<std::int16_t>(lead); }

  /// Those who have dropped out get the stage's worst result, so they stay behind.
  void end_stage() {
    const std::vector<std::int64_t> results = options_.sharing ? shares_of_purses() : rewards();
    const std::int64_t worst = std::ranges::min(results);
    for (std::int64_t& score : scores_) score += worst;
    for (std::size_t i = 0; i < field_.size(); ++i) scores_[field_[i]] += results[i] - worst;
  }

  [[nodiscard]] const std::vector<std::int64_t>& scores() const { return scores_; }

 private:
  void add_pairing(const Player& opponent, double mean_slip, Stream& random) {
    const std::uint64_t key = random.bits();
    pairings_.push_back({.a = nullptr,
                         .b = &opponent,
                         .key = key,
                         .slip = slip_around(mean_slip, random),
                         .only_b_slips = true,
                         .counted = false});
  }

  [[nodiscard]] std::vector<std::int64_t> rewards() const {
    const std::size_t games = 2 * pairs_each();
    std::vector<std::int64_t> sums(field_.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
      for (const int lead : std::span(leads_).subspan(i * games, games)) sums[i] += reward_for(lead, options_.reward);
    }
    return sums;
  }

  /// Each game has a purse of its own.
  [[nodiscard]] std::vector<std::int64_t> shares_of_purses() const {
    const std::size_t games = 2 * pairs_each();
    std::vector<std::int64_t> claims(games);
    for (std::size_t i = 0; i < leads_.size(); ++i) claims[i % games] += claim(leads_[i]);
    std::vector<std::int64_t> sums(field_.size());
    for (std::size_t i = 0; i < leads_.size(); ++i) {
      if (leads_[i] >= 0) sums[i / games] += purse_per_game * std::ssize(field_) * claim(leads_[i]) / claims[i % games];
    }
    return sums;
  }

  const Island& island_;
  const EvolutionOptions& options_;
  const Player& sparring_;
  std::vector<std::size_t> field_;  ///< The members that are still in the race.
  std::vector<std::int64_t> scores_;
  std::vector<Pairing> pairings_;  ///< Of this stage, for each of the field to take the first seat in.
  std::vector<std::int16_t> leads_;
};

}  // namespace

Activity hold_common_tournament(IslandRange own, const EvolutionOptions& options, std::int64_t generation,
                                const Player& sparring, const Referee& referee, const Context& context) {
  std::vector<Race> races;
  races.reserve(own.islands.size());
  for (const Island& island : own.islands) races.emplace_back(island, options, sparring);
  const auto each_race = [&](const std::function<void(Race&, std::int64_t)>& work) {
    parallel_each(std::ssize(races), [&](std::int64_t i) { work(races[static_cast<std::size_t>(i)], own.first + i); });
  };
  Activity activity;
  std::mutex mutex;
  for (int stage = 0; stage <= options.race; ++stage) {
    each_race([&](Race& race, std::int64_t island) {
      race.begin_stage(stage, Stream(options.seed, Purpose::race, {generation, island, stage}));
    });
    const std::size_t each = races[0].size();
    const auto pairing = [&](std::int64_t index) {
      return races[static_cast<std::size_t>(index) / each][static_cast<std::size_t>(index) % each];
    };
    const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
      for (auto game = 2 * static_cast<std::size_t>(first); const GameResult& result : results) {
        races[game / (2 * each)].set_lead(game % (2 * each), result.points[0] - result.points[1]);
        ++game;
      }
      const Activity part = activity_of(results, referee.game());
      const std::scoped_lock lock(mutex);
      activity = activity + part;
    };
    referee.play_all(static_cast<std::int64_t>(each * races.size()), pairing, take, context,
                     static_cast<std::int64_t>(each), own.alongside);
    each_race([](Race& race, std::int64_t /*island*/) { race.end_stage(); });
  }
  for (std::size_t i = 0; i < races.size(); ++i) {
    for (std::size_t number = 0; Individual & member : own.islands[i].members)
      member.score = races[i].scores()[number++];
  }
  return activity;
}

}  // namespace doline
