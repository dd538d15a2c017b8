// The names of the files that a request for caves writes.
#pragma once

#include "run/cave/cave_plan.hpp"

namespace doline {

/// The name of file `number` of `count`. The number replaces {} or a printf-style %03d; a name with neither gets it
/// before the extension, unless there is only one file.
[[nodiscard]] std::string numbered_name(const std::string& pattern, std::int64_t number, std::int64_t count);

[[nodiscard]] bool has_number_slot(const std::string& pattern, std::int64_t count);

/// The tileset of that map. The maps of one pattern share it, if they lie in one folder.
[[nodiscard]] Path tileset_of(const std::string& pattern, std::int64_t number, const CavePlan& plan);

/// Throws InputError if one output would overwrite another or a mask, stamp or fill map, or a tileset an input.
/// `patterns` have a file for each cave.
void require_apart(const std::vector<std::string>& patterns, const std::vector<std::string>& others,
                   const CavePlan& plan);

}  // namespace doline
