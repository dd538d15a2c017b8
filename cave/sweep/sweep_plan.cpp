#include "cave/sweep/sweep_plan.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cave/regions/measurer.hpp"
#include "cave/settings/recipe_settings.hpp"
#include "cave/step/backend.hpp"
#include "cave/step/bands.hpp"
#include "cave/step/levels.hpp"
#include "cave/sweep/sweep_lists.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

constexpr double max_sweep_caves = 1e12;

/// A threshold may need millions of samples. The wall shares beside it do not, and would cost a row at every fill.
constexpr std::int64_t samples_beside_threshold = 1000;

void fill_in_defaults(SweepOptions& options, Lattice lattice) {
  if (options.stage.empty()) {
    if (options.rule.empty() && options.rules.empty()) options.rules = "classic";
    if (options.steps.empty()) options.steps = {"7"};
  } else if (!options.rule.empty() || !options.rules.empty() || !options.steps.empty()) {
    refuse("this recipe is made of stages; set its rules and steps with `stage`, not {}",
           named(!options.steps.empty() ? "steps"
                 : options.rule.empty() ? "rules"
                                        : "rule"));
  }
  if (options.fill.empty()) options.fill = {"0:1:0.01"};
  if (options.size.empty() && lattice.is_3d())
    options.size = {options.threshold ? "24x24x24,32x32x32,48x48x48" : "64x64x64"};
  options.connectivity =
      connectivity_on(lattice, options.connectivity, options.connectivity != SweepOptions().connectivity);
  if (options.size.empty()) options.size = {options.threshold ? "64,128,256" : "256"};
  options.measure = options.measure || options.min_connected > 0;
}

void read_recipes(SweepPlan& plan, Lattice lattice) {
  SweepOptions& options = plan.options;
  if (options.stage.empty()) {
    if (!options.rules.empty()) options.rules = blame(named("rules"), [&] { return parse_rule_set(options.rules); });
    plan.rules = blame(named("rule"), [&] { return parse_rules(options.rule, options.rules, lattice); });
    plan.steps = blame(named("steps"), [&] { return parse_step_list(options.steps); });
    plan.all_monotone = plan.steps == std::vector<std::int64_t>{0} ||
                        std::ranges::all_of(plan.rules, [](Rule rule) { return is_monotone({rule}); });
    return;
  }
  const Recipe recipe{.stages = blame(named("stage"), [&] { return parse_stages(options.stage, lattice); })};
  check_steps(recipe);
  std::ranges::transform(recipe.stages, options.stage.begin(), [](const Stage& stage) { return to_string(stage); });
  plan.rules = {recipe.stages[0].rule};
  plan.steps = {recipe.total_steps()};
  if (!recipe.is_plain()) plan.stages = recipe.stages;
  plan.all_monotone = is_monotone(recipe.stages);
}

RowLayout layout_of(const SweepPlan& plan) {
  const SweepOptions& options = plan.options;
  const auto most_cells = static_cast<std::uint64_t>(std::ranges::max(plan.sizes, {}, &Extent::cells).cells());
  std::size_t next = options.measure ? histogram_field + static_cast<std::size_t>(std::bit_width(most_cells)) : 1;
  RowLayout layout{.counts = next};
  if (options.activity && plan.steps.back() == settle) layout.period = next++;
  layout.first_real = next;
  if (options.measure && options.radii) layout.radii = std::exchange(next, next + 2);
  if (options.activity) layout.activity = next++;
  layout.first_observed = next;
  return layout;
}

void check_threshold(const SweepPlan& plan) {
  const SweepOptions& options = plan.options;
  if (options.samples < 2)
    refuse("`threshold` needs at least 2 `samples` to estimate its error, and hundreds to make that error small");
  if (options.edge != Edge::wrap)
    refuse("`threshold` extrapolates to an infinite cave, which has no edge; use `edge=wrap`");
  for (const Extent size : plan.sizes) {
    const std::int64_t longest = size.is_3d() ? 512 : 16384;
    if (size != plan.size_with_side(size.width) || size.width < 4 || size.width > longest)
      refuse("`threshold` needs {} sizes from 4 to {}, and {} is not one", size.is_3d() ? "cubic" : "square", longest,
             to_string(size));
    require_memory(critical_bytes(size), phrase("`threshold` at {}", to_string(size)));
  }
  if (!plan.all_monotone && (plan.fills.size() < 2 || plan.fills.size() > 1024)) {
    refuse("for a rule that is not monotone, `threshold` tests each swept fill; give from 2 to 1024 fills, not {}",
           plan.fills.size());
  }
  const double points = plan.all_monotone ? 64 : 64 + static_cast<double>(plan.fills.size());
  require_memory(32 * static_cast<double>(options.samples) + 40 * points * static_cast<double>(plan.curves()),
                 marked("this `threshold`"), "use fewer samples or rules");
}

