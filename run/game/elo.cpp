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
    const double expected = 1 / (1 + std::exp(strengths[b] - strengths[a]));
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

}  // namespace

std::vector<Rating> elo_ratings(const RoundRobin& table) {
  const Numbers strengths = likeliest_strengths(table);
  const Matrix response = slope_and_response(table, strengths).second;
  // A player that wins or loses every game would blur the plain mean, and with it everyone's error. So errors are of
  // the lead over a mean in which the well measured count most.
  Numbers weights(table.players);
  for (const auto& [a, b, result] : table.matches) {
    for (const std::size_t player : {a, b}) weights[player] += information(result, strengths[a] - strengths[b]);
  }
  Numbers of_mean;
  for (const Numbers& row : response)
    of_mean.push_back(std::inner_product(row.begin(), row.end(), weights.begin(), 0.0) /
                      std::reduce(weights.begin(), weights.end()));

  std::vector<Rating> ratings;
  for (std::size_t player = 0; player < table.players; ++player) {
    double squares = 0;
    for (const auto& [a, b, result] : table.matches) {
      const double per_point = response[player][a] - response[player][b] - (of_mean[a] - of_mean[b]);
      squares += std::pow(per_point * result.error() * static_cast<double>(result.games()), 2);
    }
    ratings.push_back({player, elo_per_logit * strengths[player], elo_per_logit * std::sqrt(squares)});
  }
  std::ranges::stable_sort(ratings, std::greater(), &Rating::elo);
  return ratings;
}

}  // namespace doline
