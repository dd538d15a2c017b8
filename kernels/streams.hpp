// All randomness, keyed by (seed, purpose, position). No result depends on the order in which work is done.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/mix.hpp"

namespace doline {

using Seed = std::uint64_t;

/// Every use of randomness, with the meaning of its position. The numbers are part of every result: never change one.
enum class Purpose : std::uint64_t {
  fill = 1,  ///< column and row of a 64x64 block of noise
};

using Position = std::array<std::int64_t, 4>;

/// 256 random bits: Philox4x64-10 with the key (seed, purpose) and the position as its counter.
[[nodiscard]] std::array<std::uint64_t, 4> random_bits(Seed seed, Purpose purpose, const Position& position);

/// A seed from the system's entropy, below 2^53 so that any JSON reader keeps it exact.
[[nodiscard]] Seed fresh_seed();

}  // namespace doline