void check_scale(const SweepPlan& plan) {
  const SweepOptions& options = plan.options;
  const double per_curve = static_cast<double>(plan.caves_per_curve() + (options.threshold ? options.samples : 0));
  const double count = per_curve * static_cast<double>(plan.curves());
  if (count > max_sweep_caves)
    refuse("this sweep has {:.2g} caves, and the limit is 1e12; use fewer rules, fills or samples", count);
  for (std::int64_t curve = std::ssize(plan.steps) - 1; curve < plan.curves(); curve += plan.curves_per_size()) {
    const Recipe longest = plan.recipe_of_curve(curve);
    if (longest.size.cells() > std::int64_t{1} << (options.measure ? 31 : 40)) {
      refuse("`size`: {} is too large; a sweep's cave has at most 2^40 cells, or 2^31 with `measure`",
             to_string(longest.size));
    }
    if (can_stream(longest) && !options.activity) {
      require_room_to_stream(longest);
    } else {
      require_room_to_step(longest);
    }
  }
}

}  // namespace

LatticeChoice lattice_choice_of(const SweepOptions& options) {
  LatticeChoice choice{options.neighborhood, options.radius,
                       blame(named("rule"), [&] { return single_rules(options.rule); })};
  for (const std::string& stage : options.stage) choice.rules.emplace_back(rule_in_stage(stage));
  if (!options.size.empty())
    choice.dimensions = blame(named("size"), [&] { return parse_sizes(options.size); })[0].is_3d() ? 3 : 2;
  return choice;
}

SweepPlan::SweepPlan(SweepOptions given) : options(std::move(given)) {
  const Lattice chosen = lattice_choice_of(options).lattice();
  fill_in_defaults(options, chosen);
  check_ranges(settings_of(options));
  read_recipes(*this, chosen);
  fills = blame(named("fill"), [&] { return parse_fills(options.fill); });
  sizes = blame(named("size"), [&] { return parse_sizes(options.size); });
  samples =
      options.threshold && !options.measure ? std::min(options.samples, samples_beside_threshold) : options.samples;
  for (std::int64_t curve = 0; curve < curves(); curve += curves_per_size()) check(recipe_of_curve(curve));
  layout = layout_of(*this);
  if (options.threshold) check_threshold(*this);
  check_scale(*this);
}

std::vector<Slice> SweepPlan::sections() const {
  std::vector<Slice> sections;
  std::int64_t first = 0;
  for (const std::int64_t count : {critical_rows() / std::ssize(sizes), caves_per_size()}) {
    for (std::size_t size = 0; size < sizes.size() && count > 0; ++size, first += count)
      sections.push_back({first, count});
  }
  return sections;
}

CurveKey SweepPlan::key_of(std::int64_t curve) const {
  const auto number = static_cast<std::size_t>(curve);
  return {size_of(curve), {rules[number / steps.size() % rules.size()], steps[number % steps.size()]}, stages};
}

Recipe SweepPlan::recipe_of_curve(std::int64_t curve) const {
  const CurveKey key = key_of(curve);
  return {.size = key.size,
          .stages = stages.empty() ? std::vector{key.stage} : stages,
          .edge = options.edge,
          .max_steps = options.max_steps,
          .max_period = options.max_period};
}

Seed SweepPlan::seed_of(Extent size, std::int64_t sample) const {
  return random_bits(options.seed, Purpose::sample,
                     {size.width, size.height, options.first_sample + sample, size.depth})[0] >>
         11;
}

Noise SweepPlan::noise_of(std::int64_t cave) const {
  return {seed_of(size_of(cave / caves_per_curve()), cave % samples),
          fills[static_cast<std::size_t>(cave / samples) % fills.size()]};
}

Recipe SweepPlan::recipe_of(std::int64_t cave) const {
  Recipe recipe = recipe_of_curve(cave / caves_per_curve());
  const Noise noise = noise_of(cave);
  recipe.fill = noise.fill;
  recipe.seed = noise.seed;
  return recipe;
}

std::vector<std::string> sample_fields(const SweepPlan& plan) {
  const RowLayout& layout = plan.layout;
  std::vector<std::string> names{"walls"};
  if (plan.options.measure)
    names.insert(names.end(), {"regions", "largest_region", "islands", "perimeter", "spans", "second_moment"});
  for (std::int64_t size = 1; names.size() < layout.counts; size *= 2)
    names.push_back(fmt::format("regions_of_{}", size));
  if (layout.period) names.emplace_back("period");
  if (layout.radii) names.insert(names.end(), {"mean_region", "correlation_length"});
  if (layout.activity) names.emplace_back("activity");
  names.insert(names.end(), plan.options.observed.begin(), plan.options.observed.end());
  return names;
}

std::vector<std::string> critical_fields(const SweepPlan& plan) {
  std::vector<std::string> names;
  for (std::size_t fill = 0; fill < (plan.all_monotone ? 1 : plan.fills.size()); fill += 64) {
    for (const char* name : {"wraps_x", "wraps_y", "spans"})
      names.push_back(fill == 0 ? name : fmt::format("{}_{}", name, fill));
  }
  return names;
}

double critical_bytes(Extent size) { return LevelField::bytes_for(size, 4) + 6 * static_cast<double>(size.cells()); }

}  // namespace doline
