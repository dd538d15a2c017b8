#include "run/sweep/observer.hpp"

#include <algorithm>
#include <bit>

#include "cave/cave.hpp"
#include "cave/sweep/figures.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

std::vector<std::string> Observer::names(const SweepPlan& plan, const Context& context) {
  constexpr std::size_t most_figures = 256;
  first_ = observe_(make_cave(plan.recipe_of(0), context.only_cancelling()));
  if (first_->empty() || first_->size() > most_figures)
    refuse("observe must return from 1 to {} metrics, not {}", most_figures, first_->size());
  std::vector<std::string> all;
  for (const auto& figure : *first_) blame("observe", [&] { check_observed_name(all.emplace_back(figure.first)); });
  return all;
}

void Observer::add_to_row(const SweepPlan& plan, std::int64_t cave, std::vector<std::int64_t>& row,
                          const Context& context) {
  const Observation seen =
      cave == 0 && first_ ? *first_ : observe_(make_cave(plan.recipe_of(cave), context.only_cancelling()));
  const std::vector<std::string>& names = plan.options.observed;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(seen, name, &Observation::value_type::first);
    if (found == seen.end() || seen.size() != names.size()) {
      refuse(
          "observe must return {} for every cave, but it does not for cave {}; return NaN for a metric that a cave "
          "lacks",
          listed(names, "and"), cave);
    }
    row.push_back(std::bit_cast<std::int64_t>(found->second));
  }
}

}  // namespace doline
