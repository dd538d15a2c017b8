#include "evolve/classic/classic.hpp"

#include <algorithm>
#include <array>

#include "evolve/classic/account.hpp"
#include "evolve/classic/automaton.hpp"
#include "evolve/classic/classic_filter.hpp"
#include "evolve/table/game_settings.hpp"
#include "settings/types.hpp"

namespace doline {
namespace {

constexpr std::array<Form, 14> classic_forms{{
    {Op::set, "set", "ak"},
    {Op::inc, "inc", "ak"},
    {Op::add, "add", "abc"},
    {Op::sub, "sub", "abc"},
    {Op::mul, "mul", "abc"},
    {Op::div, "div", "abc"},
    {Op::mod, "mod", "abc"},
    {Op::jeq, "jeq", "abl"},
    {Op::jne, "jne", "abl"},
    {Op::jlt, "jlt", "abl"},
    {Op::jmp, "jmp", "l"},
    {Op::size, "size", "ab"},
    {Op::look, "look", "abc"},
    {Op::place, "place", "ab"},
}};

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

class ClassicMind : public ProgramMind {
 public:
  ClassicMind(Program program, int preparation) : ProgramMind(std::move(program)), preparation_(preparation) {}

  [[nodiscard]] std::shared_ptr<const Mind> prepared_for(std::int64_t games) const override {
    const auto preparation = std::clamp<std::int64_t>(games / 16, usual_preparation, most_preparation);
    return std::make_shared<ClassicMind>(*program(), static_cast<int>(preparation));
  }

  [[nodiscard]] Turn take_turn(const Ground& ground, Memory& memory, WideView view,
                               std::string* account) const override {
    const ClassicCode plain = classic_code(*program(), ground.board);
    Machine& machine = walker_in(memory).machine;
    if (account != nullptr) return run_turn_aloud(plain, machine, view, *account);
    Unwatched nobody;
    return run_turn(plain, machine, view, nobody);
  }

 private:
  [[nodiscard]] std::unique_ptr<Setup> set_up(const Ground& ground) const override {
    const ClassicCode plain = classic_code(*program(), ground.board);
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
      : ProgramKind({Kind::classic, "classic", "classic programs", row_width, false}, classic_forms, INT16_MAX) {}

  [[nodiscard]] EvolutionOptions defaults() const override { return {.players = id}; }
  [[nodiscard]] Settings heading_of(Program& program) const override { return settings_of(program.rules); }
  [[nodiscard]] Program blank(const EvolutionOptions& options) const override { return {id, {}, options.rules}; }

  [[nodiscard]] Player player_of(Program program) const override {
    return Player::of(std::make_shared<ClassicMind>(std::move(program), usual_preparation));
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
