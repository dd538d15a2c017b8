#include "kernels/random/streams.hpp"

#include <bit>
#include <random>

namespace doline {

// Salmon, Moraes, Dror and Shaw's generator. Their library, Random123, is not on conda-forge, so the tests compare with
// it and the build does without.
std::array<std::uint64_t, 4> random_bits(Seed seed, Purpose purpose, const Position& position) {
  __extension__ using Wide = unsigned __int128;
  auto [a, b, c, d] = std::bit_cast<std::array<std::uint64_t, 4>>(position);
  std::array<std::uint64_t, 2> key{seed, static_cast<std::uint64_t>(purpose)};
  for (int round = 0; round < 10; ++round) {
    const Wide first = Wide{0xd2e7470ee14c6c93} * a;
    const Wide second = Wide{0xca5a826395121157} * c;
    a = static_cast<std::uint64_t>(second >> 64) ^ b ^ key[0];
    b = static_cast<std::uint64_t>(second);
    c = static_cast<std::uint64_t>(first >> 64) ^ d ^ key[1];
    d = static_cast<std::uint64_t>(first);
    key[0] += golden_gamma;
    key[1] += 0xbb67ae8584caa73b;
  }
  return {a, b, c, d};
}

Seed fresh_seed() {
  std::random_device entropy;
  const std::uint64_t high = entropy();
  return (high << 32 | entropy()) >> 11;
}

}  // namespace doline
