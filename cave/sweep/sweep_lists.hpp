// Reading a sweep's lists. Each text holds values with commas, or ranges. These throw InputError.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cave/recipe.hpp"

namespace doline {

inline constexpr std::int64_t max_sweep_steps = 1'000'000;

/// To the nearest billionth.
[[nodiscard]] double rounded_fill(double fill);

/// Rising, and rounded.
[[nodiscard]] std::vector<double> parse_fills(const std::vector<std::string>& texts);

/// Rising, and then `settle` if it is among them.
[[nodiscard]] std::vector<std::int64_t> parse_step_list(const std::vector<std::string>& texts);

[[nodiscard]] std::vector<Extent> parse_sizes(const std::vector<std::string>& texts);
[[nodiscard]] std::vector<Stage> parse_stages(const std::vector<std::string>& texts, Lattice lattice = {});

/// Those of the texts, and then those of the set, which is empty or what `parse_rule_set` gives.
[[nodiscard]] std::vector<Rule> parse_rules(const std::vector<std::string>& texts, const std::string& set,
                                            Lattice lattice = {});
[[nodiscard]] std::string parse_rule_set(std::string_view text);

// These find mistakes of spelling, in a time that does not grow with the points of a range.
void check_fill_list(const std::vector<std::string>& texts);
void check_step_list(const std::vector<std::string>& texts);
void check_size_list(const std::vector<std::string>& texts);

/// The rules in the lists that are not ranges.
[[nodiscard]] std::vector<std::string> single_rules(const std::vector<std::string>& texts);

/// These two throw InputError for what is wrong on any lattice.
void check_rule_list(const std::vector<std::string>& texts);
void check_stage_list(const std::vector<std::string>& texts);

/// A rule's births and survivals as files have them: a bit for each count; or with a radius above 1, the least count
/// plus 65536 times the most.
[[nodiscard]] std::array<std::uint32_t, 2> packed_counts(Rule rule);

}  // namespace doline
