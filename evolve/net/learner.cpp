#include "evolve/net/learner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "evolve/net/lesson_kernels.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// The share of an error by which a rare pattern's weights move, in a young net.
constexpr double first_rate = 0.004;

/// After this many lessons the rate begins to fall, as the inverse root of their number.
constexpr double youth = 100'000;

/// A pattern's rate is halved once a batch uses it this often, over the placements on the board and the rows that each
/// looks up. Patterns that every board has then move a value by about its error in all, whatever the net's size.
constexpr double crowding = 48;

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
    std::array<const RowChange*, lesson_batch> lists{};
    std::array<int, lesson_batch> counts{};
    parallel_each(games, [&](std::int64_t number) {
      const auto game = static_cast<std::size_t>(number);
      const std::vector<std::uint64_t> open = classroom_.open_cells(draw(key, game));
      RowChange* const changes = &changes_[game * most_changes_];
      lists[game] = changes;
      counts[game] = kernels_.play(
          {&classroom_.board, &code_, open.data(), draw(key, game), net_.habits.slips, net_.habits.trace, changes});
    });

    const int rows_looked_up =
        (code_.layout.placements - code_.layout.local_placements) * code_.layout.width / row_units;
    const auto crowd = std::max<std::int64_t>(1, static_cast<std::int64_t>(256 * crowding / rows_looked_up));
    // Each part goes through all the lists, so more than the threads that may be idle would only cost time.
    const auto parts = std::bit_floor(static_cast<std::uint32_t>(std::clamp(thread_count() / 4, 1, 8)));
    parallel_each(parts, [&](std::int64_t part) {
      kernels_.correct({&code_.layout, lists.data(), counts.data(), games, static_cast<std::uint32_t>(part), parts,
                        rate() * crowd, local_haste * rate() * crowd, crowd, net_.weights[0].units.data(),
                        net_.fractions[0].units.data(), uses_.data()});
    });
    net_.lessons += games;
  }

  [[nodiscard]] Player graduate() override { return player_of(std::move(net_)); }

 private:
  /// It rests on the net's own age, so a run that goes on is as one that never stopped. The root is exact.
  [[nodiscard]] std::int64_t rate() const {
    const double pace = net_.habits.pace / static_cast<double>(Habits().pace);
    const double share = first_rate * pace / std::sqrt(1 + static_cast<double>(net_.lessons) / youth);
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
