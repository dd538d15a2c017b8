#include "run/sweep/shard.hpp"

#include "kernels/base/refuse.hpp"

namespace doline {

Setting shard_setting(Shard& shard) {
  const auto set = [&](std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() != 2) refuse("{} is not a shard; write I/N, as 3/16", in_quotes(text));
    const std::int64_t count = parse_integer(parts[1], 1, 100'000);
    const std::int64_t number = parse_integer(parts[0], 0, count);
    shard = {number == 0 ? count : number, count, true};
  };
  return {"shard", "I/N",
          "Do only part I of N, for doline merge; needs `seed` and `checkpoint`. 0/N is the same as N/N", set,
          [&] { return shard.wanted ? Value(to_string(shard)) : Value(); }};
}

std::string to_string(const Shard& shard) { return fmt::format("{}/{}", shard.number, shard.count); }

}  // namespace doline
