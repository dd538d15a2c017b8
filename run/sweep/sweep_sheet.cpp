#include "run/sweep/sweep_sheet.hpp"

#include "cave/cave.hpp"
#include "cave/settings/recipe_settings.hpp"
#include "cave/step/tiles.hpp"
#include "io/grid/contact_sheet.hpp"
#include "io/grid/hex_picture.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// The first sample of the first size, at the most steps: a row for each rule, and a column for each of an even spread
/// of fills.
class SheetSweepWriter : public SweepWriter {
 public:
  SheetSweepWriter(const Path& path, const SweepPlan& plan, const Context& context)
      : plan_(plan),
        context_(context),
        columns_(plan.fills.size() <= 16 ? std::ssize(plan.fills) : 11),
        sheet_(path, layout(path)) {}

  void publish() override {
    for (std::int64_t i = 0; i < std::ssize(plan_.rules) * columns_; ++i) {
      Recipe recipe = recipe_at(i);
      Record facts = record_of(recipe);
      std::erase_if(facts, [](const auto& fact) { return fact.first == "size"; });
      facts.insert(facts.begin(), {{"width", recipe.size.width}, {"height", recipe.size.height}});
      if (recipe.size.is_3d()) assign(facts, "depth", recipe.size.depth);
      // A large cave shows its corner. The rest is made only as far as it bears on that, unless the corner meets the
      // far side.
      const std::int64_t enough = shown_side + reach_of(stages_between(recipe, 0, recipe.total_steps()));
      if (recipe.edge != Edge::wrap && !recipe.settles())
        recipe.size = {std::min(recipe.size.width, enough), std::min(recipe.size.height, enough), recipe.size.depth};
      const BitGrid cave =
          make_cave(recipe, context_.only_cancelling()).cropped({{0, 0, recipe.size.depth / 2}, shown()});
      sheet_.add({plan_.lattice().is_hex() ? HexPicture(shown(), 1).walls_of(cave) : cave, {caption_at(i)}, facts});
    }
    sheet_.publish();
  }

 private:
  static constexpr std::int64_t shown_side = 256;

  /// In three dimensions it is of the middle slice.
  [[nodiscard]] Extent shown() const {
    const std::int64_t side = plan_.lattice().is_hex() ? shown_side / 8 : shown_side;
    return {std::min(plan_.sizes[0].width, side), std::min(plan_.sizes[0].height, side)};
  }

  [[nodiscard]] Recipe recipe_at(std::int64_t i) const {
    const std::int64_t fill = columns_ == 1 ? 0 : i % columns_ * (std::ssize(plan_.fills) - 1) / (columns_ - 1);
    return plan_.recipe_of(((i / columns_ + 1) * std::ssize(plan_.steps) - 1) * plan_.caves_per_curve() +
                           fill * plan_.samples);
  }

  [[nodiscard]] std::string caption_at(std::int64_t i) const {
    const Recipe recipe = recipe_at(i);
    if (!recipe.is_plain()) return fmt::format("{}", recipe.fill);
    return fmt::format("{}  {}", short_name(recipe.stages[0].rule), recipe.fill);
  }

  [[nodiscard]] SheetLayout layout(const Path& path) const {
    if (plan_.rules.size() > 256)
      refuse("{}: a contact sheet shows at most 256 rules, not {}; use .csv or .h5", path.string(), plan_.rules.size());
    SheetLayout result{plan_.lattice().is_hex() ? HexPicture(shown(), 1).size() : shown(),
                       std::ssize(plan_.rules) * columns_, columns_};
    for (std::int64_t i = 0; i < result.count; ++i)
      result.caption_length = std::max(result.caption_length, caption_at(i).size());
    return result;
  }

  const SweepPlan& plan_;
  const Context& context_;
  std::int64_t columns_;
  ContactSheet sheet_;
};

}  // namespace

std::unique_ptr<SweepWriter> open_sweep_sheet(const Path& path, const SweepPlan& plan, const Context& context) {
  return std::make_unique<SheetSweepWriter>(path, plan, context);
}

}  // namespace doline
