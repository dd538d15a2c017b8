#include "cave/regions/labels.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {

void Labels::keep(const RowRuns& row) {
  if (row_starts_.size() % 64 == 0) stop_if_interrupted();
  edges_.insert(edges_.end(), row.edges.begin(), row.edges.begin() + 2 * std::int64_t{row.runs});
  components_.insert(components_.end(), row.labels.begin(), row.labels.begin() + row.runs);
  row_starts_.push_back(static_cast<std::uint32_t>(components_.size()));
}

void Labels::plant_flat(const BitGrid& grid, const RunFinder& finder, RunForest& forest) {
  RowRuns top;
  RowRuns above;
  RowRuns here;
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    finder.plant(grid.row(y), above, here, forest, y % 2 != 0);
    keep(here);
    if (y == 0) top = here;
    std::swap(above, here);
  }
  if (finder.wraps()) finder.link(above, top, forest.parents.data());
}

/// A row takes its labels from the slice behind, whose parts are mostly joined by then, and is linked to the other rows
/// that it touches.
void Labels::plant_slices(const BitGrid& grid, const RunFinder& finder, bool diagonal, RunForest& forest) {
  using Slice = std::vector<RowRuns>;
  const auto height = static_cast<std::size_t>(grid.size().height);
  const auto link_diagonals = [&](const Slice& behind, RowRuns& row, std::size_t y) {
    if (!diagonal) return;
    if (y > 0 || finder.wraps()) finder.link(behind[(y > 0 ? y : height) - 1], row, forest.parents.data());
    if (y + 1 < height || finder.wraps()) finder.link(behind[y + 1 < height ? y + 1 : 0], row, forest.parents.data());
  };
  Slice first;
  Slice behind(height);
  Slice here(height);
  for (std::int64_t z = 0, row = 0; z < grid.size().depth; ++z) {
    for (std::size_t y = 0; y < height; ++y) {
      finder.plant(grid.row(row++), behind[y], here[y], forest);
      if (y > 0) finder.link(here[y - 1], here[y], forest.parents.data());
      link_diagonals(behind, here[y], y);
      keep(here[y]);
    }
    if (finder.wraps()) finder.link(here.back(), here.front(), forest.parents.data());
    if (finder.wraps() && z == 0) first = here;
    behind.swap(here);
  }
  for (std::size_t y = 0; y < first.size(); ++y) {
    finder.link(behind[y], first[y], forest.parents.data());
    link_diagonals(behind, first[y], y);
  }
}

Labels::Labels(const BitGrid& grid, Labelling labelling, Isa isa) {
  if (grid.size().cells() > max_labelled_cells) refuse("a grid of over 2^31 cells cannot be labelled whole");
  const RunFinder finder(grid.width(), labelling, isa);
  RunForest forest;
  grid.size().is_3d() ? plant_slices(grid, finder, labelling.diagonal, forest) : plant_flat(grid, finder, forest);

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
