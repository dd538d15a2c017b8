#include "cave/regions/regions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "kernels/base/refuse.hpp"
#include "kernels/context.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {

Strip::Strip(Extent size, Labelling labelling, Wanted wanted, Isa isa)
    : size_(size), labelling_(labelling), wanted_(wanted), isa_(isa), open_(RegionSpace(size)), closed_(open_.space()) {
  require_labelled_width(size.width);
}

Strip Strip::block(const Band& band, std::int64_t first_row, std::int64_t rows, SegmentLabels& labels) const {
  labels.label(band.grid, first_row, rows);
  const auto rim_at = [&](std::int64_t y) {
    Rim rim{band.grid.cropped({{0, first_row + y}, {size_.width, 1}}), {}};
    for (const std::uint32_t piece : labels.in_row(y)) rim.runs.push_back({piece});
    return rim;
  };
  Strip strip(size_, labelling_, wanted_, isa_);
  strip.top_ = rim_at(0);
  strip.last_ = rim_at(rows - 1);
  strip.open_ = RegionForest(open_.space(), labels.regions(wanted_ == Wanted::sums));
  labels.for_each_contact_around(
      [&](std::uint32_t last, std::uint32_t first) { strip.open_.join({last}, PieceLink{first}.of_image({.x = 1})); });
  strip.close_inner_regions();
  for (Region& piece : strip.open_.pieces()) open_.space().move(piece, {0, band.top + first_row});
  return strip;
}

/// The others are numbered afresh.
void Strip::close_inner_regions() {
  std::vector<Region>& pieces = open_.pieces();
  std::vector<std::uint32_t> numbers(pieces.size(), UINT32_MAX);
  RegionForest kept(open_.space());
  for (Rim* rim : {&top_, &last_}) {
    for (PieceLink& run : rim->runs) {
      run = open_.root_of(run);
      if (numbers[run.piece] == UINT32_MAX) numbers[run.piece] = kept.add(std::exchange(pieces[run.piece], {}));
      run.piece = numbers[run.piece];
    }
  }
  for (const Region& region : pieces) {
    if (region.size == 0) continue;
    closed_.add(region);
    enclosed_ += region.sides == 0 ? 1 : 0;
  }
  open_ = std::move(kept);
}

/// Joins the open pieces that touch where one row lies on the other, or on its image.
void Strip::join(const Rim& upper, const Rim& lower, Turns to_lower) {
  BitGrid rows({size_.width, 2});
  rows.paste(upper.cells, {{}, {size_.width, 1}}, {0, 0});
  rows.paste(lower.cells, {{}, {size_.width, 1}}, {0, 1});
  SegmentLabels seam(labelling_, isa_);
  seam.label(rows, 0, 2);

  std::vector<PieceLink> met(seam.count(), {UINT32_MAX});
  for (const int y : {0, 1}) {
    for (auto run = (y == 0 ? upper : lower).runs.begin(); const std::uint32_t component : seam.in_row(y)) {
      const PieceLink link = (run++)->of_image(y == 0 ? Turns() : to_lower);
      PieceLink& first = met[component];
      if (first.piece == UINT32_MAX) first = link;
      if (first.piece != link.piece || first.turns != link.turns) open_.join(first, link);
    }
  }
  seam.for_each_contact_around(
      [&](std::uint32_t last, std::uint32_t first) { open_.join(met[last], met[first].of_image({.x = 1})); });
}

void Strip::append(Strip below) {
  if (top_.cells.empty()) {
    *this = std::move(below);
    return;
  }
  for (Rim* rim : {&below.top_, &below.last_}) {
    for (PieceLink& run : rim->runs) run.piece += static_cast<std::uint32_t>(open_.pieces().size());
  }
  for (const Region& piece : below.open_.pieces()) open_.add(piece);
  closed_ += below.closed_;
  enclosed_ += below.enclosed_;
  join(std::exchange(last_, std::move(below.last_)), below.top_, {});
  close_inner_regions();
}

void Strip::add_band(const Band& band) {
  // A block fits the L2 cache, unless so few rows would be mostly seam.
  const std::int64_t block_rows =
      std::max((1 << 20) / (size_.width + 64), std::clamp<std::int64_t>((1 << 24) / size_.width, 1, 256));
  const std::int64_t shares = std::clamp<std::int64_t>(band.rows / block_rows, 1, thread_count());
  std::vector<Strip> strips(static_cast<std::size_t>(shares), Strip(size_, labelling_, wanted_, isa_));
  parallel_each(shares, [&](std::int64_t share) {
    const std::int64_t end = band.rows * (share + 1) / shares;
    SegmentLabels labels(labelling_, isa_);
    for (std::int64_t y = band.rows * share / shares; y < end; y += block_rows)
      strips[static_cast<std::size_t>(share)].append(block(band, y, std::min(block_rows, end - y), labels));
  });
  for (Strip& strip : strips) append(std::move(strip));
}

RegionSums Strip::finish() {
  if (labelling_.wrap) join(last_, top_, {.y = 1});
  // What is left touches the first row or the last.
  const std::int64_t inner = enclosed_;
  top_ = last_ = {};
  close_inner_regions();
  enclosed_ = inner;
  return closed_;
}

void require_labelled_width(std::int64_t width) {
  if (width > max_labelled_width) refuse("a cave wider than 2^28 cells cannot be measured");
}

}  // namespace doline
