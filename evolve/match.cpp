#include "evolve/match.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <optional>
#include <tuple>

#include "evolve/play/matches.hpp"
#include "evolve/play/mean_interval.hpp"
#include "evolve/play/outside.hpp"
#include "evolve/play/referee.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

/// Returns the half points that the game gave.
std::size_t add_game(MatchResult& sum, const GameResult& game, std::size_t seat) {
  const int lead = game.points[0] - game.points[1];
  SeatResult& own = sum.by_seat.at(seat);
  ++(lead > 0 ? own.wins : lead == 0 ? own.draws : own.losses);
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
      const std::size_t halves = add_game(sum_, results[i], 0);
      if (2 * first + static_cast<std::int64_t>(i) + 1 == games_) break;
      ++sum_.pairs.at(halves + add_game(sum_, results[i + 1], 1));
      const std::array hashes{results[i].hash, results[i + 1].hash};
      varied_ = varied_ || seen_.value_or(hashes) != hashes;
      seen_ = hashes;
    }
  }

  /// The first game of a pair whose second was not played.
  void add_alone(const GameResult& game) { add_game(sum_, game, 0); }

  [[nodiscard]] MatchResult result() {
    sum_.repetitive = sum_.games() >= 4 && !varied_;
    return sum_;
  }

 private:
  std::int64_t games_;
  MatchResult sum_;
  std::optional<std::array<std::uint64_t, 2>> seen_;
  bool varied_ = false;
};

Pairing match_pairing(const Referee& referee, const Player& a, const Player& b, Seed seed, std::int64_t index) {
  return {.a = &a, .b = &b, .key = random_bits(seed, Purpose::match, {index})[0], .opening = referee.opening_of(index)};
}

/// A pair of games with their moves. It may have been cut short.
struct RecordedPair {
  Pairing pairing{};
  std::size_t games = 0;
  std::array<GameResult, 2> results{};
  std::array<Moves, 2> moves{};

  void play(const Referee& referee, std::size_t wanted) {
    const Player& a = *pairing.a;
    const Player& b = *pairing.b;
    if (!is_outside(a) && !is_outside(b)) {
      referee.play({&pairing, 1}, results, moves);
      games = wanted;
    }
    // A player from outside may fail at any move, so it finishes one game before it begins the next.
    for (; games < wanted; ++games) {
      pairing.left_out = games == 0 ? 1 : 0;
      begin_game(a, referee.game(), games == 0);
      begin_game(b, referee.game(), games != 0);
      referee.play({&pairing, 1}, results, moves);
      const auto [own, other] = results.at(games).points;
      end_game(a, own, other);
      end_game(b, other, own);
    }
  }

  [[nodiscard]] GameRecord record(const Game& game, std::size_t number) const {
    const auto [own, other] = results.at(number).points;
    const int opening = pairing.opening != nullptr ? static_cast<int>(pairing.opening->size()) : game.opening;
    return {static_cast<int>(number), game.empty_board(pairing.key), moves.at(number), {own, other}, opening};
  }
};

/// Table t plays the pairs t, t + tables and so on, until one fails. Returns the first failure.
std::exception_ptr play_at_tables(const Referee& referee, std::span<RecordedPair> pairs, std::int64_t games,
                                  std::int64_t tables) {
  std::vector<std::exception_ptr> failures(static_cast<std::size_t>(tables));
  const auto play_table = [&](std::int64_t table) {
    try {
      for (std::int64_t i = table; i < std::ssize(pairs); i += tables)
        pairs[static_cast<std::size_t>(i)].play(referee, games - 2 * i > 1 ? 2 : 1);
    } catch (const Error&) {
      failures[static_cast<std::size_t>(table)] = std::current_exception();
    }
  };
  try {
    parallel_each(tables, play_table);
  } catch (const Interrupted&) {
    return std::current_exception();
  }
  const auto failed = std::ranges::find_if(failures, [](const auto& failure) { return failure != nullptr; });
  return failed == failures.end() ? nullptr : *failed;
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
  const auto pairing = [&](std::int64_t index) { return match_pairing(referee, players[0], players[1], seed, index); };
  referee.play_all((games + 1) / 2, pairing, take, context);
  return tally.result();
}

