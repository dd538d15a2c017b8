#include "evolve/net/net_kind.hpp"

#include <algorithm>

#include "evolve/net/learner.hpp"
#include "evolve/net/mutation.hpp"
#include "kernels/base/refuse.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

/// A net always fills the board. Its one filter is that it does not value all moves alike.
class NetFilter : public Filter {
 public:
  NetFilter(const EvolutionOptions& options, Rate rate)
      : layout_(std::make_shared<Layout>(founder_architecture(options))),
        line_(options.game.line),
        variant_(options.game.variant),
        board_(trials_for(options, 1, 4).back().board),
        rate_(std::move(rate)) {}

  [[nodiscard]] Verdict judge_new(Stream& random) const override {
    Net net = founder_net(layout_, line_, random);
    net.variant = variant_;
    const PolicyPtr player = policy_of(std::move(net));
    const std::vector<std::int16_t> ratings = rate_(player, board_);
    const std::vector<int> cells = landing_cells(board_, variant_);
    const auto like_the_first = [&](int cell) {
      return ratings[static_cast<std::size_t>(cell)] == ratings[static_cast<std::size_t>(cells[0])];
    };
    // So few cells may all be images of each other.
    const bool blind = cells.size() > 8 && std::ranges::all_of(cells, like_the_first);
    return {blind ? 0 : all_filters, 10 * static_cast<std::int64_t>(layout_->rows()) * row_units, player};
  }

  /// Nets are large, and nearly all pass.
  [[nodiscard]] std::int64_t batch_size(const FilterCounts& /*counts*/, std::int64_t wanted,
                                        int threads) const override {
    return std::min<std::int64_t>(wanted, 4 * std::int64_t{threads});
  }

  [[nodiscard]] std::string failure(const FilterCounts& counts) const override {
    return phrase(
        "no more nets pass the filter: only {} of {} give different values to different moves; use a smaller `board`",
        counts.passed_min_fill, counts.generated);
  }

 private:
  std::shared_ptr<const Layout> layout_;
  int line_;
  Variant variant_;
  Board board_;
  Rate rate_;
};

class NetKind : public PlayerKind {
 public:
  NetKind()
      : PlayerKind({.id = Kind::net,
                    .name = "net",
                    .noun = "net",
                    .plural = "nets",
                    .genome_width = row_units,
                    .has_text = false,
                    .plays_any_board = false,
                    .most_past_leaders = 16,
                    .most_rungs = 10,
                    .children_per_task = 1}) {}

  [[nodiscard]] EvolutionOptions defaults() const override {
    EvolutionOptions options = plain_scheme(id);
    options.population = 8;
    options.generations = 250;
    options.rounds = usual_rounds;
    options.reward = Reward::win;
    options.score_decay = 0.5;
    return options;
  }

  [[nodiscard]] Settings settings(EvolutionOptions& options) const override {
    Settings own{
        integer_setting("lessons", options.lessons, {"auto", usual_lessons}, 0, 1'000'000'000,
                        "The training games that each net plays against itself per generation; auto is 2048, or fewer "
                        "beyond 64 cells")
            .steerable(),
        share_setting("learning_rate", options.learning_rate,
                      "How fast nets learn, as a multiple of the usual rate; at most 2", 2)
            .steerable(),
        integer_setting("net_width", options.net_width, 32, 256,
                        "The number of hidden units in a new net; a multiple of 32"),
        integer_setting("max_weights", options.max_weights, 0, 100'000'000, "The most weights that a net may grow to")
            .steerable()};
    // Runs of other kinds neither show nor store these.
    for (Setting& setting : own)
      setting.get = [this, &options, get = setting.get] { return options.players == id ? get() : Value(); };
    return in_group("Nets", own);
  }

  void leave_unused(EvolutionOptions& options) const override {
    const EvolutionOptions usual;
    if (options.lessons > 0 || options.net_width != usual.net_width || options.max_weights != usual.max_weights)
      refuse("`lessons`, `net_width` and `max_weights` are for nets; add `players=net`");
    options.lessons = 0;
  }

