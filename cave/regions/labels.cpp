#include "cave/regions/labels.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {

Labels::Labels(const BitGrid& grid, Labelling labelling, Isa isa) {
  if (grid.size().cells() > max_labelled_cells) refuse("a grid of over 2^31 cells cannot be labelled whole");
  const RunFinder finder(grid.width(), labelling, isa);
  std::vector<std::uint32_t>& parents = components_;
  RowRuns top;
  RowRuns above;
  RowRuns here;
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    if (y % 64 == 63) stop_if_interrupted();
    finder.read(grid.row(y), row_starts_.back(), here);
    edges_.insert(edges_.end(), here.edges.begin(), here.edges.begin() + 2 * std::int64_t{here.runs});
    row_starts_.push_back(here.first + here.runs);
    parents.resize(row_starts_.back());
    finder.plant(above, here, parents.data());
    if (y == 0) top = here;
    std::swap(above, here);
  }
  if (labelling.wrap) finder.link(above, top, parents.data());

  // A run's parent comes before it, and so has its component's number already.
  for (std::size_t run = 0; run < parents.size(); ++run) {
    if (run % 65536 == 65535) stop_if_interrupted();
    const bool root = parents[run] == run;
    components_[run] = root ? static_cast<std::uint32_t>(sizes_.size()) : components_[parents[run]];
    if (root) sizes_.push_back(0);
    sizes_[components_[run]] += edges_[2 * run + 1] - edges_[2 * run];
  }
}

std::uint32_t Labels::largest() const {
  return static_cast<std::uint32_t>(std::ranges::max_element(sizes_) - sizes_.begin());
}

}  // namespace doline
