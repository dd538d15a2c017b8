#include "run/game/elo.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace doline {
namespace {

/// Strengths are in logits while they are fitted.
constexpr double elo_per_logit = 400 / std::numbers::ln10;

using Numbers = std::vector<double>;
using Matrix = std::vector<Numbers>;

/// By Gauss and Jordan's elimination, which needs no pivots for a matrix that is positive definite.
Matrix inverse_of(Matrix matrix) {
  for (std::size_t pivot = 0; pivot < matrix.size(); ++pivot) {
    const double scale = 1 / std::exchange(matrix[pivot][pivot], 1);
    for (double& entry : matrix[pivot]) entry *= scale;
    for (std::size_t row = 0; row < matrix.size(); ++row) {
      if (row == pivot) continue;
      const double factor = std::exchange(matrix[row][pivot], 0);
      for (std::size_t column = 0; column < matrix.size(); ++column)
        matrix[row][column] -= factor * matrix[pivot][column];
    }
  }
  return matrix;
}

double expected_score(double lead) { return 1 / (1 + std::exp(-lead)); }

/// How much a match tells of a lead of that size.
double information(const MatchResult& result, double lead) {
  return (static_cast<double>(result.games()) + 1) / ((1 + std::exp(lead)) * (1 + std::exp(-lead)));
}

/// The log-likelihood's slope at those strengths, and how a change in each player's points would move each strength.
std::pair<Numbers, Matrix> slope_and_response(const RoundRobin& table, const Numbers& strengths) {
  Numbers slope(table.players);
  // Only differences count. The ones make it invertible, and keep the mean where it is.
  Matrix curvature(table.players, Numbers(table.players, 1));
  for (const auto& [a, b, result] : table.matches) {
    const double games = static_cast<double>(result.games()) + 1;
    const double expected = expected_score(strengths[a] - strengths[b]);
    const double surprise = result.score() * (games - 1) + 0.5 - games * expected;
    const double weight = information(result, strengths[a] - strengths[b]);
    slope[a] += surprise;
    slope[b] -= surprise;
    curvature[a][a] += weight;
    curvature[b][b] += weight;
    curvature[a][b] -= weight;
    curvature[b][a] -= weight;
  }
  return {std::move(slope), inverse_of(std::move(curvature))};
}

/// By Newton's method, in steps of at most a logit, since a lopsided match would send it too far.
Numbers likeliest_strengths(const RoundRobin& table) {
  Numbers strengths(table.players);
  double longest = 1;
  for (int round = 0; round < 1000 && longest > 1e-7; ++round) {
    const auto [slope, response] = slope_and_response(table, strengths);
    Numbers step;
    for (const Numbers& row : response) step.push_back(std::inner_product(row.begin(), row.end(), slope.begin(), 0.0));
    longest = std::max(std::ranges::max(step), -std::ranges::min(step));
    for (std::size_t i = 0; i < step.size(); ++i) strengths[i] += step[i] / std::max(longest, 1.0);
  }
  return strengths;
}

/// Whether each player has taken points from each other, or from one who has, and so on.
std::vector<std::vector<bool>> chains_of_points(const RoundRobin& table) {
  std::vector chains(table.players, std::vector<bool>(table.players));
  for (const auto& [a, b, result] : table.matches) {
    chains[a][b] = result.wins + result.draws > 0;
    chains[b][a] = result.losses + result.draws > 0;
  }
  for (std::size_t via = 0; via < table.players; ++via) {
    chains[via][via] = true;
    for (std::vector<bool>& from : chains) {
      if (!from[via]) continue;
      for (std::size_t to = 0; to < table.players; ++to) from[to] = from[to] || chains[via][to];
    }
  }
  return chains;
}

/// Of the points of a match. A few pairs may be alike by chance, so their own scatter is joined by that of two pairs
/// which go as the ratings expect.
double variance_of_points(const MatchResult& result, double expected) {
  constexpr double foretold_games = 4;
  double variance = foretold_games * expected * (1 - expected);
  for (std::size_t halves = 0; halves < result.pairs.size(); ++halves) {
    const double surprise = static_cast<double>(halves) / 2 - 2 * result.score();
    variance += static_cast<double>(result.pairs[halves]) * surprise * surprise;
  }
  return variance;
}

/// In logits, of each player's lead over the mean of some others.
class LeadErrors {
 public:
  LeadErrors(const RoundRobin& table, const Numbers& strengths)
      : table_(table), response_(slope_and_response(table, strengths).second) {
    for (const auto& [a, b, result] : table.matches) {
      const double expected = expected_score(strengths[a] - strengths[b]);
      variances_.push_back(variance_of_points(result, expected));
      added_points_.push_back(0.5 - expected);
    }
  }

  /// The drawn games that were added pull all ratings together, and that bias counts beside chance.
  [[nodiscard]] double over(const std::vector<std::size_t>& others, std::size_t player) const {
    Numbers response = response_[player];
    for (const std::size_t other : others) {
      for (std::size_t i = 0; i < response.size(); ++i)
        response[i] -= response_[other][i] / static_cast<double>(others.size());
    }
    double variance = 0;
    double bias = 0;
    for (std::size_t i = 0; i < table_.matches.size(); ++i) {
      const double per_point = response[table_.matches[i].a] - response[table_.matches[i].b];
      variance += per_point * per_point * variances_[i];
      bias += per_point * added_points_[i];
    }
    constexpr double z = 1.96;
    constexpr double one_sided_z = 1.645;  // A bias as large as chance leaves only one side to miss on.
    const double chance = std::sqrt(variance);
    const double symmetric = std::max(z * chance, one_sided_z * chance + std::abs(bias));
    // A lopsided match tells less of a larger lead, so the interval's far end lies further off than its near one. This
    // follows the exact interval of a small count of points.
    constexpr double skew = 0.25;
    return symmetric * (1 + skew * symmetric);
  }

 private:
  const RoundRobin& table_;
  Matrix response_;
  Numbers variances_;
  Numbers added_points_;  ///< What each match's drawn game gives beyond the expected.
};

}  // namespace

std::vector<Rating> elo_ratings(const RoundRobin& table, std::optional<std::size_t> anchor) {
  const Numbers strengths = likeliest_strengths(table);
  const LeadErrors errors(table, strengths);
  const auto chains = chains_of_points(table);
  std::vector<Rating> ratings;
  for (std::size_t player = 0; player < table.players; ++player) {
    std::vector<std::size_t> others;
    for (std::size_t other = 0; other < table.players; ++other) {
      if (chains[player][other] && chains[other][player] && anchor.value_or(other) == other) others.push_back(other);
    }
    const bool bounded = others.size() >= (anchor ? 1U : 2U);
    const double lead = strengths[player] - (anchor ? strengths[*anchor] : 0);
    ratings.push_back({player, elo_per_logit * lead, bounded ? elo_per_logit * errors.over(others, player) : INFINITY});
  }
  std::ranges::stable_sort(ratings, std::greater(), &Rating::elo);
  return ratings;
}

}  // namespace doline
