#include "evolve/classic/blocks.hpp"

#include <algorithm>
#include <numeric>

namespace doline {
namespace {

/// For each place between two instructions, whether a jump passes over it. Place i comes before instruction i.
std::vector<bool> crossed_places(const std::vector<Instruction>& code) {
  std::vector<int> openings(code.size() + 2);
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (!is_jump(code[at].op) || code[at].k == 0) continue;
    const auto target = static_cast<std::size_t>(code[at].k);
    ++openings[std::min(at, target) + 1];
    --openings[target > at ? target : at + 1];
  }
  std::partial_sum(openings.begin(), openings.end(), openings.begin());
  return {openings.begin(), openings.end()};
}

}  // namespace

std::vector<CodeBlock> blocks_of(const Program& classic) {
  const std::vector<Instruction>& code = classic.code;
  const std::vector<bool> crossed = crossed_places(code);
  std::vector<CodeBlock> blocks;
  for (std::size_t start = 0; start < code.size(); start += static_cast<std::size_t>(blocks.back().length())) {
    CodeBlock& block = blocks.emplace_back(CodeBlock{scan_at(code, static_cast<int>(start), classic.rules.origin)});
    // A jump from before the scan would have crossed its start, and one from after it crosses its end.
    if (block.scan && !crossed[start + static_cast<std::size_t>(block.length())]) continue;
    block.scan.reset();
    for (std::size_t at = start; at == start || crossed[at]; ++at) {
      Instruction& copy = block.code.emplace_back(code[at]);
      if (is_jump(copy.op)) set_operand(copy, 'l', copy.k == 0 ? CodeBlock::restart : copy.k - static_cast<int>(start));
    }
  }
  return blocks;
}

std::vector<Instruction> code_of(const std::vector<CodeBlock>& blocks, int origin) {
  int length = 0;
  for (const CodeBlock& block : blocks) length += block.length();
  std::vector<Instruction> code;
  code.reserve(static_cast<std::size_t>(length));
  for (const CodeBlock& block : blocks) {
    const auto start = static_cast<int>(code.size());
    if (block.scan) append_scan(code, *block.scan, origin);
    for (Instruction copy : block.code) {
      if (is_jump(copy.op)) set_operand(copy, 'l', copy.k == CodeBlock::restart ? 0 : (start + copy.k) % length);
      code.push_back(copy);
    }
  }
  return code;
}

Program reachable_part(const Program& classic) {
  const std::vector<Instruction>& code = classic.code;
  std::vector<int> reached(code.size());
  for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
    std::size_t at = waiting.back();
    waiting.pop_back();
    for (; reached[at] == 0; at = (at + 1) % code.size()) {
      reached[at] = 1;
      if (is_jump(code[at].op)) waiting.push_back(static_cast<std::size_t>(code[at].k));
      if (code[at].op == Op::jmp) break;
    }
  }
  std::vector<int> new_places(code.size());
  std::exclusive_scan(reached.begin(), reached.end(), new_places.begin(), 0);
  Program live{classic.kind, {}, classic.rules, classic.game};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (reached[at] == 0) continue;
    Instruction& copy = live.code.emplace_back(code[at]);
    if (is_jump(copy.op)) set_operand(copy, 'l', new_places[static_cast<std::size_t>(copy.k)]);
  }
  return live;
}

}  // namespace doline
