// SplitMix64's two parts. Always inlined, so that kernels may use them without leaking wide instructions.
#pragma once

#include <cstdint>

namespace doline {

inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

/// A bijection in which every input bit affects every output bit.
[[nodiscard, gnu::always_inline]] constexpr std::uint64_t mix(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/// Output number `index`, from 0, of the SplitMix64 generator that starts at `key`.
[[nodiscard, gnu::always_inline]] constexpr std::uint64_t draw(std::uint64_t key, std::uint64_t index) {
  return mix(key + (index + 1) * golden_gamma);
}

}  // namespace doline
