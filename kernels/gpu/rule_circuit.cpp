#include "kernels/gpu/rule_circuit.hpp"

#include <fmt/format.h>

#include <optional>

namespace doline {
namespace {

/// A bit for each of the 32 cases of the inputs. In case n, input i is bit i of n.
using Signal = std::uint32_t;

enum CircuitInput { ones, carry, twos, fours, cell };

/// A signal of which only some cases matter.
struct Goal {
  Signal value = 0;
  Signal care = 0;
};

Goal goal_of(Rule rule) {
  Goal goal;
  for (int n = 0; n < 32; ++n) {
    const auto bit = [&](CircuitInput input) { return (n >> input) & 1; };
    const int neighbours = bit(ones) + 2 * (bit(carry) + bit(twos)) + 4 * bit(fours) - bit(cell);
    if (neighbours < 0 || neighbours > 8) continue;
    goal.care |= Signal{1} << n;
    goal.value |= Signal{rule.next(bit(cell) != 0, neighbours)} << n;
  }
  return goal;
}

/// A circuit under construction. A search that fails leaves it as it was.
class CircuitBuilder {
 public:
  [[nodiscard]] const std::vector<Gate>& gates() const { return gates_; }
  [[nodiscard]] Signal signal(int number) const { return signals_[static_cast<std::size_t>(number)]; }

  /// Returns the number of its output.
  int add(Gate gate) {
    Signal output = 0;
    for (unsigned row = 0; row < 8; ++row) output |= ((gate.table >> row) & 1) != 0 ? cases_of(gate.inputs, row) : 0;
    gates_.push_back(gate);
    signals_.push_back(output);
    return count() - 1;
  }

  /// Adds the gate on those inputs that meets the goal, if there is one.
  std::optional<int> add_gate_for(Goal goal, std::array<int, 3> inputs) {
    unsigned table = 0;
    for (unsigned row = 0; row < 8; ++row) {
      const Signal cases = cases_of(inputs, row) & goal.care;
      if ((cases & goal.value) == 0) continue;
      if ((cases & ~goal.value) != 0) return std::nullopt;
      table |= 1U << row;
    }
    return add({inputs, table});
  }

  /// Meets the goal with a chain of gates, of which each but the first takes the one before it.
  bool add_chain(Goal goal, int length) {
    for (int a = 0; a < count(); ++a) {
      for (int b = 0; b < a; ++b) {
        if (length > 1 && add_chain_ending_on(goal, length, a, b)) return true;
        for (int c = 0; c < b && length == 1; ++c) {
          if (add_gate_for(goal, {a, b, c})) return true;
        }
      }
    }
    return false;
  }

  /// The same after any one gate, which the chain may use as it does the inputs.
  bool add_helper_and_chain(Goal goal, int length) {
    for (int a = 0; a < circuit_inputs; ++a) {
      for (int b = 0; b < a; ++b) {
        for (int c = 0; c < b; ++c) {
          for (unsigned table = 2; table < 256; table += 2) {  // A signal's opposite would serve as well.
            add({{a, b, c}, table});
            if (add_chain(goal, length)) return true;
            gates_.pop_back();
            signals_.pop_back();
          }
        }
      }
    }
    return false;
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(signals_.size()); }
  [[nodiscard]] Signal where(int number, unsigned bit) const {
    return (bit & 1) != 0 ? signal(number) : ~signal(number);
  }
  [[nodiscard]] Signal cases_of(std::array<int, 3> inputs, unsigned row) const {
    return where(inputs[0], row >> 2) & where(inputs[1], row >> 1) & where(inputs[2], row);
  }

  /// In each of the four quarters into which two signals cut the cases, the last gate can give a constant, or pass on
  /// the rest of the chain, or its opposite.
  bool add_chain_ending_on(Goal goal, int length, int a, int b) {
    std::array<Signal, 4> mixed{};
    unsigned mixed_count = 0;
    Signal care = 0;
    for (unsigned quarter = 0; quarter < 4; ++quarter) {
      const Signal cases = where(a, quarter >> 1) & where(b, quarter) & goal.care;
      if ((cases & goal.value) != 0 && (cases & ~goal.value) != 0) care |= mixed[mixed_count++] = cases;
    }
    for (unsigned opposites = 0; opposites < 1U << mixed_count; opposites += 2) {
      Goal rest{goal.value, care};
      for (unsigned i = 0; i < mixed_count; ++i) rest.value ^= ((opposites >> i) & 1) != 0 ? mixed[i] : 0;
      if (add_chain(rest, length - 1)) return add_gate_for(goal, {a, b, count() - 1}).has_value();
    }
    return false;
  }

  std::vector<Signal> signals_{0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000};
  std::vector<Gate> gates_;
};

/// One gate for each of the three values of carry + twos, and three to choose among them.
void add_any_rule(CircuitBuilder& circuit, Goal goal) {
  constexpr unsigned a_then_b_else_c = 0xca;
  const auto answer_where = [&](Signal cases) {
    return circuit.add_gate_for({goal.value, goal.care & cases}, {ones, fours, cell}).value();
  };
  const int of_none = answer_where(~(circuit.signal(carry) | circuit.signal(twos)));
  const int of_one = answer_where(circuit.signal(carry) ^ circuit.signal(twos));
  const int of_both = answer_where(circuit.signal(carry) & circuit.signal(twos));
  const int without_carry = circuit.add({{twos, of_one, of_none}, a_then_b_else_c});
  const int with_carry = circuit.add({{twos, of_both, of_one}, a_then_b_else_c});
  circuit.add({{carry, with_carry, without_carry}, a_then_b_else_c});
}

}  // namespace

std::vector<Gate> circuit_for(Rule rule) {
  const Goal goal = goal_of(rule);
  CircuitBuilder circuit;
  const bool found = circuit.add_chain(goal, 1) || circuit.add_chain(goal, 2) || circuit.add_chain(goal, 3) ||
                     circuit.add_helper_and_chain(goal, 2) || circuit.add_chain(goal, 4);
  if (!found) add_any_rule(circuit, goal);
  return circuit.gates();
}

std::string source_of(const std::vector<Gate>& circuit) {
  std::string text = "FUNCTION uint own_rule(uint s0, uint s1, uint s2, uint s3, uint s4) {\n";
  int next = circuit_inputs;
  for (const auto& [inputs, table] : circuit)
    text += fmt::format("  GATE(s{}, {:#04x}, s{}, s{}, s{});\n", next++, table, inputs[0], inputs[1], inputs[2]);
  return text + fmt::format("  return s{};\n}}\n", next - 1);
}

}  // namespace doline
