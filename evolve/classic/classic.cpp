#include "evolve/classic/classic.hpp"

#include <algorithm>
#include <array>

#include "evolve/classic/automaton.hpp"
#include "evolve/classic/classic_code.hpp"
#include "evolve/classic/classic_filter.hpp"
#include "evolve/classic/classic_forms.hpp"
#include "evolve/classic/scan_compiler.hpp"
#include "evolve/classic/structured_editor.hpp"
#include "evolve/classic/turn_trace.hpp"
#include "evolve/table/game_settings.hpp"
#include "settings/types.hpp"

namespace doline {
namespace key {
constexpr Key mutations{"mutations"};
}  // namespace key

namespace {

/// Instructions that meet the board come up more often than the others.
constexpr std::array classic_favourites{Op::place, Op::place, Op::inc, Op::inc, Op::look, Op::size};
constexpr Palette classic_palette{classic_forms, classic_favourites, 5};
constexpr Palette palette_beside_scans{classic_forms, classic_favourites, scan_x};

/// Enough for dozens of scans to look at every cell. A large board gets less for each cell, because a program that is
/// stuck burns all of it in every turn.
int structured_fuel(int cells) { return std::max(64 * cells, std::min(1024 * cells, 65536)); }

/// Gives the options that go with a kind of mutation their defaults.
void use_defaults_of(Mutations kind, EvolutionOptions& options) {
  const EvolutionOptions usual = kind == Mutations::point ? point_scheme() : EvolutionOptions();
  const auto copy = [&](auto... fields) { ((options.*fields = usual.*fields), ...); };
  using All = EvolutionOptions;
  copy(&All::population, &All::generations, &All::rounds, &All::reward, &All::score_decay, &All::replace,
       &All::inherit_penalty, &All::mutation, &All::crossover, &All::length_penalty, &All::slip, &All::tournament);
}

Settings mutation_settings(EvolutionOptions& options) {
  const std::vector<std::string> kinds{"point", "structured"};
  Setting mutations = choice_setting(
      key::mutations, options.mutation.kind, kinds,
      "Mutate single instructions, or whole guards, loops, scans and blocks too. It also picks the defaults");
  mutations.set = [&options, kinds](std::string_view text) {
    const auto kind = static_cast<Mutations>(parse_choice(text, kinds));
    if (options.players == Kind::classic && kind != options.mutation.kind) use_defaults_of(kind, options);
  };
  return {
      std::move(mutations).preset().formerly("point"),
      choice_setting("without", options.mutation.left_out, {"none", "guard", "loop", "scan", "image", "block", "point"},
                     "Leave one kind of structured mutation out, to see what it adds")
          .steerable()
          .only_if([&options] { return options.mutation.kind == Mutations::structured; }, {key::mutations},
                   "needs `mutations=structured`")};
}

/// In games' worth of work on an automaton. An evolved program plays about 30 in its life.
constexpr int usual_preparation = 4;
constexpr int most_preparation = 2048;

struct ClassicSetup : Setup {
  Automaton automaton;
  CompiledScans scans;
  ClassicPlayerCode own{};
};

class ClassicPolicy : public ProgramPolicy {
 public:
  ClassicPolicy(const ProgramKind& kind, Program program, int preparation)
      : ProgramPolicy(kind, std::move(program)), preparation_(preparation) {}

  [[nodiscard]] std::shared_ptr<const Policy> prepared_for(std::int64_t games) const override {
    const auto preparation = std::clamp<std::int64_t>(games / 16, usual_preparation, most_preparation);
    return std::make_shared<ClassicPolicy>(kind_, *program(), static_cast<int>(preparation));
  }

