#include "evolve/net/learner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "evolve/net/lesson_kernels.hpp"
#include "kernels/exec/parallel.hpp"
#include "kernels/exec/team.hpp"

namespace doline {
namespace {

/// The share of an error by which a rare pattern's weights move, in a young net.
constexpr double first_rate = 0.004;

/// After this many lessons the rate begins to fall, as the inverse root of their number.
constexpr double youth = 100'000;

/// A pattern's rate is halved once a batch uses it this often, over the placements on the board and the rows that each
/// looks up. Patterns that every board has then move a value by about its error in all, whatever the net's size.
constexpr double crowding = 48;

/// On a board of over 64 cells a value sums hundreds of patterns, and margins vary widely. So even rare patterns take
/// smaller steps, and batches are smaller to take more of them.
constexpr double large_slowness = 10;
constexpr double large_crowding = 360;
constexpr int large_batch = 4;

/// The cells' units come late in life, and learn this much faster.
constexpr std::int64_t local_haste = 2;

class NetPupil : public Pupil {
 public:
  NetPupil(Net net, const Classroom& classroom)
      : net_(std::move(net)),
        classroom_(classroom),
        kernels_(kernels_for<LessonKernels>(classroom.isa)),
        code_{{.style = Style::net}, net_.layout->code(), net_.weights[0].units.data(), 1},
        most_changes_(2 * (net_.layout->touch_count() + static_cast<std::size_t>(code_.layout.placements)) *
                      static_cast<std::size_t>(code_.layout.width / row_units)),
        changes_(std::make_unique_for_overwrite<RowChange[]>(lesson_batch * most_changes_)),
        uses_(net_.weights.size()) {
    net_.fractions.resize(net_.weights.size());
  }

  void learn(int games, std::uint64_t key) override {
    const int at_once = is_large() ? large_batch : lesson_batch;
    for (int first = 0; first < games; first += at_once) learn_from({first, std::min(at_once, games - first)}, key);
  }

  [[nodiscard]] Player graduate() override { return player_of(std::move(net_)); }

 private:
  [[nodiscard]] bool is_large() const { return net_.anatomy().board.cells() > 64; }

  void learn_from(Portion batch, std::uint64_t key) {
    const auto games = static_cast<int>(batch.count);
    std::array<const RowChange*, lesson_batch> lists{};
    std::array<int, lesson_batch> counts{};
    parallel_each(games, [&](std::int64_t number) {
      const auto game = static_cast<std::size_t>(number);
      const std::uint64_t own_key = draw(key, static_cast<std::uint64_t>(batch.first + number));
      const std::vector<std::uint64_t> open = classroom_.open_cells(own_key);
      RowChange* const changes = &changes_[game * most_changes_];
      lists[game] = changes;
      counts[game] = kernels_.play(
          {&classroom_.board, &code_, open.data(), own_key, net_.habits.slips, net_.habits.trace, changes});
    });

    const int rows_looked_up =
        (code_.layout.placements - code_.layout.local_placements) * code_.layout.width / row_units;
    const auto crowd = std::max<std::int64_t>(
        1, static_cast<std::int64_t>(256 * (is_large() ? large_crowding : crowding) / rows_looked_up));
    // Each part goes through all the lists, so more than the threads that may be idle would only cost time.
    const auto parts = std::bit_floor(static_cast<std::uint32_t>(std::clamp(thread_count() / 4, 1, 8)));
    parallel_each(parts, [&](std::int64_t part) {
      kernels_.correct({&code_.layout, lists.data(), counts.data(), games, static_cast<std::uint32_t>(part), parts,
                        rate() * crowd, local_haste * rate() * crowd, crowd, net_.weights[0].units.data(),
                        net_.fractions[0].units.data(), uses_.data()});
    });
    net_.lessons += games;
  }

  /// It rests on the net's own age, so a run that goes on is as one that never stopped. The root is exact.
  [[nodiscard]] std::int64_t rate() const {
    const double pace = net_.habits.pace / static_cast<double>(Habits().pace);
    const double share = first_rate * pace / (is_large() ? large_slowness : 1) /
                         std::sqrt(1 + static_cast<double>(net_.lessons) / youth);
    return static_cast<std::int64_t>(share * 0x1p32 * net_point / error_point);
  }

  Net net_;
  const Classroom& classroom_;
  const LessonKernels& kernels_;
  NetCode code_;
  std::size_t most_changes_;  ///< Of one game.
  std::unique_ptr<RowChange[]> changes_;
  std::vector<std::int32_t> uses_;
};

}  // namespace

std::unique_ptr<Pupil> net_pupil(Net net, const Classroom& classroom) {
  return std::make_unique<NetPupil>(std::move(net), classroom);
}

}  // namespace doline
