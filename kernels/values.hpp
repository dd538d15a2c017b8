// The seed of all random numbers.
#pragma once

#include <cstdint>

namespace doline {

/// The same seed and settings always give the same result.
using Seed = std::uint64_t;

}  // namespace doline
