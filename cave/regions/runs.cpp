#include "cave/regions/runs.hpp"

#include <algorithm>

#include "kernels/geometry.hpp"

namespace doline {

bool RunFinder::at_side(const RowRuns& row, bool right) const {
  return row.runs > 0 && (right ? row.edges[2 * row.runs - 1] == width_ : row.edges[0] == 0);
}

void RunForest::make_room(std::size_t more) {
  if (nodes + more <= parents.size()) return;
  parents.resize((nodes + more) * 3 / 2 + 256);
  sizes.resize(parents.size());
}

void RunForest::flatten() {
  for (std::uint32_t node = 0; node < nodes; ++node) {
    const std::uint32_t root = parents[node] = parents[parents[node]];
    sizes[root] += sizes[node] & (std::int64_t{root == node} - 1);
  }
}

void RunFinder::plant(const std::uint64_t* cells, const RowRuns& above, RowRuns& row, RunForest& forest,
                      bool odd_row) const {
  const Overhang overhang = overhang_of(odd_row);
  row.words.resize(static_cast<std::size_t>(width_ / 64 + 2));
  const std::int64_t edges =
      kernels_->find_edges(cells, width_, labelling_.wall ? 0 : ~std::uint64_t{0}, row.words.data());
  row.edges.resize(std::max(row.edges.size(), static_cast<std::size_t>(edges + edge_slack)));
  kernels_->list_edges(row.words.data(), width_ / 64 + 1, row.edges.data());
  row.runs = static_cast<std::uint32_t>(edges / 2);
  row.labels.resize(std::max<std::size_t>(row.labels.size(), row.runs + 1));
  forest.make_room(row.runs);
  std::uint32_t* const parents = forest.parents.data();
  for (std::size_t run = 0; above.runs == 0 && run < row.runs; ++run, ++forest.nodes) {
    row.labels[run] = parents[forest.nodes] = forest.nodes;
    forest.sizes[forest.nodes] = row.edges[2 * run + 1] - row.edges[2 * run];
  }
  if (above.runs > 0) {
    forest.nodes = kernels_->adopt_runs({above.words.data(), above.labels.data(), row.edges.data(), row.labels.data(),
                                         row.runs, overhang, forest.nodes, parents, forest.sizes.data()});
  }
  if (labelling_.wrap && at_side(row, false) && at_side(row, true))
    unite(parents, row.labels[0], row.labels[row.runs - 1]);
  link_corners(above, row, overhang, parents);
}

Overhang RunFinder::overhang_of(bool odd_row) const {
  if (labelling_.hex) return odd_row ? Overhang{0, 1} : Overhang{1, 0};
  return labelling_.diagonal ? Overhang{1, 1} : Overhang{};
}

void RunFinder::link(const RowRuns& above, RowRuns& below, std::uint32_t* parents, bool odd_row) const {
  if (above.runs == 0) return;
  const Overhang overhang = overhang_of(odd_row);
  kernels_->link_runs({above.words.data(), above.labels.data(), below.edges.data(), below.labels.data(), below.runs,
                       overhang, 0, parents, nullptr});
  link_corners(above, below, overhang, parents);
}

void RunFinder::link_corners(const RowRuns& above, const RowRuns& below, Overhang overhang,
                             std::uint32_t* parents) const {
  if (!labelling_.wrap) return;
  if (overhang.left > 0 && at_side(above, true) && at_side(below, false))
    unite(parents, above.labels[above.runs - 1], below.labels[0]);
  if (overhang.right > 0 && at_side(above, false) && at_side(below, true))
    unite(parents, above.labels[0], below.labels[below.runs - 1]);
}

}  // namespace doline
