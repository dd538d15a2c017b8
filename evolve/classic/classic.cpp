#include "evolve/classic/classic.hpp"

#include <algorithm>
#include <array>

#include "evolve/classic/automaton.hpp"
#include "evolve/classic/classic_filter.hpp"
#include "evolve/classic/classic_forms.hpp"
#include "evolve/classic/turn_trace.hpp"
#include "evolve/table/game_settings.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

/// Instructions that meet the board come up more often than the others.
constexpr std::array classic_favourites{Op::place, Op::place, Op::inc, Op::inc, Op::look, Op::size};
constexpr Palette classic_palette{classic_forms, classic_favourites, 5};

/// In games' worth of work on an automaton. An evolved program plays about 30 in its life.
constexpr int usual_preparation = 4;
constexpr int most_preparation = 2048;

struct ClassicSetup : Setup {
  Automaton automaton;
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
    setup->automaton = build_automaton(plain, preparation_);
    const std::vector<Stretch>& stretches = setup->automaton.stretches;
    setup->own = {{.style = Style::classic,
                   .remembers = true,
                   .effort = plain.rules.fuel / 8,
                   .hot = stretches.data(),
                   .hot_bytes = static_cast<int>(std::min<std::size_t>(stretches.size() * sizeof(Stretch), 1024))},
                  plain,
                  {stretches.data(), setup->automaton.frontier.data(), setup->automaton.places.data()}};
    setup->code = &setup->own;
    return setup;
  }

  int preparation_;
};

/// It has no dead code, since each of its instructions burns fuel.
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
                        "Filter 3: cells that a classic program must fill when alone"),
        integer_setting("tries", options.tries, 0, 10'000'000, "Filter 3: mutants to try before giving a program up")};
    return ProgramKind::settings(options) + in_group("The filters", of_filters) + settings_of(options.rules);
  }

  void follow_founder(const Policy& founder, EvolutionOptions& options, const Given& given) const override {
    if (founder.kind() == id && !given.contains(key::sight)) options.rules.sight = founder.program()->rules.sight;
  }

  [[nodiscard]] PolicyPtr policy_of(Program program) const override {
    return std::make_shared<ClassicPolicy>(*this, std::move(program), usual_preparation);
  }

  [[nodiscard]] std::unique_ptr<Editor> editor(Program& program, int max_length, Stream& random) const override {
    return std::make_unique<Editor>(classic_palette, program, max_length, random);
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
