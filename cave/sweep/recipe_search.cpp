#include "cave/sweep/recipe_search.hpp"

#include <algorithm>
#include <cmath>

#include "cave/cave.hpp"
#include "cave/sweep/batch.hpp"
#include "cave/sweep/texture.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

constexpr std::size_t recipes_reported = 20;
/// An example is close if it is at most this many times as far from the best recipe as two of its caves are from each
/// other.
constexpr double close_ratio = 2;

struct SearchRound {
  std::size_t candidates;  ///< At most this many enter it.
  int fills;               ///< A multiple of the caves in a batch.
  std::int64_t side;       ///< Of a flat cave. A cube has about as many cells.
  int samples;
  TextureDetail detail;
};

/// A search starts with the last round that has room for all its candidates, but at the latest with the third.
constexpr std::array<SearchRound, 5> search_rounds{{{SIZE_MAX, 16, 128, 1, TextureDetail::classes},
                                                    {16384, 24, 256, 1, TextureDetail::classes},
                                                    {2048, 64, 256, 2, TextureDetail::classes},
                                                    {256, 16, 256, 4, TextureDetail::patterns},
                                                    {40, 16, 256, 24, TextureDetail::patterns}}};

/// A rule and a number of steps, with the range of fills that is still in question.
struct Contender {
  std::int64_t curve;
  double low;
  double high;
  double fill = 0;
  double distance = 0;
};

/// The middle of the example, without the rim that an edge may have shaped.
BitGrid middle_of(const BitGrid& example) {
  constexpr std::int64_t widest_rim = 8;
  const Extent size = example.size();
  const std::int64_t longest = size.is_3d() ? 128 : 1024;
  const auto kept = [&](std::int64_t side) { return std::min(side - 2 * std::min(widest_rim, side / 8), longest); };
  const Extent middle{kept(size.width), kept(size.height), kept(size.depth)};
  return example.cropped(
      {{(size.width - middle.width) / 2, (size.height - middle.height) / 2, (size.depth - middle.depth) / 2}, middle});
}

class RecipeSearch {
 public:
  RecipeSearch(const BitGrid& example, const SweepPlan& plan, const Context& context)
      : example_(middle_of(example)), plan_(plan), context_(context) {}

  [[nodiscard]] std::vector<Contender> rank() const {
    std::vector<Contender> contenders;
    for (std::int64_t curve = 0; curve < plan_.curves(); ++curve)
      contenders.push_back({curve, plan_.fills.front(), plan_.fills.back()});
    std::size_t first = 0;
    while (first < 2 && contenders.size() <= search_rounds[first + 1].candidates) ++first;
    for (const SearchRound& round : std::span(search_rounds).subspan(first)) {
      contenders.resize(std::min(contenders.size(), round.candidates));
      run_round(round, contenders);
      std::ranges::stable_sort(contenders, {}, &Contender::distance);
      // A rule goes on with only its best steps, once they can be told.
      if (round.detail == TextureDetail::patterns) keep_each_rule_once(contenders);
    }
    return contenders;
  }

  /// The root mean square over some pairs of caves, of the size of the example's middle.
  [[nodiscard]] double usual_distance(Recipe recipe) const {
    constexpr int pairs = 16;
    const Extent size = example_.size();
    recipe.size = size;
    recipe.size.height += recipe.size.height % 2;  // As a torus of hexagons needs.
    recipe.edge = Edge::wrap;
    const auto texture_of_sample = [&](int sample) {
      recipe.seed = plan_.seed_of(size, sample);
      return texture_of(make_cave(recipe, context_.only_cancelling()).cropped({{}, size}), TextureDetail::patterns);
    };
    double squares = 0;
    for (int pair = 0; pair < pairs; ++pair) {
      const double distance = distance_between(texture_of_sample(pair), texture_of_sample(pairs + pair));
      squares += distance * distance;
    }
    return std::sqrt(squares / pairs);
  }

 private:
  [[nodiscard]] TextureCounter counter(TextureDetail detail) const {
    return {detail, std::min(example_.size().width, example_.size().height), context_.isa};
  }

  [[nodiscard]] Texture texture_of(const BitGrid& cave, TextureDetail detail) const {
    TextureCounter one = counter(detail);
    one.add(cave);
    return one.texture();
  }

  void keep_each_rule_once(std::vector<Contender>& contenders) const {
    std::vector<bool> seen(plan_.rules.size());
    std::vector<Contender> kept;
    for (const Contender& contender : contenders) {
      const std::size_t rule = static_cast<std::size_t>(contender.curve) / plan_.steps.size();
      if (!seen[rule]) kept.push_back(contender);
      seen[rule] = true;
    }
    contenders = std::move(kept);
  }

