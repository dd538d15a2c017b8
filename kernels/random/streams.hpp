// All randomness, keyed by (seed, purpose, position). No result depends on the order in which work is done.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/random/mix.hpp"
#include "kernels/values.hpp"

namespace doline {

/// Every use of randomness, with the meaning of its position. The numbers are part of every result: never change one.
enum class Purpose : std::uint64_t {
  fill = 1,            ///< column, row and slice of a 64x64 block of noise
  match = 2,           ///< pair
  candidate = 3,       ///< number of a random program, for its making and its filtering
  filter_board = 4,    ///< trial
  round = 5,           ///< generation, island, round
  fixed_opponent = 6,  ///< generation, island: the opponents and openings that all its programs face
  lot = 7,             ///< generation, island
  breeding = 8,        ///< generation, island, child
  gauge = 9,           ///< generation
  playoff = 10,        ///< generation, stage: 0 and 1 for the two rounds, and the heats from 2 on
  arena = 11,          ///< attempt; the seed is a pair's key
  play = 12,           ///< turn
  sample = 13,         ///< width, height and number of a sweep's sample; its depth
  drift = 14,          ///< frame
  door = 15,           ///< column and row of a chunk; 1 for its left side and 0 for its top
  screen = 16,         ///< generation, island: the games whose positions children are tried on
  training_game = 17,  ///< generation, island, member
  trend = 18,          ///< generation: its champion's games against earlier ones
  race = 19,           ///< generation, island, stage of a common tournament
  growth = 20,         ///< the id of a child that enlarges a population
  stamp = 21,          ///< the stamp's number
  scatter = 22,        ///< the top left of the cave in its endless world
};

using Position = std::array<std::int64_t, 4>;

/// 256 random bits: Philox4x64-10 with the key (seed, purpose) and the position as its counter.
[[nodiscard]] std::array<std::uint64_t, 4> random_bits(Seed seed, Purpose purpose, const Position& position);

/// A sequence of random choices that starts at a position.
class Stream {
 public:
  Stream(Seed seed, Purpose purpose, const Position& position) : key_(random_bits(seed, purpose, position)[0]) {}

  std::uint64_t bits() { return draw(key_, count_++); }

  /// From 0 up to `count`, which is positive.
  template <class Integer>
  Integer below(Integer count) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<Integer>((Wide{bits()} * static_cast<std::uint64_t>(count)) >> 64);
  }

  /// Both ends included.
  int between(int least, int most) { return least + below(most - least + 1); }

  bool chance(double share) { return static_cast<double>(bits() >> 11) < share * 0x1p53; }

 private:
  std::uint64_t key_;
  std::uint64_t count_ = 0;
};

/// A seed from the system's entropy, below 2^53 so that any JSON reader keeps it exact.
[[nodiscard]] Seed fresh_seed();

}  // namespace doline