  [[nodiscard]] Turn take_turn(const GameGeometry& geometry, Memory& memory, WideView view,
                               std::string* trace) const override {
    const ClassicCode plain = classic_code(*program(), geometry.board);
    Machine& machine = walker_in(memory).machine;
    if (trace != nullptr) return run_traced_turn(plain, machine, view, *trace);
    Unwatched nobody;
    return run_turn(plain, machine, view, nobody);
  }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const GameGeometry& geometry) const override {
    const ClassicCode plain = classic_code(*program(), geometry.board);
    auto setup = std::make_unique<ClassicSetup>();
    setup->scans = compile_scans(plain);
    if (setup->scans.scans.empty()) setup->automaton = build_automaton(plain, preparation_);
    const std::vector<Stretch>& stretches = setup->automaton.stretches;
    setup->own = {{.style = Style::classic,
                   .remembers = true,
                   .effort = plain.rules.fuel / 8,
                   .hot = stretches.data(),
                   .hot_bytes = static_cast<int>(std::min<std::size_t>(stretches.size() * sizeof(Stretch), 1024))},
                  plain,
                  {stretches.data(), setup->automaton.frontier.data(), setup->automaton.places.data()},
                  setup->scans.code()};
    setup->code = &setup->own;
    return setup;
  }

  int preparation_;
};

class ClassicKind : public ProgramKind {
 public:
  ClassicKind()
      : ProgramKind({Kind::classic, "classic", "program", "classic programs", row_width}, classic_forms, INT16_MAX) {}

  [[nodiscard]] EvolutionOptions defaults() const override { return {.players = id}; }
  [[nodiscard]] Settings heading_of(Program& program) const override { return settings_of(program.rules); }
  [[nodiscard]] Program blank(const EvolutionOptions& options) const override { return {id, {}, options.rules}; }

  [[nodiscard]] Settings settings(EvolutionOptions& options) const override {
    const Settings of_filters{
        integer_setting("min_fill", options.min_fill, {"half", 0}, 1, 4096,
                        "The number of cells that a new classic program must fill when it plays alone"),
        integer_setting("tries", options.tries, 0, 10'000'000,
                        "The number of mutants to try for `min_fill` before a new program is discarded")};
    return in_group("Breeding", mutation_settings(options)) + ProgramKind::settings(options) +
           in_group(filter_group, of_filters) + settings_of(options.rules);
  }

  void resolve(EvolutionOptions& options) const override {
    ProgramKind::resolve(options);
    if (options.rules.fuel == 0 && options.mutation.kind == Mutations::structured)
      options.rules.fuel = structured_fuel(options.game.cells());
  }

  /// Any instruction that runs burns fuel, and so may have an effect.
  [[nodiscard]] Program readable(const Program& program) const override { return reachable_part(program); }

  [[nodiscard]] std::vector<ProgramPart> parts_of(const Program& program) const override {
    std::vector<ProgramPart> parts;
    for (int first = 0; const CodeBlock& block : blocks_of(program)) {
      if (block.scan || parts.empty() || !parts.back().summary.empty())
        parts.push_back({first, 0, block.scan ? summary_of(*block.scan, program.rules.sight) : ""});
      parts.back().length += block.length();
      first += block.length();
    }
    return parts;
  }

  void follow_founder(const Policy& founder, EvolutionOptions& options, const Given& given) const override {
    if (founder.kind() != id) return;
    const ClassicRules& rules = founder.program()->rules;
    if (!given.contains(key::sight)) options.rules.sight = rules.sight;
    if (!given.contains(key::fuel)) options.rules.fuel = std::max(options.rules.fuel, rules.fuel);
  }

  /// Structured mutations add scans, for which a founder needs the run's fuel.
  [[nodiscard]] PolicyPtr as_founder(const Policy& player, const EvolutionOptions& options) const override {
    Program program = *player.program();
    if (options.mutation.kind == Mutations::structured)
      program.rules.fuel = std::max(program.rules.fuel, options.rules.fuel);
    return policy_of({id, std::move(program.code), program.rules});
  }

  [[nodiscard]] PolicyPtr policy_of(Program program) const override {
    return std::make_shared<ClassicPolicy>(*this, std::move(program), usual_preparation);
  }

  [[nodiscard]] std::unique_ptr<Editor> editor(Program& program, const MutationOptions& options,
                                               Stream& random) const override {
    if (options.kind == Mutations::structured)
      return std::make_unique<StructuredEditor>(palette_beside_scans, program, options, random);
    return std::make_unique<Editor>(classic_palette, program, options.max_length, random);
  }

  [[nodiscard]] std::unique_ptr<Filter> filter(const EvolutionOptions& options, Rate /*rate*/) const override {
    return std::make_unique<ClassicFilter>(*this, options);
  }
};

}  // namespace

const ProgramKind& classic_kind() {
  static const ClassicKind kind;
  return kind;
}

}  // namespace doline
