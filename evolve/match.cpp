#include "evolve/match.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <tuple>

#include "evolve/play/matches.hpp"
#include "evolve/play/mean_interval.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/play/referee.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// Returns the half points that the game gave.
std::size_t add_game(MatchResult& sum, const GameResult& game) {
  const int lead = game.points[0] - game.points[1];
  ++(lead > 0 ? sum.wins : lead == 0 ? sum.draws : sum.losses);
  for (std::size_t side = 0; side < 2; ++side) {
    sum.points[side] += game.points[side];
    sum.instructions[side] += game.instructions[side];
    sum.refused[side] += game.refused[side];
    sum.out_of_fuel[side] += game.out_of_fuel[side];
    sum.passes[side] += game.passes[side];
  }
  return lead > 0 ? 2 : lead == 0 ? 1 : 0;
}

class MatchTally {
 public:
  explicit MatchTally(std::int64_t games) : games_(games) {
    if (games < 1 || games > max_match_games) refuse("`games`: {} is not from 1 to 1e12", games);
  }

  /// The games of some pairs, from the `first` on.
  void add(std::int64_t first, std::span<const GameResult> results) {
    for (std::size_t i = 0; i < results.size(); i += 2) {
      const std::size_t halves = add_game(sum_, results[i]);
      if (2 * first + static_cast<std::int64_t>(i) + 1 == games_) break;
      ++sum_.pairs.at(halves + add_game(sum_, results[i + 1]));
      const std::array hashes{results[i].hash, results[i + 1].hash};
      varied_ = varied_ || seen_.value_or(hashes) != hashes;
      seen_ = hashes;
    }
  }

  /// Shortens the match, whose further games must not have been added.
  void end_after(std::int64_t games) { games_ = games; }

  [[nodiscard]] MatchResult result() {
    sum_.repetitive = games_ >= 4 && !varied_;
    return sum_;
  }

 private:
  std::int64_t games_;
  MatchResult sum_;
  std::optional<std::array<std::uint64_t, 2>> seen_;
  bool varied_ = false;
};

Pairing match_pairing(const Player& a, const Player& b, Seed seed, std::int64_t index) {
  return {&a, &b, random_bits(seed, Purpose::match, {index})[0]};
}

}  // namespace

double MatchResult::score() const { return static_cast<double>(2 * wins + draws) / static_cast<double>(2 * games()); }

std::array<double, 2> MatchResult::interval() const {
  // The last game of an odd number is in the score, but in no pair.
  const auto [low, high] = mean_interval(pairs);
  return {std::min(low, score()), std::max(high, score())};
}

double MatchResult::error() const {
  const auto [low, high] = interval();
  return std::max(score() - low, high - score());
}

MatchResult play_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games, Seed seed,
                       const Context& context) {
  MatchTally tally(games);
  std::mutex mutex;
  const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
    const std::scoped_lock lock(mutex);
    tally.add(first, results);
  };
  const std::array players{a.prepared_for(games), b.prepared_for(games)};
  // Now, or each thread would set them up.
  for (const Player& player : players) std::ignore = referee.code_of(player);
  const auto pairing = [&](std::int64_t index) { return match_pairing(players[0], players[1], seed, index); };
  referee.play_all((games + 1) / 2, pairing, take, context);
  return tally.result();
}

MatchResult play_match(const Game& game, const Player& a, const Player& b, std::int64_t games, Seed seed,
                       const Context& context) {
  const Interruptible scope(context);
  return play_match(Referee(game, context), a, b, games, seed, context);
}

MatchResult record_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games, Seed seed,
                         const std::function<void(const GameRecord&)>& take, const Context& context,
                         MatchResult* completed) {
  MatchTally tally(games);
  // A player from outside may fail at any move, so it finishes one game before it begins the next.
  const bool one_by_one = is_outside(a) || is_outside(b);
  std::array<GameResult, 2> results{};
  std::array<Moves, 2> moves;
  std::int64_t done = 0;
  const auto end_tally = [&] {
    tally.end_after(done);
    if (done % 2 == 1) tally.add(done / 2, results);
    return tally.result();
  };
  try {
    while (done < games) {
      context.poll({done, games, "game"});
      const auto game = static_cast<std::size_t>(done % 2);
      Pairing pairing = match_pairing(a, b, seed, done / 2);
      if (one_by_one) pairing.left_out = game == 0 ? 1 : 0;
      if (one_by_one || game == 0) referee.play({&pairing, 1}, results, moves);
      const auto [a_points, b_points] = results[game].points;
      take({static_cast<int>(game), referee.game().empty_board(pairing.key), moves[game], {a_points, b_points}});
      if (game == 1) tally.add(done / 2, results);
      ++done;
    }
  } catch (const Error&) {
    if (completed != nullptr) *completed = end_tally();
    throw;
  }
  return end_tally();
}

}  // namespace doline
