#include "evolve/classic/automaton.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "kernels/random/mix.hpp"

namespace doline {
namespace {

/// Before each instruction, a bit for each register that can still decide a jump or a `place`.
std::vector<std::uint8_t> registers_that_matter(const ClassicCode& program) {
  struct Flow {
    unsigned reads;
    unsigned writes;  ///< If none, the instruction always matters.
    std::uint16_t next;
    std::uint16_t taken;
  };
  const auto length = static_cast<std::size_t>(program.length);
  std::vector<Flow> flows(length);
  for (std::size_t i = 0; i < length; ++i) {
    const Instruction& now = program.code[i];
    const unsigned a = 1U << now.a;
    const unsigned b = 1U << now.b;
    const unsigned c = 1U << now.c;
    const auto next = static_cast<std::uint16_t>(i + 1 == length ? 0 : i + 1);
    const auto target = static_cast<std::uint16_t>(now.k);
    if (now.op == Op::jmp || (is_jump(now.op) && (a == b || target == next))) {
      const auto only = now.op == Op::jmp || now.op == Op::jeq ? target : next;
      flows[i] = {0, 0, only, only};
    } else if (is_jump(now.op) || now.op == Op::place) {
      flows[i] = {a | b, 0, next, now.op == Op::place ? next : target};
    } else {
      const bool constant =
          now.op == Op::set || now.op == Op::size || (b == c && (now.op == Op::sub || now.op == Op::mod));
      flows[i] = {constant ? 0 : now.op == Op::inc ? a : b | c, now.op == Op::size ? a | b : a, next, next};
    }
  }
  std::vector<std::uint8_t> live(length);
  for (unsigned changed = 1; changed != 0;) {
    changed = 0;
    for (std::size_t i = length; i-- > 0;) {
      const auto [reads, writes, next, taken] = flows[i];
      const unsigned after = live[next] | live[taken];
      const unsigned before =
          (after & ~writes) | (reads * static_cast<unsigned>((writes == 0) | ((writes & after) != 0)));
      changed |= before ^ live[i];
      live[i] = static_cast<std::uint8_t>(before);
    }
  }
  return live;
}

class Explorer {
 public:
  Explorer(const ClassicCode& program, int games)
      : program_(program),
        live_(registers_that_matter(program)),
        most_(static_cast<std::size_t>(std::min(32 * games, UINT16_MAX))),
        work_left_(std::int64_t{games} * 16 * std::max(program.width * program.height, 20)),
        slots_(2 * std::bit_ceil(most_)) {
    states_.reserve(most_);
    states_.push_back({});
  }

  Automaton run() {
    Automaton automaton;
    std::vector<Stretch>& stretches = automaton.stretches;
    stretches.reserve(most_);
    automaton.places.reserve(most_);
    while (stretches.size() < states_.size()) {
      const Machine start = states_[stretches.size()].machine;
      std::uint32_t& places = automaton.places.emplace_back();
      if (work_left_ > 0 && states_.size() + 4 <= most_) {
        stretches.push_back(explore(start, places));
      } else {
        constexpr auto ending = Stretch::unexplored | Stretch::ends_if_empty | Stretch::ends_if_taken;
        stretches.push_back({static_cast<std::uint16_t>(automaton.frontier.size()), 0, 0, 0, false, ending});
        automaton.frontier.push_back(start);
      }
    }
    stretches.shrink_to_fit();
    automaton.places.shrink_to_fit();
    automaton.frontier.shrink_to_fit();
    return automaton;
  }

 private:
  /// The registers that matter, and the next instruction.
  using Key = std::array<std::uint64_t, 3>;

  struct State {
    Machine machine;
    Key key;
  };

  Stretch explore(Machine machine, std::uint32_t& places) {
    Stretch stretch{};
    const bool passes = program_.rules.illegal == Illegal::pass;
    int answer_register = -1;
    int length = 0;
    for (bool over = false; !over && length < Stretch::longest; ++length) {
      const Instruction& now = program_.code[machine.next];
      machine.next = machine.next + 1 == program_.length ? 0 : machine.next + 1;
      if (now.op == Op::place) {
        const int cell = cell_at(program_, machine.r[now.a], machine.r[now.b]);
        places |= 1U << length;
        ++stretch.refused;
        over = cell >= 0 || passes;
        stretch.cell = static_cast<std::uint16_t>(std::max(cell, 0));
        stretch.ending =
            static_cast<std::uint8_t>((over ? Stretch::ends_if_empty : 0) | (passes ? Stretch::ends_if_taken : 0) |
                                      (over && cell < 0 ? Stretch::off_board : 0));
      } else if (now.op == Op::look) {
        const int cell = cell_at(program_, machine.r[now.b], machine.r[now.c]);
        machine.r[now.a] = -1;
        over = cell >= 0 && ((live_[static_cast<std::size_t>(machine.next)] >> now.a) & 1) != 0;
        stretch.cell = static_cast<std::uint16_t>(std::max(cell, 0));
        answer_register = over ? now.a : -1;
      } else if (calculate(program_, now, machine.r)) {
        machine.next = now.k;
      }
    }
    work_left_ -= length;
    stretch.length = static_cast<std::uint8_t>(length);
    stretch.looks = answer_register >= 0;
    stretch.next = number_of(machine, answer_register);
    return stretch;
  }

  /// Finds the state, or adds it. If it awaits the answer to a `look`, that is one state for each answer, in a row.
  std::uint16_t number_of(Machine machine, int answer_register) {
    const unsigned live = live_[static_cast<std::size_t>(machine.next)];
    Key key{0, 0, static_cast<std::uint64_t>(2 * machine.next + (answer_register < 0 ? 2 : 3))};
    for (std::size_t i = 0; i < register_count; ++i)
      key[i / 4] |= (static_cast<std::uint16_t>(machine.r[i]) * std::uint64_t{(live >> i) & 1}) << (16 * (i % 4));
    for (std::uint64_t at = mix(key[0] + (key[1] + (key[2] << 20)) * golden_gamma);; ++at) {
      std::uint16_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot != 0) {
        const Key& other = states_[slot].key;
        if (((other[0] ^ key[0]) | (other[1] ^ key[1]) | (other[2] ^ key[2])) == 0) return slot;
        continue;
      }
      slot = static_cast<std::uint16_t>(states_.size());
      const int answers = answer_register < 0 ? 1 : program_.rules.sight == Sight::owner ? 4 : 2;
      for (std::int16_t answer = 0; answer < answers; ++answer) {
        if (answer_register >= 0) machine.r[answer_register] = answer;
        states_.push_back({machine, key});
      }
      return slot;
    }
  }

  const ClassicCode program_;
  const std::vector<std::uint8_t> live_;
  const std::size_t most_;
  std::int64_t work_left_;
  std::vector<State> states_;         ///< Where each stretch starts.
  std::vector<std::uint16_t> slots_;  ///< A hash table of their numbers, in which 0 is vacant.
};

}  // namespace

ClassicCode classic_code(const Program& program, Extent board) {
  ClassicRules rules = program.rules;
  if (rules.fuel == 0) rules.fuel = 8 * static_cast<int>(board.cells());
  return {program.code.data(), static_cast<int>(program.code.size()), rules, static_cast<int>(board.width),
          static_cast<int>(board.height)};
}

Automaton build_automaton(const ClassicCode& program, int games) { return Explorer(program, games).run(); }

}  // namespace doline
