// What `doline cave` can be asked for.
#pragma once

#include <string>
#include <vector>

#include "cave/recipe.hpp"
#include "run/runner.hpp"

namespace doline {

struct CaveRequest {
  Recipe recipe{};
  std::string input{};  ///< A file to start from, in place of noise.
  std::int64_t count = 1;
  std::vector<std::string> outputs{};
  int scale = 1;
  bool measure = false;
  int connectivity = 4;
  RunOptions run{};
  /// An input's own size, rule and edge hold unless they are named here.
  Given given{};
};

[[nodiscard]] Settings settings_of(CaveRequest& request);

/// Throws InputError if a field is out of range, or two exclude each other.
void check(CaveRequest request);

/// What is reported and stored of a cave made by the recipe, or from `input`, that has run `step` steps.
[[nodiscard]] Record cave_facts(const Recipe& recipe, const std::string& input, std::int64_t step, int period);

/// The command that makes a cave with those facts again.
[[nodiscard]] std::string cave_command_line(const Record& facts);

}  // namespace doline