  void resolve(EvolutionOptions& options) const override {
    if (options.net_width % row_units != 0)
      refuse("`net_width={}` is not a multiple of {}", options.net_width, row_units);
    if (const int widest = widest_net(options.game.board); options.net_width > widest)
      refuse("`net_width={}` is too wide for {}; the limit there is {}", options.net_width,
             to_string(options.game.board), widest);
    if (options.game.variant.diagonals && options.game.cells() > 48 * 48)
      refuse("with `diagonals`, a net's board has at most 2304 cells, as 48x48 does");
    // A game costs about the square of its cells, and a generation is to take about as long on any board.
    const std::int64_t cells = std::max(options.game.cells(), 64);
    if (options.lessons == usual_lessons)
      options.lessons =
          static_cast<int>(training_batch * divide_up(std::int64_t{2048} * 64 * 64 / training_batch, cells * cells));
    if (options.rounds == usual_rounds) options.rounds = std::clamp(options.lessons / 16, 1, 10'000);
  }

  [[nodiscard]] double bytes_each(const EvolutionOptions& options) const override {
    const Layout founder(founder_architecture(options));
    const double weights =
        std::max(static_cast<double>(founder.rows()) * row_units, static_cast<double>(options.max_weights));
    // A net, its copy that is learning, and a batch's changes.
    return 8 * weights + 5.0 * training_batch * options.net_width * static_cast<double>(founder.touch_count());
  }

  void require_suited(const Policy& player, const EvolutionOptions& options) const override {
    const Net& net = net_of(player);
    if (net.architecture().board != options.game.board)
      refuse("`start_from` gives a net for {0}; add `board={0}`", to_string(net.architecture().board));
    if (net.architecture().states < founder_architecture(options).states)
      refuse("`start_from` gives a net that cannot see rock; leave out `arena`");
    if (options.game.variant.gravity && !net.architecture().gravity)
      refuse("`start_from` gives a net that was built for a game without gravity; leave out `gravity`");
  }

  [[nodiscard]] PolicyPtr as_founder(const Policy& player, const EvolutionOptions& options) const override {
    Net net = net_of(player);
    net.line = options.game.line;
    net.variant = options.game.variant;
    net.fractions.resize(net.weights.size());
    return policy_of(std::move(net));
  }

  [[nodiscard]] std::unique_ptr<Filter> filter(const EvolutionOptions& options, Rate rate) const override {
    return std::make_unique<NetFilter>(options, std::move(rate));
  }

  void train(const Trainees& members, const EvolutionOptions& options, const TrainingBoard& board,
             const Context& context) const override {
    train_nets(members, options.lessons, options.learning_rate, board, context);
  }

  /// Nets are few, and each has had training of its own, so any survivor but the best has something to give.
  [[nodiscard]] Slice donors(const EvolutionOptions& options) const override {
    const int survivors = options.population - options.children();
    return survivors > 1 ? Slice{1, survivors - 1} : PlayerKind::donors(options);
  }

  [[nodiscard]] Child child_of(const Policy& parent, const Policy* donor, const EvolutionOptions& options,
                               Stream& random) const override {
    Net net = net_of(parent);
    net.fractions.resize(net.weights.size());
    if (donor != nullptr) blend(net, net_of(*donor));
    Edits edits;
    if (donor != nullptr) edits.add(Edit::crossover);
    do {
      edits.add(mutate(net, options.max_weights, random));
    } while (random.chance(options.mutation.rate));
    return {policy_of(std::move(net)), edits};
  }

  [[nodiscard]] PolicyPtr pruned(const Policy& player) const override {
    const Net& net = net_of(player);
    if (net.fractions.empty()) return player.shared_from_this();
    return policy_of(
        {net.layout, net.line, net.hyperparameters, net.lessons, net.family, net.weights, {}, net.variant});
  }

  [[nodiscard]] PolicyPtr archived(const Policy& player) const override { return pruned(player); }

  [[nodiscard]] Genome pack(const Policy& player) const override { return pack_net(player); }

  [[nodiscard]] PolicyPtr unpack(std::span<const std::int16_t> genome,
                                 const EvolutionOptions& /*options*/) const override {
    return unpack_net(genome);
  }
};

}  // namespace

const PlayerKind& net_kind() {
  static const NetKind kind;
  return kind;
}

}  // namespace doline
