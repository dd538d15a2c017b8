#include "evolve/rater/rater.hpp"

#include <array>

#include "evolve/rater/compiler.hpp"
#include "evolve/rater/liveness.hpp"
#include "evolve/rater/rater_editor.hpp"
#include "evolve/rater/rater_filter.hpp"
#include "evolve/rater/rater_forms.hpp"
#include "kernels/base/refuse.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

/// Instructions that meet the board come up more often than the others.
constexpr std::array rater_favourites{Op::look_plane, Op::look_plane, Op::addshift, Op::add};
constexpr Palette rater_palette{rater_forms, rater_favourites, 6};

struct RaterSetup : Setup {
  CompiledRater compiled;
  RaterCode own{};
};

class RaterPolicy : public ProgramPolicy {
 public:
  RaterPolicy(const ProgramKind& kind, Program rater) : ProgramPolicy(kind, std::move(rater)) {
    const Program live = live_part(*program());
    behaviour = doline::fingerprint(live);
    live_length = static_cast<int>(live.code.size());
  }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const GameGeometry& geometry) const override {
    auto setup = std::make_unique<RaterSetup>();
    const CompiledRater& compiled = setup->compiled = compile_rater(*program(), geometry.variant.gravity);
    // A plain interpreter would run it once for each turn.
    setup->own = {{.style = Style::rater,
                   .rates = true,
                   .in_step = true,
                   .instructions = (geometry.variant.gravity ? 2 : 4) * length},
                  compiled.steps.data(),
                  static_cast<int>(compiled.steps.size()),
                  compiled.shared_steps,
                  compiled.rating_place,
                  compiled.fixed_places_read};
    setup->code = &setup->own;
    return setup;
  }
};

class RaterKind : public ProgramKind {
 public:
  RaterKind() : ProgramKind({Kind::rater, "rater", "program", "raters", row_width}, rater_forms, INT8_MAX) {}

  [[nodiscard]] EvolutionOptions defaults() const override {
    EvolutionOptions options = plain_scheme(id);
    options.population = 32;
    options.generations = 5000;
    options.rounds = 8;
    options.reward = Reward::win;
    options.score_decay = 0.1;
    options.mutation.max_length = 40;
    options.crossover = 0.3;
    options.screen = 8;
    options.length_penalty = usual_length_penalty;
    options.islands = 16;
    options.migrate_every = 100;
    return options;
  }

  [[nodiscard]] Settings settings(EvolutionOptions& options) const override {
    const Setting screen =
        integer_setting(
            "screen", options.screen, 0, 1000,
            "For each child of a rater, try up to this many mutants to find one that plays a little differently")
            .steerable();
    return ProgramKind::settings(options) + in_group("Breeding", {screen});
  }

  void leave_unused(EvolutionOptions& options) const override {
    if (options.screen > 0) refuse("`screen` is for raters; add `players=rater`");
  }

  [[nodiscard]] Program without_dead_code(const Program& program) const override { return live_part(program); }

  [[nodiscard]] PolicyPtr policy_of(Program program) const override {
    return std::make_shared<RaterPolicy>(*this, std::move(program));
  }

  [[nodiscard]] std::unique_ptr<Editor> editor(Program& program, const MutationOptions& options,
                                               Stream& random) const override {
    return std::make_unique<RaterEditor>(rater_palette, program, options.max_length, random);
  }

  [[nodiscard]] std::unique_ptr<Filter> filter(const EvolutionOptions& options, Rate rate) const override {
    return std::make_unique<RaterFilter>(*this, options, std::move(rate));
  }
};

}  // namespace

const ProgramKind& rater_kind() {
  static const RaterKind kind;
  return kind;
}

}  // namespace doline
