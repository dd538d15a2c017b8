#include "run/sweep/sweep_page.hpp"

#include <algorithm>

#include "cave/cave.hpp"
#include "cave/settings/recipe_settings.hpp"
#include "cave/step/tiles.hpp"
#include "io/base/page.hpp"
#include "io/grid/cave_look.hpp"
#include "kernels/base/refuse.hpp"
#include "settings/command_line.hpp"

namespace doline {
namespace {

/// The part of a cave that is shown, and a size of cave that has the same cells there.
struct Excerpt {
  Area area;
  Extent enough;
};

/// A large cave shows a part that its edges cannot reach, so the rest need not be made.
Excerpt excerpt_of(const Recipe& recipe, std::int64_t side) {
  const std::int64_t reach = recipe.settles() ? max_side : reach_of(stages_between(recipe, 0, recipe.total_steps()));
  const auto margin = [&](std::int64_t whole) { return whole > side + 2 * reach ? reach : 0; };
  const auto enough = [&](std::int64_t whole) { return std::min(whole, side + 2 * reach); };
  const auto [width, height, depth] = recipe.size;
  return {{{margin(width), margin(height)}, {std::min(width, side), std::min(height, side)}},
          {enough(width), enough(height)}};
}

class PageSweepWriter : public SweepWriter {
 public:
  PageSweepWriter(const Path& path, const SweepPlan& plan, const Context& context)
      : plan_(plan), context_(context), file_(path) {
    const std::int64_t fills = std::ssize(plan.fills);
    const std::int64_t count = std::min(fills, std::max<std::int64_t>(101, 4096 / plan.curves()));
    for (std::int64_t i = 0; i < count; ++i) pictured_.push_back(count == 1 ? 0 : i * (fills - 1) / (count - 1));
    const std::int64_t pictures = count * plan.curves();
    side_ = pictures <= 1024 ? 256 : pictures <= 8192 ? 128 : 64;
    write_sweep_head(page_.data(), plan);
    // JavaScript's numbers cannot hold every seed.
    page_.data().values({{"seed_text", std::to_string(plan.options.seed)},
                         {"pictured", pictured_},
                         {"observed", plan.options.observed},
                         {"colours", std::vector{to_string(floor_colour), to_string(wall_colour)}}});
    if (!plan.options.threshold) page_.data().list("rules");
  }

  void add_thresholds(const std::vector<PercolationThreshold>& thresholds) override {
    write_thresholds(page_.data(), thresholds);
    page_.data().list("rules");
  }

  void add_curve(const Curve& curve) override { write_curve(page_.data(), plan_, curve); }

  void publish() override {
    page_.data().end().list("pictures");
    for (std::int64_t curve = 0; curve < plan_.curves(); ++curve) add_caves(curve);
    page_.data().end();
    file_.write(page_.text());
    file_.publish();
  }

 private:
  /// The first sample, at each fill that is pictured.
  void add_caves(std::int64_t curve) {
    Recipe recipe = plan_.recipe_of(curve * plan_.caves_per_curve());
    const CurveKey key = plan_.key_of(curve);
    const auto [area, enough] = excerpt_of(recipe, side_);
    Record flags = record_of(recipe);
    assign(flags, "fill", {});
    page_.data()
        .object()
        .values({{"name", key.stages.empty() ? short_name(key.stage.rule) : recipe_name(key.stage.rule, key.stages)},
                 {"width", area.size.width},
                 {"height", area.size.height},
                 {"corner", to_string(area.corner)},
                 {"offset", page_.pack("")},
                 {"command", "doline cave" + flags_for(settings_of(recipe), flags)}})
        .end();
    recipe.size = enough;
    for (const std::int64_t fill : pictured_) {
      recipe.fill = plan_.fills[static_cast<std::size_t>(fill)];
      page_.pack(make_cave(recipe, context_.only_cancelling()).cropped(area));
    }
  }

  const SweepPlan& plan_;
  const Context& context_;
  OutputFile file_;
  Page page_{"sweep"};
  std::vector<std::int64_t> pictured_;  ///< The numbers of fills.
  std::int64_t side_;
};

}  // namespace

std::unique_ptr<SweepWriter> open_sweep_page(const Path& path, const SweepPlan& plan, const Context& context) {
  if (plan.lattice().is_hex() || plan.lattice().is_3d())
    refuse("{}: a sweep's page shows only flat caves of squares; use .png, or .h5 with doline plot", path.string());
  if (plan.curves() > 256 || plan.curves() * std::ssize(plan.fills) > 100'000) {
    refuse("{}: a page shows at most 256 curves and 100000 points, not {} of {}; use .csv or .h5", path.string(),
           counted(plan.curves(), "curve"), counted(std::ssize(plan.fills), "fill"));
  }
  return std::make_unique<PageSweepWriter>(path, plan, context);
}

}  // namespace doline
