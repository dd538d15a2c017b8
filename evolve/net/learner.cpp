#include "evolve/net/learner.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "evolve/net/training_kernels.hpp"
#include "kernels/exec/communicator.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// The share of an error by which a rare pattern's weights move, in a young net.
constexpr double first_rate = 0.004;

/// After this many training games the rate begins to fall, as the inverse root of their number.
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

class Learner {
 public:
  Learner(Net net, double learning_rate, const TrainingBoard& board)
      : net_(std::move(net)),
        learning_rate_(learning_rate),
        board_(board),
        kernels_(kernels_for<TrainingKernels>(board.isa)),
        code_{{.style = Style::net}, net_.layout->code(), net_.weights[0].units.data(), 1},
        most_changes_(2 * (net_.layout->touch_count() + static_cast<std::size_t>(code_.layout.placements)) *
                      static_cast<std::size_t>(code_.layout.width / row_units)),
        changes_(std::make_unique_for_overwrite<RowChange[]>(training_batch * most_changes_)),
        uses_(net_.weights.size()) {
    net_.fractions.resize(net_.weights.size());
  }

  /// One batch. It uses any threads that are idle.
  void learn(int games, std::uint64_t key) {
    const int at_once = is_large() ? large_batch : training_batch;
    for (int first = 0; first < games; first += at_once) learn_from({first, std::min(at_once, games - first)}, key);
  }

  [[nodiscard]] PolicyPtr finish() && { return policy_of(std::move(net_)); }

 private:
  [[nodiscard]] bool is_large() const { return net_.architecture().board.cells() > 64; }

  void learn_from(Slice batch, std::uint64_t key) {
    const auto games = static_cast<int>(batch.count);
    std::array<const RowChange*, training_batch> lists{};
    std::array<int, training_batch> counts{};
    parallel_each(games, [&](std::int64_t number) {
      const auto game = static_cast<std::size_t>(number);
      const std::uint64_t own_key = draw(key, static_cast<std::uint64_t>(batch.first + number));
      const std::vector<std::uint64_t> open = board_.open_cells(own_key);
      RowChange* const changes = &changes_[game * most_changes_];
      lists[game] = changes;
      counts[game] = kernels_.play({&board_.board, &code_, open.data(), own_key, net_.hyperparameters.slips,
                                    net_.hyperparameters.trace, changes});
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
    const double pace = net_.hyperparameters.pace / static_cast<double>(Hyperparameters().pace);
    const double share = first_rate * pace * learning_rate_ / (is_large() ? large_slowness : 1) /
                         std::sqrt(1 + static_cast<double>(net_.lessons) / youth);
    return static_cast<std::int64_t>(share * 0x1p32 * net_point / error_point);
  }

  Net net_;
  double learning_rate_;
  const TrainingBoard& board_;
  const TrainingKernels& kernels_;
  NetCode code_;
  std::size_t most_changes_;  ///< Of one game.
  std::unique_ptr<RowChange[]> changes_;
  std::vector<std::int32_t> uses_;
};

}  // namespace

void train_nets(const Trainees& members, int games, double learning_rate, const TrainingBoard& board,
                const Context& context) {
  const std::int64_t batches = divide_up(games, training_batch);
  // A few members for each thread train at once, and the context is polled several times a second.
  const std::int64_t at_once = 4 * std::int64_t{thread_count()};
  const std::int64_t cells = std::max(board.board.width * board.board.height, 32);
  const std::int64_t batches_per_poll = std::max<std::int64_t>(1, (std::int64_t{1} << 19) / (cells * cells));
  for (std::int64_t first = 0; first < members.count; first += at_once) {
    std::vector<std::unique_ptr<Learner>> learners(static_cast<std::size_t>(std::min(at_once, members.count - first)));
    for (std::int64_t done = 0; done < batches; done += batches_per_poll) {
      if (first + done > 0) context.stop_if_cancelled();
      const std::int64_t end = std::min(done + batches_per_poll, batches);
      parallel_each(std::ssize(learners), [&](std::int64_t i) {
        std::unique_ptr<Learner>& learner = learners[static_cast<std::size_t>(i)];
        if (!learner) learner = std::make_unique<Learner>(net_of(members.policy(first + i)), learning_rate, board);
        const std::uint64_t key = members.key(first + i);
        for (std::int64_t batch = done; batch < end; ++batch) {
          const std::int64_t size = std::min<std::int64_t>(training_batch, games - batch * training_batch);
          learner->learn(static_cast<int>(size), draw(key, static_cast<std::uint64_t>(batch)));
        }
        if (end < batches) return;
        members.replace(first + i, std::move(*learner).finish());
        learner.reset();
      });
    }
  }
}

}  // namespace doline
