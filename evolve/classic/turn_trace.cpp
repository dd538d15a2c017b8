#include "evolve/classic/turn_trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "evolve/classic/classic_forms.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// Notes the first calls of a turn, and the last.
struct CallLog {
  static constexpr int most = 12;

  const ClassicCode& program;
  WideView view;
  std::string first{};
  std::string last{};
  int calls = 0;

  [[nodiscard]] std::string outcome(const Instruction& call, const Machine& after, int cell) const {
    if (call.op == Op::size) return fmt::format("{} by {}", program.width, program.height);
    const std::string where =
        cell < 0 ? "off the board" : fmt::format("cell ({}, {})", cell % program.width + 1, cell / program.width + 1);
    if (call.op == Op::look) return fmt::format("{} gives {}", where, after.r[call.a]);
    const std::string attempt = fmt::format("at {},{}: {}", after.r[call.a], after.r[call.b], where);
    if (cell < 0) return attempt + ", refused";
    return attempt + (view.taken(cell) ? " is full, refused" : "");
  }

  void called(const Instruction& call, const Machine& after, int cell) {
    last = fmt::format("  {:>4}  {:<15}{}\n", &call - program.code, instruction_text(classic_forms, call),
                       outcome(call, after, cell));
    if (++calls <= most) first += std::exchange(last, "");
  }
  static bool stop_at_jump(const Machine& /*machine*/, int /*target*/) { return false; }
};

}  // namespace

Turn run_traced_turn(const ClassicCode& program, Machine& machine, WideView view, std::string& trace) {
  CallLog log{program, view};
  const Turn turn = run_turn(program, machine, view, log);
  trace += log.first;
  if (const int untold = log.calls - CallLog::most - 1; untold > 0)
    trace += fmt::format("        ({})\n", counted(untold, "more call"));
  trace += log.last;
  trace += fmt::format("  {}{}; registers", counted(turn.instructions, "instruction"),
                       turn.out_of_fuel ? ", out of fuel" : "");
  for (int i = 0; i < register_count; ++i) trace += fmt::format(" r{}={}", i, machine.r[i]);
  trace += '\n';
  return turn;
}

}  // namespace doline
