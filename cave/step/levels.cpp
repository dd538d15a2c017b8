#include "cave/step/levels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "cave/step/lattice_level_kernels.hpp"
#include "cave/step/tiles.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/grid/noise.hpp"

namespace doline {
namespace {

constexpr int level_buffers = 4;

/// A row's padding holds its right rim, and the next row's left one.
std::int64_t level_stride(std::int64_t width, int bytes) { return 64 * divide_up((width + 2) * bytes, 64); }

/// With the rims, the spare row of an odd height, and what a kernel reads beyond the last.
std::int64_t level_buffer_bytes(Extent size, int bytes) {
  return level_stride(size.width, bytes) * (size.rows() + 3) + 320;
}

}  // namespace

FillScale::FillScale(std::span<const double> fills) : buckets_(4097) {
  for (const double fill : fills) limits_.push_back(least_floor(fill));
  limits_.push_back(UINT64_MAX);
  std::uint32_t level = 0;
  for (std::uint64_t top = 0; top < buckets_.size(); ++top) {
    while (limits_[level] <= top << 20) ++level;
    buckets_[top] = level | (limits_[level] < (top + 1) << 20 ? split_bucket : 0);
  }
}

LevelField::LevelField(Extent cave, Edge edge, std::int64_t rows, const FillScale& scale, Isa isa)
    : cave_(cave),
      edge_(edge),
      scale_(scale),
      isa_(isa),
      code_(kernels_for<LevelKernels>(isa).by_width[scale.bytes() / 2]),
      bytes_(scale.bytes()),
      stride_(level_stride(cave.width, bytes_)),
      buffer_bytes_(level_buffer_bytes({cave.width, rows}, bytes_)),
      storage_({8 * level_buffers * buffer_bytes_, 1}),
      memory_(storage_.bytes(0)) {}

double LevelField::bytes_for(Extent size, int level_bytes) {
  return (level_buffers + (size.is_3d() ? 2 : 0)) * static_cast<double>(level_buffer_bytes(size, level_bytes));
}

void LevelField::draw(Seed seed, std::int64_t top, std::int64_t rows) {
  rows_ = rows;
  now_ = 0;
  LevelNoiseJob job{{}, 0, stride_, scale_.limits_.empty() ? nullptr : scale_.buckets_.data(), scale_.limits_.data()};
  for (std::int64_t row = 0, count = 0; row < rows; row += count) {
    const std::int64_t y = wrapped(top + row, cave_.height);
    const std::int64_t z = cave_.is_3d() ? row / cave_.height : 0;
    stop_if_interrupted();
    count = std::min({64 - y % 64, cave_.height - y, rows - row});
    for (std::int64_t x = 0; x < cave_.width; x += 64) {
      NoiseBlock& block = job.blocks[job.count];
      block = {.state = {},
               .target = origin(0) + row * stride_ + x * bytes_,
               .first_row = static_cast<int>(y % 64),
               .end_row = static_cast<int>(y % 64 + count),
               .columns = static_cast<int>(std::min<std::int64_t>(64, cave_.width - x))};
      std::ranges::copy(random_bits(seed, Purpose::fill, {x / 64, y / 64, z}), block.state);
      if (++job.count < lanes) continue;
      code_.draw(job);
      job.count = 0;
    }
  }
  code_.draw(job);
  set_rim(0);
}

void LevelField::assign(std::span<const std::uint16_t> levels) {
  rows_ = cave_.height;
  now_ = 0;
  for (std::int64_t y = 0; y < rows_; ++y) {
    const std::uint16_t* const from = levels.data() + y * cave_.width;
    std::uint8_t* const row = origin(0) + y * stride_;
    if (bytes_ == 1) {
      std::copy_n(from, cave_.width, row);
    } else {
      std::copy_n(from, cave_.width, reinterpret_cast<std::uint16_t*>(row));
    }
  }
  set_rim(0);
}

template <class Level>
void LevelField::set_rim_of(std::uint8_t* first) const {
  const auto row = [first, stride = stride_](std::int64_t y) { return reinterpret_cast<Level*>(first + y * stride); };
  const std::int64_t width = cave_.width;
  const std::int64_t rows = rows_;
  if (edge_ == Edge::wrap) {
    for (std::int64_t y = 0; y < rows; ++y) {
      row(y)[-1] = row(y)[width - 1];
      row(y)[width] = row(y)[0];
    }
    std::copy_n(row(rows - 1) - 1, width + 2, row(-1) - 1);
    std::copy_n(row(0) - 1, width + 2, row(rows) - 1);
    return;
  }
  const auto outside = static_cast<Level>(edge_ == Edge::wall ? 0 : scale_.never());
  for (std::int64_t y = 0; y < rows; ++y) row(y)[-1] = row(y)[width] = outside;
  std::fill_n(row(-1) - 1, width + 2, outside);
  std::fill_n(row(rows) - 1, width + 2, outside);
}

void LevelField::set_rim(int buffer) const {
  if (bytes_ == 1) set_rim_of<std::uint8_t>(origin(buffer));
  if (bytes_ == 2) set_rim_of<std::uint16_t>(origin(buffer));
  if (bytes_ == 4) set_rim_of<std::uint32_t>(origin(buffer));
}

void LevelField::pad(Lattice lattice) {
  const int radius = lattice.radius();
  const Extent size = cave_.grown(radius);
  padded_.resize(static_cast<std::size_t>(size.cells() * bytes_ + 64));
  const std::uint32_t outside = edge_ == Edge::wall ? 0 : scale_.never();
  const auto bytes = static_cast<std::size_t>(bytes_);
  std::uint8_t* to = padded_.data();
  for (std::int64_t row = 0; row < size.rows(); ++row) {
    const Point start = Point{0, row % size.height, row / size.height} - diagonal_in(size, radius);
    const Point own{0, wrapped(start.y, cave_.height), wrapped(start.z, cave_.slices())};
    const bool has_row = edge_ == Edge::wrap || (own.y == start.y && own.z == start.z);
    const std::uint8_t* const from = origin(now_) + (own.z * cave_.height + own.y) * stride_;
    for_each_wrapped_run(start.x, size.width, cave_.width,
                         [&](std::int64_t offset, std::int64_t x, std::int64_t count) {
                           if (has_row && (edge_ == Edge::wrap || start.x + offset == x)) {
                             to = std::copy_n(from + x * bytes_, count * bytes_, to);
                           } else {
                             for (; count > 0; --count, to += bytes) std::memcpy(to, &outside, bytes);
                           }
                         });
  }
}

void LevelField::step_on(Lattice lattice, Threshold rule, std::uint8_t* target) {
  pad(lattice);
  const Extent size = cave_.grown(lattice.radius());
  const auto place_of = [&](Point cell) { return ((cell.z * size.height + cell.y) * size.width + cell.x) * bytes_; };
  std::array<std::vector<std::int64_t>, 2> neighbours;
  for (const std::size_t odd : {0U, 1U})
    std::ranges::transform(lattice.offsets(odd == 1), std::back_inserter(neighbours[odd]), place_of);
  const int digits = scale_.limits_.empty() ? 8 * bytes_ : static_cast<int>(std::bit_width(scale_.never()));
  const auto step_row = kernels_for<LatticeLevelKernels>(isa_).step_by_width[bytes_ / 2];
  for (std::int64_t row = 0; row < rows_; ++row) {
    if (row % 16 == 0) stop_if_interrupted();
    const Point start{0, row % cave_.height, row / cave_.height};
    step_row({padded_.data() + place_of(start + diagonal_in(size, lattice.radius())),
              neighbours[static_cast<std::size_t>(start.y % 2)].data(), lattice.neighbours(), target + row * stride_,
              cave_.width * bytes_, rule.d, rule.b, digits});
  }
}

void LevelField::step_once(Rule rule) {
  const Threshold limits = as_threshold(rule).value();
  const int next = now_ == 1 ? 2 : 1;
  if (rule.lattice.is_classic()) {
    code_.step(rows_of(now_), origin(next), limits.d, limits.b);
  } else {
    step_on(rule.lattice, limits, origin(next));
  }
  set_rim(next);
  now_ = next;
}

bool LevelField::repeats_in_two_steps(Rule rule) {
  std::uint8_t* const before = origin(level_buffers - 1);
  std::memcpy(before, origin(now_), static_cast<std::size_t>(rows_ * stride_));
  step_once(rule);
  step_once(rule);
  for (std::int64_t at = 0; at < rows_ * stride_; at += stride_) {
    if (std::memcmp(before + at, origin(now_) + at, static_cast<std::size_t>(cave_.width * bytes_)) != 0) return false;
  }
  return true;
}

void LevelField::step(const Stage& stage) {
  constexpr std::int64_t steps_between_looks = 32;
  if (stage.steps == 0) return;
  const Rule rule = stage.rule;
  for (std::int64_t left = stage.steps; left > 0;) {
    stop_if_interrupted();
    for (std::int64_t i = 0; i < steps_between_looks && left > 0; ++i, --left) step_once(rule);
    if (left >= steps_between_looks) left = repeats_in_two_steps(rule) ? left % 2 : left - 2;
  }
}

void LevelField::count_walls(std::int64_t first_row, std::int64_t rows, std::span<std::int64_t> walls) {
  counts_.assign(walls.size() + 1, 0);
  scratch_.resize(std::max(level_tables * counts_.size(), most_paired_levels * most_paired_levels));
  code_.count({origin(now_) + first_row * stride_, stride_, cave_.width, rows},
              {counts_.size(), counts_.data(), scratch_.data()});
  std::partial_sum(counts_.begin(), counts_.end() - 1, walls.begin());
}

void LevelField::mark_from(std::uint64_t least, BitGrid& marks) const {
  if (least >> (8 * bytes_) != 0) return marks.paint({{}, marks.size()}, false);
  code_.mark(rows_of(now_), static_cast<std::uint32_t>(least), marks.row(0), marks.stride());
}

}  // namespace doline
