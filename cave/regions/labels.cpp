#include "cave/regions/labels.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {

Labels::Labels(const BitGrid& grid, Labelling labelling, Isa isa) {
  if (grid.size().cells() > max_labelled_cells) refuse("a grid of over 2^31 cells cannot be labelled whole");
  const RunFinder finder(grid.width(), labelling, isa);
  RunForest forest;
  RowRuns top;
  RowRuns above;
  RowRuns here;
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    if (y % 64 == 63) stop_if_interrupted();
    finder.plant(grid.row(y), above, here, forest);
    edges_.insert(edges_.end(), here.edges.begin(), here.edges.begin() + 2 * std::int64_t{here.runs});
    components_.insert(components_.end(), here.labels.begin(), here.labels.begin() + here.runs);
    row_starts_.push_back(static_cast<std::uint32_t>(components_.size()));
    if (y == 0) top = here;
    std::swap(above, here);
  }
  if (labelling.wrap) finder.link(above, top, forest.parents.data());

  // A node's parent comes before it, and so has its component's number already.
  std::vector<std::uint32_t>& numbers = forest.parents;
  for (std::uint32_t node = 0; node < forest.nodes; ++node) {
    if (node % 65536 == 65535) stop_if_interrupted();
    const bool root = numbers[node] == node;
    numbers[node] = root ? static_cast<std::uint32_t>(sizes_.size()) : numbers[numbers[node]];
    if (root) sizes_.push_back(0);
    sizes_[numbers[node]] += forest.sizes[node];
  }
  for (std::uint32_t& label : components_) label = numbers[label];
}

std::uint32_t Labels::largest() const {
  return static_cast<std::uint32_t>(std::ranges::max_element(sizes_) - sizes_.begin());
}

}  // namespace doline
