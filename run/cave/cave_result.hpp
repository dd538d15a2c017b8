// What is known of a cave that a request made.
#pragma once

#include <array>

#include "cave/make/cave_facts.hpp"
#include "cave/measures.hpp"
#include "io/grid/cave_features.hpp"
#include "run/cave/cave_plan.hpp"

namespace doline {

struct CaveResult {
  CaveFacts facts{};
  std::int64_t walls = 0;
  std::string digest{};
  std::optional<Measures> measures{};
  std::vector<std::string> files{};  ///< Those that were published with it.

  [[nodiscard]] double wall_share() const {
    return static_cast<double>(walls) / static_cast<double>(facts.recipe.size.cells());
  }
};

/// As files store them, and as the front ends report them.
[[nodiscard]] Record record_of(const CaveFacts& facts);
[[nodiscard]] Record record_of(const CaveResult& result);

/// What a record cannot hold.
[[nodiscard]] CaveFeatures features_of(const CaveFacts& facts);

}  // namespace doline
