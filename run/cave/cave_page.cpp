#include "run/cave/cave_page.hpp"

#include <algorithm>

#include "cave/make/cave_maker.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/step/backend.hpp"
#include "io/base/page.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/exec/parallel.hpp"
#include "run/cave/cave_albums.hpp"
#include "run/cave/cave_command.hpp"

namespace doline {
namespace {

/// At most that many steps from 0 to `total`: the first ones all, and later ones, which change less, ever wider apart.
std::vector<std::int64_t> stops_up_to(std::int64_t total, std::int64_t most) {
  for (std::int64_t growth = 0;; ++growth) {
    std::vector<std::int64_t> stops;
    for (std::int64_t step = 0; step < total; step += std::max<std::int64_t>(1, step * growth / 64))
      stops.push_back(step);
    stops.push_back(total);
    if (std::ssize(stops) <= most) return stops;
  }
}

/// A larger cave in three dimensions has no slider for the fill.
constexpr std::int64_t most_page_cells = 1 << 18;

struct PageFrame {
  BitGrid picture;
  Record figures{};
  std::string problem{};  ///< Why there is no such cave.
};

class CavePage {
 public:
  CavePage(const CavePlan& plan, const CaveStart& source, const CaveFacts& own, const Context& context)
      : plan_(plan),
        source_(source),
        own_(own),
        context_(context),
        size_(source.state.endless ? source.state.grid.size() : plan.recipe.size) {
    require_page_size(named(key::output), size_);
    plan_.recipe.seed = own.recipe.seed;
    if (auto* noise = std::get_if<NoiseSource>(&plan_.source)) noise->require_floor = 0;
    for (int percent = 0; percent <= 100 && has_fill() && size_.cells() <= most_page_cells; ++percent)
      fills_.push_back(percent / 100.0);
    fills_.push_back(plan.recipe.fill);
  }

  /// With as many steps as keep it small, and as a browser can hold unpacked.
  [[nodiscard]] std::string text() const {
    constexpr std::int64_t fewest = 9;
    const std::int64_t budget = std::max<std::int64_t>(2'000'000, 100 * size_.cells());
    const std::int64_t held = (std::int64_t{1} << 28) / (size_.cells() * std::ssize(fills_));
    for (std::int64_t most = std::clamp<std::int64_t>(held, fewest, fills_.size() == 1 ? 1001 : 33);;) {
      const std::vector<std::int64_t> stops = stops_up_to(own_.steps, most);
      std::string page = text(stops);
      if (std::ssize(page) <= budget || std::ssize(stops) <= fewest) return page;
      most = std::max(fewest, std::min(std::ssize(stops) - 1, std::ssize(stops) * budget / std::ssize(page) - 1));
    }
  }

 private:
  [[nodiscard]] bool has_fill() const { return plan_.noise() != nullptr && !plan_.noise()->varies(); }

  /// The last stop has the plan's own steps, so that each fill settles in its own time.
  [[nodiscard]] Recipe recipe_at(std::int64_t step) const {
    Recipe recipe = plan_.recipe;
    if (step == own_.steps) return recipe;
    recipe.stages = step == 0 ? std::vector<Stage>{{recipe.stages[0].rule, 0}} : stages_between(recipe, 0, step);
    return recipe;
  }

  [[nodiscard]] PageFrame frame_at(double fill, std::int64_t step) const {
    const Context silent = context_.silent();
    CavePlan plan = plan_;
    plan.recipe = recipe_at(step);
    plan.recipe.fill = fill;
    plan.shape.scatter.clear();  // A page shows neither of these.
    plan.shape.outlines = false;
    CaveState start = source_.state;
    start.recipe.stages = plan.recipe.stages;
    try {
      MadeCave made = CaveMaker(plan, source_.materials, {}, silent).next(std::move(start));
      Record figures = record_of(measure(made.grid, plan.wraps(), plan.shape.connectivity, silent.isa));
      figures.insert(figures.end(),
                     {{"walls", backend_of(silent).count(made.grid).walls}, {"cells", made.grid.size().cells()}});
      if (made.facts.position) {
        const Area area{source_.state.endless.value().position, size_};
        made.grid = reframed(made.grid, *made.facts.position, area);
        made.facts.spawn = reframed(made.facts.spawn, *made.facts.position, area);
      }
      const Record facts = record_of(made.facts);
      figures.insert(figures.end(), facts.begin(), facts.end());
      return {std::move(made.grid), figures};
    } catch (const Unsupported&) {
      throw;
    } catch (const InputError& error) {
      return {BitGrid(size_), {}, spelled(error.marked(), context_.spelling)};
    }
  }

