#include "evolve/kind/program_diff.hpp"

#include <algorithm>

namespace doline {
namespace {

struct DiffLine {
  std::string text;
  std::size_t key;  ///< Lines that count as the same have the same.
};

std::vector<DiffLine> diff_lines(const ProgramKind& kind, const Program& whole) {
  std::vector<DiffLine> lines;
  if (whole.code.empty()) return lines;
  const Program program = kind.readable(whole);
  const std::hash<std::string> hash;
  for (const auto& [first, length, summary] : kind.parts_of(program)) {
    if (!summary.empty()) lines.push_back({summary, hash(summary)});
    for (int at = first; at < first + length && summary.empty(); ++at) {
      Instruction instruction = program.code[static_cast<std::size_t>(at)];
      const std::string text = instruction_text(kind.forms, instruction);
      if (is_jump(instruction.op) && instruction.k != 0) set_operand(instruction, 'k', instruction.k - at);
      lines.push_back({text, hash(instruction_text(kind.forms, instruction))});
    }
  }
  return lines;
}

}  // namespace

std::vector<std::string> program_diff(const ProgramKind& kind, const Program& before, const Program& after) {
  const std::vector<DiffLine> old_lines = diff_lines(kind, before);
  const std::vector<DiffLine> new_lines = diff_lines(kind, after);
  // The length of the longest common subsequence of what follows each two places.
  std::vector common(old_lines.size() + 1, std::vector<std::uint16_t>(new_lines.size() + 1));
  for (std::size_t i = old_lines.size(); i-- > 0;) {
    for (std::size_t j = new_lines.size(); j-- > 0;) {
      common[i][j] = old_lines[i].key == new_lines[j].key ? static_cast<std::uint16_t>(common[i + 1][j + 1] + 1)
                                                          : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  std::vector<std::string> diff;
  for (std::size_t i = 0, j = 0; i < old_lines.size() || j < new_lines.size();) {
    const bool has_both = i < old_lines.size() && j < new_lines.size();
    if (has_both && old_lines[i].key == new_lines[j].key) {
      ++i;
      ++j;
    } else if (has_both ? common[i + 1][j] >= common[i][j + 1] : i < old_lines.size()) {
      diff.push_back("- " + old_lines[i++].text);
    } else {
      diff.push_back("+ " + new_lines[j++].text);
    }
  }
  return diff;
}

}  // namespace doline
