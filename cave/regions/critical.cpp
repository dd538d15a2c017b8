#include "cave/regions/critical.hpp"

#include <algorithm>
#include <bit>

#include "kernels/random/mix.hpp"

namespace doline {

bool CriticalFinder::percolates_from(std::uint64_t least, const LevelField& field) {
  field.mark_from(least, percolation_.floor());
  percolation_.label();
  return std::ranges::count(percolation_.passages(), true) > 0;
}

/// Bisects among the levels of some cells.
void CriticalFinder::guess(const LevelField& field) {
  const Extent size = field.size();
  std::array<std::uint32_t, 1024> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto cell = static_cast<std::int64_t>(draw(0, i) % static_cast<std::uint64_t>(size.cells()));
    levels[i] = field.at({cell % size.width, cell / size.width});
  }
  std::ranges::sort(levels);
  std::size_t low = levels.size() / 4;
  std::size_t high = levels.size() - low;
  for (int round = 0; round < 4; ++round) {
    const std::size_t middle = (low + high) / 2;
    if (percolates_from(levels[middle], field)) {
      low = middle;
    } else {
      high = middle;
    }
  }
  deviation_ = (levels[high] - levels[low]) / 2;
  usual_ = levels[high] - 2 * deviation_;
}

/// Those that are not floor yet, highest level first.
void CriticalFinder::list_cells_from(std::uint64_t least, const LevelField& field) {
  field.mark_from(least, wider_);
  cells_.clear();
  for (std::int64_t y = 0; y < wider_.height(); ++y) {
    for (std::int64_t word = 0; word < wider_.row_words(); ++word) {
      for (std::uint64_t bits = wider_.row(y)[word] & ~percolation_.floor().row(y)[word]; bits != 0; bits &= bits - 1) {
        const std::int64_t x = 64 * word + std::countr_zero(bits);
        cells_.push_back(std::uint64_t{field.at({x, y})} << 32 | static_cast<std::uint64_t>(y * wider_.width() + x));
      }
    }
  }
  std::ranges::sort(cells_, std::greater());
}

std::array<std::uint32_t, passage_count> CriticalFinder::find(const LevelField& field) {
  if (seen_ == 0) guess(field);
  auto slice = static_cast<std::uint64_t>(deviation_ + 1);
  auto least = static_cast<std::uint64_t>(usual_ + 2 * deviation_);
  for (std::uint64_t rise = 2 * slice; percolates_from(least, field); rise *= 2) least += rise;

  std::array<std::uint32_t, passage_count> levels{};
  std::array<bool, passage_count> found{};
  const auto width = static_cast<std::uint32_t>(wider_.width());
  constexpr std::array<bool, passage_count> all{true, true, true};
  while (found != all) {
    least -= std::min(least, slice);
    list_cells_from(least, field);
    if (std::ssize(cells_) < field.size().cells() / 256 + 1) slice *= 2;
    for (auto entry = cells_.begin(); entry != cells_.end() && found != all; ++entry) {
      const auto cell = static_cast<std::uint32_t>(*entry);
      percolation_.add({cell % width, cell / width});
      for (std::size_t way = 0; way < passage_count; ++way) {
        if (!found[way]) levels[way] = static_cast<std::uint32_t>(*entry >> 32);
      }
      found = percolation_.passages();
    }
  }

  const std::int64_t highest = std::ranges::max(levels);
  const std::int64_t weight = std::min<std::int64_t>(++seen_ + 1, 16);
  deviation_ += (std::abs(highest - usual_) - deviation_) / weight;
  usual_ += (highest - usual_) / weight;
  return levels;
}

}  // namespace doline
