// Describing a generation, for the history.
#pragma once

#include <map>
#include "evolve/evolve.hpp"
#include "evolve/population/tournament.hpp"

namespace doline {

/// The one with the highest score, given that each island's best is in front. The first island must have a member.
[[nodiscard]] const Individual& leader_of(std::span<const Island> islands);

struct Totals {
  Activity activity{};
  std::int64_t programs = 0;
  std::int64_t length = 0;
  std::int64_t max_length = 0;
  std::int64_t best_score = INT64_MIN;

  void add(const Totals& other);
};

/// Of some islands in one generation.
struct Survey {
  Totals totals{};
  std::vector<std::uint64_t> behaviours{};  ///< Each once.
  std::vector<std::uint64_t> founders{};
  Individual leader{};
  std::optional<Fittest> fittest{};                 ///< Only in a run with a fitness function, which has one rank.
  std::map<std::int64_t, std::int64_t> families{};  ///< Each founder's living descendants, if they are counted.
};

/// The share of the population that descends from a founder.
struct FamilyShare {
  std::int64_t generation;
  std::int64_t founder;
  double share;
};

/// Those of the largest 12 families, in a generation in which they are counted; else none.
[[nodiscard]] std::vector<FamilyShare> largest_families(const Survey& survey, std::int64_t generation);

[[nodiscard]] Survey survey(std::span<const Island> islands, const Activity& activity, std::int64_t generation);

/// Of all their islands, which are in that order.
[[nodiscard]] Survey combined(std::span<Survey> parts);

/// Makes each of this rank's surveys one of all ranks' islands. Only where `leads(i)` is the leader kept, since it may
/// be large.
void share_surveys(std::span<Survey> surveys, const std::function<bool(std::size_t)>& leads,
                   const EvolutionOptions& options, const Communicator& communicator, SharedAncestors& ancestors);

/// From `draw_share` to `best_score`.
[[nodiscard]] GenerationRecord record_of(const Survey& survey);

}  // namespace doline
