#include "cave/regions/critical.hpp"

#include <algorithm>
#include <bit>

#include "kernels/random/mix.hpp"

namespace doline {

bool CriticalFinder::percolates_from(std::uint64_t noise) {
  levels_.field().mark_from(levels_.level_of(noise), percolation_.floor());
  percolation_.label();
  return std::ranges::count(percolation_.passages(), true) > 0;
}

/// Bisects among the levels of some cells.
void CriticalFinder::guess() {
  const LevelField& field = levels_.field();
  const Extent size = field.size();
  std::array<std::uint32_t, 1024> levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const auto cell = static_cast<std::int64_t>(draw(0, i) % static_cast<std::uint64_t>(size.cells()));
    levels[i] = levels_.noise_of(field.at({cell % size.width, cell / size.width}));
  }
  std::ranges::sort(levels);
  std::size_t low = levels.size() / 4;
  std::size_t high = levels.size() - low;
  for (int round = 0; round < 4; ++round) {
    const std::size_t middle = (low + high) / 2;
    if (percolates_from(levels[middle])) {
      low = middle;
    } else {
      high = middle;
    }
  }
  deviation_ = (levels[high] - levels[low]) / 2;
  usual_ = levels[high] - 2 * deviation_;
}

/// Those that are not floor yet, lowest level first.
void CriticalFinder::list_cells_from(std::uint64_t noise) {
  const LevelField& field = levels_.field();
  const std::uint64_t least = levels_.level_of(noise);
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
  sort_by_upper_half(cells_, static_cast<std::uint32_t>(least), scratch_);
}

CriticalFinder::Levels CriticalFinder::find_levels() {
  auto slice = static_cast<std::uint64_t>(deviation_ + 1);
  auto least = static_cast<std::uint64_t>(usual_ + 2 * deviation_);
  for (std::uint64_t rise = 2 * slice; percolates_from(least); rise *= 2) least += rise;

  Levels levels{};
  std::array<bool, passage_count> found{};
  const auto width = static_cast<std::uint32_t>(wider_.width());
  constexpr std::array<bool, passage_count> all{true, true, true};
  while (found != all) {
    least -= std::min(least, slice);
    list_cells_from(least);
    if (std::ssize(cells_) < wider_.size().cells() / 256 + 1) slice *= 2;
    for (auto entry = cells_.rbegin(); entry != cells_.rend() && found != all; ++entry) {
      const auto cell = static_cast<std::uint32_t>(*entry);
      percolation_.add({cell % width, cell / width});
      for (std::size_t way = 0; way < passage_count; ++way) {
        if (!found[way]) levels[way] = static_cast<std::uint32_t>(*entry >> 32);
      }
      found = percolation_.passages();
    }
  }
  return levels;
}

CriticalFinder::Levels CriticalFinder::find(Seed seed, const std::vector<Stage>& stages) {
  // Few caves have an answer further from the usual one. Those are made again, exactly where the answer lies.
  constexpr std::int64_t deviations_in_window = 5;
  if (stages != stages_ || seen_ == 0) {
    stages_ = stages;
    seen_ = 0;
    levels_.make(seed, stages, 0, 0);
    guess();
  }
  Levels answers{};
  std::array<bool, passage_count> exact{};
  for (std::int64_t middle = std::max<std::int64_t>(usual_ - deviation_ / 2, 0);
       std::ranges::count(exact, false) > 0;) {
    levels_.make(seed, stages, middle, deviations_in_window * deviation_);
    const Levels levels = find_levels();
    for (std::size_t way = 0; way < passage_count; ++way) {
      if (exact[way]) continue;
      answers[way] = levels_.noise_of(levels[way]);
      exact[way] = levels_.is_exact(levels[way]);
      if (!exact[way]) middle = answers[way];
    }
  }

  const std::int64_t highest = std::ranges::max(answers);
  const std::int64_t weight = std::min<std::int64_t>(++seen_ + 1, 16);
  deviation_ += (std::abs(highest - usual_) - deviation_) / weight;
  usual_ += (highest - usual_) / weight;
  return answers;
}

}  // namespace doline
