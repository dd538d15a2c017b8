#include "cave/make/wall_share.hpp"

#include <cmath>

#include "cave/step/backend.hpp"
#include "cave/step/monotone.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// Fills are tried as whole numbers of these parts, which are finer than the noise.
constexpr std::int64_t fill_parts = 10'000'000'000;
constexpr std::int64_t millionth = fill_parts / 1'000'000;

std::int64_t walls_at(Recipe recipe, double fill, const Context& context) {
  context.stop_if_cancelled();
  recipe.fill = fill;
  return backend_of(context).count(recipe, context).walls;
}

/// A fill, and how many walls too many it gives.
struct Shot {
  std::int64_t parts;
  double excess;

  [[nodiscard]] double fill() const { return static_cast<double>(parts) / fill_parts; }
};

/// Two shots, of which only `high` has reached the wanted walls.
struct Bracket {
  Shot low;
  Shot high;

  [[nodiscard]] Shot closer() const { return std::abs(low.excess) < std::abs(high.excess) ? low : high; }
};

struct FillSearch {
  const Recipe& recipe;
  double wanted;
  const Context& context;

  [[nodiscard]] Shot at(std::int64_t parts) const {
    return {parts, static_cast<double>(walls_at(recipe, Shot{parts, 0}.fill(), context)) - wanted};
  }

  /// Down to two neighbouring multiples of `unit`.
  [[nodiscard]] Bracket narrowed(Bracket bracket, std::int64_t unit) const {
    while (bracket.high.parts - bracket.low.parts > unit) {
      const Shot middle = at((bracket.low.parts / unit + bracket.high.parts / unit) / 2 * unit);
      if (middle.excess * bracket.low.excess <= 0) {
        bracket.high = middle;
      } else {
        bracket.low = middle;
      }
    }
    return bracket;
  }

  /// Six decimals, unless more come closer.
  [[nodiscard]] double monotone() const {
    const Shot empty = at(0);
    if (empty.excess == 0) return 0;
    if (empty.excess > 0) refuse_share();
    const Shot full = at(fill_parts);
    if (full.excess < 0) refuse_share();
    const Bracket coarse = narrowed({empty, full}, millionth);
    if (std::abs(coarse.closer().excess) <= 0.5) return coarse.closer().fill();
    const Shot fine = narrowed(coarse, 1).closer();
    return (std::abs(fine.excess) < std::abs(coarse.closer().excess) ? fine : coarse.closer()).fill();
  }

  /// Caves lie on the last rise. Before it, walls come of a sparse limit or of births among few neighbours, and those
  /// make patterns that owe little to the noise.
  [[nodiscard]] double any() const {
    constexpr std::int64_t stride = fill_parts / 40;
    std::optional<Bracket> falling;
    Shot high = at(fill_parts);
    while (high.parts > 0) {
      const Shot low = at(high.parts - stride);
      if (low.excess < 0 && high.excess >= 0) return narrowed({low, high}, millionth).closer().fill();
      if (low.excess > 0 && high.excess <= 0) falling = {low, high};
      high = low;
    }
    if (high.excess == 0) return 0;
    if (!falling) refuse_share();
    return narrowed(*falling, millionth).closer().fill();
  }

  [[noreturn]] void refuse_share() const {
    refuse(
        "`wall_share`: no fill gives {:g} with this rule and these steps; doline sweep shows which wall densities are "
        "possible",
        wanted / static_cast<double>(recipe.size.cells()));
  }
};

}  // namespace

double fill_for_wall_share(Recipe recipe, double share, const Context& context) {
  const bool monotone = is_monotone(recipe.stages);
  const bool sampled = recipe.window || recipe.size.cells() > std::int64_t{1} << (monotone ? 32 : 22);
  if (sampled) {
    recipe.size = recipe.size.is_3d() ? Extent{160, 160, 160} : Extent{2048, 2048};
    recipe.edge = Edge::wrap;
    recipe.window.reset();
  }
  const FillSearch search{recipe, share * static_cast<double>(recipe.size.cells()), context};
  return monotone && !sampled ? search.monotone() : search.any();
}

}  // namespace doline
