// An overview of a large cave: a picture in which a pixel's shade is the wall share of a square of cells.
#include <algorithm>
#include <bit>

#include "io/grid/formats.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/grid/grid_kernels.hpp"

namespace doline {
namespace {

constexpr int darkest_shade = 255;

std::vector<Colour> shades_between(Colour floor, Colour wall) {
  std::vector<Colour> shades;
  for (int shade = 0; shade <= darkest_shade; ++shade) {
    const auto mixed = [&](int from, int to) {
      return static_cast<std::uint8_t>((from * (darkest_shade - shade) + to * shade + darkest_shade / 2) /
                                       darkest_shade);
    };
    shades.push_back({mixed(floor.red, wall.red), mixed(floor.green, wall.green), mixed(floor.blue, wall.blue)});
  }
  return shades;
}

Record overview_facts(const GridHeader& header) {
  Record facts = picture_facts(header);
  assign(facts, "shrink", header.shrink);
  return facts;
}

class OverviewWriter : public GridFileWriter {
 public:
  OverviewWriter(const Path& path, const GridHeader& header)
      : GridFileWriter(path),
        size_(header.size),
        side_(header.shrink),
        walls_(static_cast<std::size_t>(divide_up(size_.width, side_))),
        png_(file_, overview_size(header), shades_between(header.look.floor, header.look.wall),
             overview_facts(header)) {}

  void write(const Band& band) override {
    for (std::int64_t y = 0, rows = 0; y < band.rows; y += rows) {
      rows = std::min(side_ - rows_counted_, band.rows - y);
      count_walls(band.grid, y, rows);
      rows_counted_ += rows;
      if (rows_counted_ == side_ || band.top + y + rows == size_.height) write_pixels();
    }
  }

  void close(const Tally& /*tally*/) override { png_.close(); }

 private:
  /// In the columns from `left` up to `right`.
  [[nodiscard]] std::int64_t walls_between(const std::uint64_t* row, std::int64_t left, std::int64_t right) const {
    const auto before = [&](std::int64_t x) { return x % 64 == 0 ? 0 : std::popcount(row[x / 64] << (64 - x % 64)); };
    const std::int64_t words = right / 64 - left / 64;
    return (words == 0 ? 0 : kernels_.count_bits(row + left / 64, words)) + before(right) - before(left);
  }

  void count_walls(const BitGrid& grid, std::int64_t top, std::int64_t rows) {
    constexpr std::int64_t cells_in_task = 1 << 20;
    parallel_spans(std::ssize(walls_), divide_up(cells_in_task, side_ * rows),
                   [&](std::int64_t first, std::int64_t end) {
                     for (std::int64_t y = top; y < top + rows; ++y) {
                       for (std::int64_t pixel = first; pixel < end; ++pixel) {
                         walls_[static_cast<std::size_t>(pixel)] +=
                             walls_between(grid.row(y), pixel * side_, std::min((pixel + 1) * side_, size_.width));
                       }
                     }
                   });
  }

  /// The last pixel of a row, and the last row, may stand for fewer cells.
  void write_pixels() {
    std::vector<std::uint8_t> pixels;
    for (std::int64_t left = 0; std::int64_t & walls : walls_) {
      const std::int64_t cells = std::min(side_, size_.width - left) * rows_counted_;
      pixels.push_back(static_cast<std::uint8_t>((darkest_shade * std::exchange(walls, 0) + cells / 2) / cells));
      left += side_;
    }
    png_.write_row(pixels.data());
    rows_counted_ = 0;
  }

  const GridKernels& kernels_ = kernels_for<GridKernels>(best_isa());
  Extent size_;
  std::int64_t side_;
  std::vector<std::int64_t> walls_;  ///< Of each pixel of the row under way.
  std::int64_t rows_counted_ = 0;
  PngWriter png_;
};

}  // namespace

Extent overview_size(const GridHeader& header) {
  return picture_size({divide_up(header.size.width, header.shrink), divide_up(header.size.height, header.shrink)}, 1);
}

std::unique_ptr<GridWriter> open_overview_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<OverviewWriter>(path, header);
}

}  // namespace doline
