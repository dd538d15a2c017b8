#include "cave/runs.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/geometry.hpp"

namespace doline {

bool RunFinder::at_side(const RowRuns& row, bool right) const {
  const auto x = static_cast<std::size_t>(right ? width_ - 1 : 0);
  return ((row.bits[x / 64] >> (x % 64)) & 1) != 0;
}

void RunFinder::read(const std::uint64_t* cells, std::uint32_t first, RowRuns& row,
                     std::vector<std::uint32_t>& edges) const {
  row.bits.resize(static_cast<std::size_t>(width_ / 64 + 1));
  const std::uint64_t flip = labelling_.wall ? 0 : ~std::uint64_t{0};
  std::transform(cells, cells + divide_up(width_, 64), row.bits.begin(),
                 [&](std::uint64_t word) { return word ^ flip; });
  row.bits.back() &= (std::uint64_t{1} << (width_ % 64)) - 1;
  edges.resize(static_cast<std::size_t>(width_ + 1 + edge_slack));
  row.runs = static_cast<std::uint32_t>(kernels_->find_edges(row.bits.data(), std::ssize(row.bits), edges.data()) / 2);
  row.first = first;
}

void RunFinder::plant(const RowRuns& row, std::uint32_t* parents) const {
  std::iota(parents + row.first, parents + row.first + row.runs, row.first);
  if (labelling_.wrap && at_side(row, false) && at_side(row, true)) unite(parents, row.first, row.first + row.runs - 1);
}

void RunFinder::link(const RowRuns& above, const RowRuns& below, std::uint32_t* parents) const {
  kernels_->link_rows({above.bits.data(), below.bits.data(), divide_up(width_, 64), labelling_.diagonal, above.first,
                       below.first, parents});
  if (!labelling_.wrap || !labelling_.diagonal) return;
  if (at_side(above, true) && at_side(below, false)) unite(parents, above.first + above.runs - 1, below.first);
  if (at_side(above, false) && at_side(below, true)) unite(parents, above.first, below.first + below.runs - 1);
}

}  // namespace doline
