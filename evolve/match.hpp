// Matches between two players.
#pragma once

#include <array>
#include <cstdint>

#include "evolve/player.hpp"
#include "kernels/context.hpp"

namespace doline {

inline constexpr std::int64_t max_match_games = 1'000'000'000'000;

/// A player's games in one seat.
struct SeatResult {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  [[nodiscard]] std::int64_t games() const { return wins + draws + losses; }
  [[nodiscard]] double score() const {
    return static_cast<double>(2 * wins + draws) / static_cast<double>(2 * games());
  }
};

/// From the first player's side. Arrays hold the first player, then the second.
struct MatchResult {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::array<std::int64_t, 2> points{};
  std::array<std::int64_t, 2> instructions{};  ///< As a plain interpreter would count; a rater's four times a move.
  std::array<std::int64_t, 2> refused{};       ///< Placements on a full or missing cell.
  std::array<std::int64_t, 2> out_of_fuel{};
  std::array<std::int64_t, 2> passes{};
  std::array<std::int64_t, 5> pairs{};  ///< Whole pairs, by the half points that they gave.
  bool repetitive = false;              ///< There were several pairs, and all were the same two games.
  std::array<SeatResult, 2> by_seat{};  ///< Of the games that the first player began, and of the others.

  [[nodiscard]] std::int64_t games() const { return wins + draws + losses; }

  /// Wins plus half the draws, as a share.
  [[nodiscard]] double score() const;

  /// The score's 95% interval. The games of a pair share their opening, so pairs are the samples.
  [[nodiscard]] std::array<double, 2> interval() const;

  /// From the score to the further end of that interval.
  [[nodiscard]] double error() const;
};

/// An odd number of games ends with half a pair. Throws InputError if the game's rules make no sense.
[[nodiscard]] MatchResult play_match(const Game& game, const Player& a, const Player& b, std::int64_t games, Seed seed,
                                     const Context& context = {});

}  // namespace doline