  void run_round(const SearchRound& round, std::vector<Contender>& contenders) const {
    const Texture wanted = texture_of(example_, round.detail);
    const std::int64_t count = std::ssize(contenders);
    const std::int64_t wave = std::max<std::int64_t>(count / 256, 8 * std::int64_t{thread_count()});
    for (std::int64_t first = 0; first < count; first += wave) {
      context_.poll({first, count, "recipe"});
      parallel_each(std::min(wave, count - first),
                    [&](std::int64_t i) { try_out(round, wanted, contenders[static_cast<std::size_t>(first + i)]); });
    }
  }

  /// The mean texture at each fill. All fills and all rules get the same noise.
  [[nodiscard]] std::vector<Texture> textures(const SearchRound& round, std::int64_t curve,
                                              std::span<const double> fills) const {
    Recipe recipe = plan_.recipe_of_curve(curve);
    recipe.size = recipe.size.is_3d() ? Extent{64, round.side / 4, round.side / 16} : Extent{round.side, round.side};
    recipe.edge = Edge::wrap;
    std::optional<CaveBatch> batch;
    if (recipe.lattice().is_classic() && recipe.is_plain() && !recipe.settles() && context_.device.is_cpu())
      batch.emplace(recipe.size, recipe.edge, context_.isa);
    std::vector<TextureCounter> counters(fills.size(), counter(round.detail));
    for (int sample = 0; sample < round.samples; ++sample) {
      recipe.seed = plan_.seed_of(recipe.size, sample);
      for (std::size_t i = 0; i < fills.size(); ++i) {
        stop_if_interrupted();
        recipe.fill = fills[i];
        if (batch && i % lanes == 0) {
          std::vector<Noise> noises;
          for (const double fill : fills.subspan(i, lanes)) noises.push_back({recipe.seed, fill});
          batch->fill(noises);
          batch->restart();
          batch->step(recipe.stages[0]);
        }
        counters[i].add(batch ? batch->cave(static_cast<int>(i % lanes)) : make_cave(recipe, context_.silent()));
      }
    }
    std::vector<Texture> means(fills.size());
    std::ranges::transform(counters, means.begin(), &TextureCounter::texture);
    return means;
  }

  /// Finds the contender's best fill, and narrows its range to the fills that come nearly as close.
  void try_out(const SearchRound& round, const Texture& wanted, Contender& contender) const {
    constexpr double nearly = 1.5;
    const double spacing = (contender.high - contender.low) / (round.fills - 1);
    std::vector<double> fills;
    fills.reserve(static_cast<std::size_t>(round.fills));
    for (int i = 0; i < round.fills; ++i) fills.push_back(std::min(contender.low + spacing * i, contender.high));
    const std::vector<Texture> points = textures(round, contender.curve, fills);

    std::vector<NearestPoint> nearest;
    for (std::size_t i = 0; i + 1 < points.size(); ++i)
      nearest.push_back(nearest_between(points[i], points[i + 1], wanted));
    const auto best = std::ranges::min_element(nearest, {}, &NearestPoint::distance);
    const auto fill_of = [&](auto line) { return fills[static_cast<std::size_t>(line - nearest.begin())]; };
    contender.fill = fill_of(best) + spacing * best->along;
    contender.distance = best->distance;

    const auto is_near = [&](const NearestPoint& point) { return point.distance <= nearly * best->distance; };
    contender.low = std::max(fill_of(std::ranges::find_if(nearest, is_near)) - spacing, plan_.fills.front());
    contender.high =
        std::min(fill_of(std::find_if(nearest.rbegin(), nearest.rend(), is_near).base()) + spacing, plan_.fills.back());
  }

  BitGrid example_;
  const SweepPlan& plan_;
  const Context& context_;
};

}  // namespace

FoundRecipes find_recipes(const BitGrid& example, const SweepPlan& plan, const Context& context) {
  const RecipeSearch search(example, plan, context);
  FoundRecipes found;
  for (const Contender& contender : search.rank()) {
    if (found.best.size() == recipes_reported) break;
    Recipe recipe = plan.recipe_of_curve(contender.curve);
    recipe.size = example.size();
    recipe.fill = std::clamp(std::round(1000 * contender.fill) / 1000, plan.fills.front(), plan.fills.back());
    recipe.seed = plan.options.seed;
    found.best.push_back({recipe, contender.distance});
  }
  found.usual_distance = search.usual_distance(found.best[0].recipe);
  found.is_close = found.best[0].distance <= close_ratio * found.usual_distance;
  return found;
}

}  // namespace doline
