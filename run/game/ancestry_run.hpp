// A champion's line of descent, with what each step changed and gained.
#pragma once

#include <optional>

#include "evolve/population/evolution.hpp"
#include "io/base/json.hpp"

namespace doline {

struct AncestryStep {
  std::int64_t id = 0;
  std::int64_t parent = -1;
  std::int64_t born = 0;
  std::int64_t births = 0;  ///< Since the step before: more than 1 where the line has been thinned.
  std::string mutation{};

  // Only for programs.
  std::vector<std::string> diff{};
  std::optional<double> strength{};  ///< The mean of its scores against `random` and `greedy`.
  bool jump = false;                 ///< That is clearly above the strength at the last jump, and the step before's.
};

/// From the founder to the champion. Each program plays that many games against each opponent; with 0, none, and if
/// the number is negative, as many as take seconds. Throws InputError if the champion is older than the run's ancestry.
[[nodiscard]] std::vector<AncestryStep> ancestry_of(const Evolution& state, std::int64_t games, const Context& context);

/// The list `ancestry`.
void write_ancestry_steps(JsonWriter& json, const std::vector<AncestryStep>& steps);

}  // namespace doline
