// Names that installed headers need in order to declare their settings. Only `Seed` is for users.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace doline {

/// The same seed and settings always give the same result.
using Seed = std::uint64_t;

/// A value as it is stored or reported. `std::monostate` means that there is none.
using Value = std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string,
                           std::vector<std::string>, std::vector<std::int64_t>>;

/// Named values, in order.
using Record = std::vector<std::pair<std::string, Value>>;

struct Setting;
using Settings = std::vector<Setting>;

}  // namespace doline