  void write_stop(JsonWriter& json, std::int64_t step) const {
    const Recipe recipe = recipe_at(step);
    CaveFacts facts = cave_facts(plan_, recipe, step, 0);
    facts.recipe.size = own_.recipe.size;
    facts.position = own_.position;
    facts.frame = own_.frame;
    Record record = record_of(facts);
    assign(record, "fill", {});
    if (recipe.settles()) assign(record, "steps", "settle");
    if (plan_.output.invert) assign(record, "invert", true);
    for (const auto& [name, value] : record_of(plan_.output.look)) assign(record, name, value);
    json.object().value("name", to_text(lookup(record, "steps"))).value("command", cave_command_line(record)).end();
  }

  void write_head(JsonWriter& json) const {
    const std::string origin = plan_.file() != nullptr ? plan_.file()->path : fmt::format("seed {}", own_.recipe.seed);
    json.values({{"title", fmt::format("A cave of {}, from {}", to_string(size_), origin)},
                 {"width", size_.width},
                 {"height", size_.height},
                 {"slices", size_.slices()},
                 {"hex", plan_.recipe.lattice().is_hex()}});
    CaveLook look = plan_.output.look;
    if (plan_.output.invert) std::swap(look.floor, look.wall);
    json.object("colours")
        .values({{"floor", to_string(look.floor)},
                 {"wall", to_string(look.wall)},
                 {"start", to_string(look.start)},
                 {"exit", to_string(look.exit)}})
        .end();
    json.list("fills");
    for (const double fill : fills_) json.value({}, has_fill() ? Value(fill) : Value());
    json.end();
  }

  [[nodiscard]] std::string text(const std::vector<std::int64_t>& stops) const {
    std::vector<std::string> fields{"walls",     "cells", "regions",     "largest_region",    "islands",
                                    "perimeter", "spans", "mean_region", "correlation_length"};
    if (plan_.shape.spawn) fields.insert(fields.end(), {"start", "exit", "exit_distance"});
    Page page("cave");
    JsonWriter& json = page.data();
    write_head(json);
    json.list("stops");
    for (const std::int64_t step : stops) write_stop(json, step);
    json.end().value("fields", fields).list("frames");
    for (std::int64_t done = 0; const double fill : fills_) {
      context_.poll({done++, std::ssize(fills_), "fill"});
      std::vector<PageFrame> frames(stops.size());
      parallel_each(std::ssize(stops), [&](std::int64_t i) {
        frames[static_cast<std::size_t>(i)] = frame_at(fill, stops[static_cast<std::size_t>(i)]);
      });
      json.list();
      for (BitGrid before(size_); PageFrame & frame : frames) {
        page.pack(changes(std::exchange(before, frame.picture), frame.picture));
        write_frame(json, frame, fields);
      }
      json.end();
    }
    json.end();
    return page.text();
  }

  static BitGrid changes(BitGrid before, const BitGrid& after) {
    for (std::int64_t y = 0; y < before.height(); ++y) {
      for (std::int64_t word = 0; word < before.row_words(); ++word) before.row(y)[word] ^= after.row(y)[word];
    }
    return before;
  }

  static void write_frame(JsonWriter& json, const PageFrame& frame, const std::vector<std::string>& fields) {
    if (!frame.problem.empty()) {
      json.value({}, frame.problem);
      return;
    }
    json.list();
    for (const std::string& field : fields) json.value({}, lookup(frame.figures, field));
    json.end();
  }

  CavePlan plan_;
  const CaveStart& source_;
  const CaveFacts& own_;
  const Context& context_;
  Extent size_;
  std::vector<double> fills_;  ///< The slider's, and last the plan's own.
};

}  // namespace

void require_page_size(std::string_view output, Extent size) {
  if (size.is_3d() && size.cells() > 1 << 24)
    refuse("{}: a page shows at most 256x256x256 cells, not {}; tune a smaller cave", output, to_string(size));
  if ((!size.is_3d() && size.cells() > most_page_cells) || std::max(size.width, size.height) > 4096) {
    refuse("{}: a page shows at most 512x512 cells, or as many with sides up to 4096, not {}; tune a smaller cave",
           output, to_string(size));
  }
}

std::string cave_page(const CavePlan& plan, const CaveStart& source, const CaveFacts& own, const Context& context) {
  return CavePage(plan, source, own, context).text();
}

}  // namespace doline
