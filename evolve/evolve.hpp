// An evolution in one call. docs/evolution.md describes the scheme.
#pragma once

#include <functional>
#include <limits>
#include <string>

#include "evolve/options.hpp"
#include "evolve/player.hpp"
#include "kernels/context.hpp"

namespace doline {

/// What the history keeps of a generation. The population is described as selection left it.
struct GenerationRecord {
  std::int64_t generation = 0;
  std::int64_t matches = 0;  ///< So far.
  double draw_share = 0;
  double pass_share = 0;  ///< Of the turns after the opening.
  std::int64_t distinct_programs = 0;
  std::int64_t lineages = 0;  ///< Founders with a living descendant.
  double mean_length = 0;
  std::int64_t max_length = 0;
  std::int64_t best_score = 0;
  double games_per_second = 0;
  /// In the generations that were gauged, the scores of the champion that the run would have if it ended there.
  double vs_random = std::numeric_limits<double>::quiet_NaN();
  double vs_greedy = std::numeric_limits<double>::quiet_NaN();
};

struct Evolved {
  Program champion;  ///< Empty for nets.
  std::int64_t generations = 0;
  std::int64_t matches = 0;
  std::string digest;  ///< As `doline evolve` reports it.
  Player player{};     ///< The champion, of any kind.
};

/// Throws InputError if the options are wrong, or if no programs pass the filters.
[[nodiscard]] Evolved evolve(const EvolutionOptions& options,
                             const std::function<void(const GenerationRecord&)>& each_generation = {},
                             const Context& context = {});

}  // namespace doline