MatchResult play_match(const Game& game, const Player& a, const Player& b, std::int64_t games, Seed seed,
                       const Context& context) {
  const Interruptible scope(context);
  return play_match(Referee(game, context), a, b, games, seed, context);
}

MatchResult play_match_until(const Referee& referee, const Player& a, const Player& b, std::int64_t games, Seed seed,
                             const MatchEnd& ends, const Context& context) {
  MatchTally tally(games);
  const std::array players{a.prepared_for(games), b.prepared_for(games)};
  for (const Player& player : players) std::ignore = referee.code_of(player);
  const std::int64_t pairs = (games + 1) / 2;
  for (std::int64_t done = 0; done < pairs;) {
    context.poll({2 * done, games, "game"});
    // Batches grow with the match, so that at most about an eighth of its games are played in vain.
    const std::int64_t size =
        std::min({pairs - done, std::max<std::int64_t>(done / 8, thread_count()), std::int64_t{1} << 14});
    std::vector<GameResult> results(static_cast<std::size_t>(2 * size));
    referee.play_all(
        size, [&](std::int64_t i) { return match_pairing(referee, players[0], players[1], seed, done + i); },
        [&](std::int64_t first, std::span<const GameResult> some) {
          std::ranges::copy(some, results.begin() + 2 * first);
        },
        context.only_cancelling());
    for (std::size_t i = 0; i < results.size(); i += 2) {
      tally.add(done++, std::span(results).subspan(i, 2));
      if (ends(tally.result())) return tally.result();
    }
  }
  return tally.result();
}

MatchResult record_match(const Referee& referee, const Player& a, const Player& b, std::int64_t games, Seed seed,
                         const std::function<void(const GameRecord&)>& take, const Context& context,
                         const Recording& recording) {
  constexpr std::int64_t pairs_at_table = 4;  // At a time, so that tables seldom wait for each other.
  MatchTally tally(games);
  const std::int64_t pairs = (games + 1) / 2;
  const std::int64_t tables = std::min<std::int64_t>(recording.tables, pairs);
  std::vector<std::array<Player, 2>> seats{{a, &a.policy() == &b.policy() ? another(b) : b}};
  while (std::ssize(seats) < tables) seats.push_back({another(a), another(b)});
  const auto hand_over = [&](const RecordedPair& pair) {
    for (std::size_t game = 0; game < pair.games; ++game) take(pair.record(referee.game(), game));
  };
  try {
    for (std::int64_t done = 0; done < pairs;) {
      context.poll({2 * done, games, "game"});
      std::vector<RecordedPair> wave(
          static_cast<std::size_t>(std::min(pairs - done, tables > 1 ? tables * pairs_at_table : 1)));
      for (std::size_t i = 0; i < wave.size(); ++i) {
        const auto& [own, other] = seats[i % seats.size()];
        wave[i].pairing = match_pairing(referee, own, other, seed, done + static_cast<std::int64_t>(i));
      }
      const std::exception_ptr failure = play_at_tables(referee, wave, games - 2 * done, tables);
      for (const RecordedPair& pair : wave) {
        hand_over(pair);
        if (pair.games == 1) tally.add_alone(pair.results[0]);
        if (pair.games == 2) tally.add(done, pair.results);
        ++done;
        if (!failure && recording.ends && recording.ends(tally.result())) return tally.result();
      }
      if (failure) std::rethrow_exception(failure);
    }
  } catch (const Error&) {
    if (recording.completed != nullptr) *recording.completed = tally.result();
    throw;
  }
  return tally.result();
}

}  // namespace doline
