#include "evolve/classic/scan.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include <utility>
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

Instruction with_registers(Op op, int a, int b = 0, int c = 0) {
  return {op, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b), static_cast<std::uint8_t>(c)};
}

Instruction with_constant(Op op, int a, int b, int constant) {
  return {op, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b), 0, static_cast<std::int16_t>(constant)};
}

Instruction increment(int target, int amount) { return with_constant(Op::inc, target, 0, amount); }

/// Writes a scan as it is at `start` in a program.
void write_scan(std::vector<Instruction>& code, const Scan& scan, int origin, int start) {
  // Counting down to 1, a coordinate falls at the end of its loop. Counting down to 0, it falls at the top.
  const bool falls_first = origin == 0;
  const int row = start + 2;
  const int cell = row + (falls_first ? 2 : 1);
  const int next = start + length_of(scan) - (falls_first ? 2 : 4);
  code.push_back(with_constant(Op::set, scan_zero, 0, 0));
  code.push_back(with_registers(Op::size, scan_seen, scan_y));
  if (falls_first) code.push_back(increment(scan_y, -1));
  code.push_back(with_registers(Op::size, scan_x, scan_seen));
  if (falls_first) code.push_back(increment(scan_x, -1));
  append_guard(code, Guard(), scan_x, scan_y, next);
  for (const Guard& guard : scan) append_guard(code, guard, scan_x, scan_y, next);
  code.push_back(with_registers(Op::place, scan_x, scan_y));
  code.push_back({Op::jmp});
  if (!falls_first) code.push_back(increment(scan_x, -1));
  code.push_back(with_constant(Op::jlt, scan_zero, scan_x, cell));
  if (!falls_first) code.push_back(increment(scan_y, -1));
  code.push_back(with_constant(Op::jlt, scan_zero, scan_y, row));
}

/// What the instructions at `at` test, if they are a guard. The caller checks them in full.
Guard guess_guard(std::span<const Instruction> code, std::size_t at) {
  const auto amount = [&](int target) {
    return at < code.size() && code[at].op == Op::inc && code[at].a == target ? code[at++].k : 0;
  };
  Guard guard;
  guard.dx = amount(scan_x);
  guard.dy = amount(scan_y);
  at += 1U + (guard.dx != 0 ? 1U : 0U) + (guard.dy != 0 ? 1U : 0U);
  guard.value = -amount(scan_seen);
  guard.equal = at < code.size() && code[at].op == Op::jne;
  return guard;
}

std::string offset_text(const Guard& guard) {
  if (guard.dy == 0) return fmt::format("x{:+}", guard.dx);
  if (guard.dx == 0) return fmt::format("y{:+}", guard.dy);
  return fmt::format("(x{:+}, y{:+})", guard.dx, guard.dy);
}

std::string test_text(const Guard& guard, Sight sight) {
  if (guard.value == -1) return guard.equal ? "no cell" : "a cell";
  const std::array names{"empty", sight == Sight::owner ? "mine" : "taken", "theirs", "rock"};
  return fmt::format("{}{}", guard.equal ? "" : "not ", names.at(static_cast<std::size_t>(guard.value)));
}

}  // namespace

int length_of(const Guard& guard) {
  return 2 + (guard.dx != 0 ? 2 : 0) + (guard.dy != 0 ? 2 : 0) + (guard.value != 0 ? 1 : 0);
}

int length_of(const Scan& scan) {
  int length = scan_overhead;
  for (const Guard& guard : scan) length += length_of(guard);
  return length;
}

void append_guard(std::vector<Instruction>& code, const Guard& guard, int x, int y, int otherwise) {
  const auto add = [&](int target, int amount) {
    if (amount != 0) code.push_back(increment(target, amount));
  };
  add(x, guard.dx);
  add(y, guard.dy);
  code.push_back(with_registers(Op::look, scan_seen, x, y));
  add(x, -guard.dx);
  add(y, -guard.dy);
  add(scan_seen, -guard.value);
  code.push_back(with_constant(guard.equal ? Op::jne : Op::jeq, scan_seen, scan_zero, otherwise));
}

void append_scan(std::vector<Instruction>& code, const Scan& scan, int origin) {
  write_scan(code, scan, origin, static_cast<int>(code.size()));
}

std::optional<Scan> scan_at(std::span<const Instruction> code, int start, int origin) {
  const std::span<const Instruction> rest = code.subspan(static_cast<std::size_t>(start));
  if (rest.size() < scan_overhead || rest[0] != with_constant(Op::set, scan_zero, 0, 0) || rest[1].op != Op::size)
    return std::nullopt;
  Scan scan;
  scan.reserve(max_guards);
  for (std::size_t at = origin == 0 ? 7 : 5; at < rest.size() && rest[at].op != Op::place;) {
    const Guard guard = guess_guard(rest, at);
    const int distance = std::max(std::abs(guard.dx), std::abs(guard.dy));
    if (scan.size() == max_guards || distance == 0 || distance > max_offset || guard.value < -1 || guard.value > 3)
      return std::nullopt;
    scan.push_back(guard);
    at += static_cast<std::size_t>(length_of(guard));
  }
  std::vector<Instruction> expected;
  expected.reserve(static_cast<std::size_t>(length_of(scan)));
  write_scan(expected, scan, origin, start);
  if (expected.size() > rest.size() || !std::ranges::equal(expected, rest.first(expected.size()))) return std::nullopt;
  return scan;
}

std::string summary_of(const Scan& scan, Sight sight) {
  Scan nearest_first = scan;
  std::ranges::stable_sort(nearest_first, {},
                           [](const Guard& guard) { return std::abs(guard.dx) + std::abs(guard.dy); });
  std::map<std::string, std::vector<std::string>> places;
  for (const Guard& guard : nearest_first) places[test_text(guard, sight)].push_back(offset_text(guard));
  std::string text = "first empty cell";
  for (const char* joint = " with"; const auto& [test, offsets] : places)
    text += fmt::format("{} {} at {}", std::exchange(joint, ";"), test, listed(offsets, "and"));
  return text;
}

}  // namespace doline
