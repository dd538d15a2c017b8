#include "cave/regions/runs.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/geometry.hpp"

namespace doline {

bool RunFinder::at_side(const RowRuns& row, bool right) const {
  return row.runs > 0 && (right ? row.edges[2 * row.runs - 1] == width_ : row.edges[0] == 0);
}

void RunFinder::read(const std::uint64_t* cells, std::uint32_t first, RowRuns& row) const {
  row.words.resize(static_cast<std::size_t>(width_ / 64 + 2));
  const std::int64_t edges =
      kernels_->find_edges(cells, width_, labelling_.wall ? 0 : ~std::uint64_t{0}, row.words.data());
  row.edges.resize(std::max(row.edges.size(), static_cast<std::size_t>(edges + edge_slack)));
  kernels_->list_edges(row.words.data(), width_ / 64 + 1, row.edges.data());
  row.runs = static_cast<std::uint32_t>(edges / 2);
  row.first = first;
}

void RunFinder::plant(const RowRuns& above, const RowRuns& row, std::uint32_t* parents) const {
  if (above.runs == 0) {
    std::iota(parents + row.first, parents + row.first + row.runs, row.first);
  } else {
    kernels_->adopt_runs(
        {above.words.data(), row.edges.data(), row.runs, labelling_.diagonal, above.first, row.first, parents});
  }
  if (labelling_.wrap && at_side(row, false) && at_side(row, true)) unite(parents, row.first, row.first + row.runs - 1);
  link_corners(above, row, parents);
}

void RunFinder::link(const RowRuns& above, const RowRuns& below, std::uint32_t* parents) const {
  const std::uint32_t corner = labelling_.diagonal ? 1 : 0;
  for (std::uint32_t a = 0, b = 0; a < above.runs && b < below.runs;) {
    const std::uint32_t end_above = above.edges[2 * a + 1];
    const std::uint32_t end_below = below.edges[2 * b + 1];
    if (above.edges[2 * a] < end_below + corner && below.edges[2 * b] < end_above + corner)
      unite(parents, above.first + a, below.first + b);
    ++(end_above < end_below ? a : b);
  }
  link_corners(above, below, parents);
}

void RunFinder::link_corners(const RowRuns& above, const RowRuns& below, std::uint32_t* parents) const {
  if (!labelling_.wrap || !labelling_.diagonal) return;
  if (at_side(above, true) && at_side(below, false)) unite(parents, above.first + above.runs - 1, below.first);
  if (at_side(above, false) && at_side(below, true)) unite(parents, above.first, below.first + below.runs - 1);
}

}  // namespace doline
