#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command_page.hpp"
#include "kernels/base/refuse.hpp"

namespace doline::cli {
namespace {

constexpr std::size_t help_indent = 28;
constexpr std::size_t help_width = 100;

std::string help_lines(const Flag& flag) {
  const std::string text = flag.description();
  std::string result;
  std::string line = "  " + flag.synopsis();
  const auto end_line = [&] { result += std::exchange(line, "") + '\n'; };
  if (line.size() >= help_indent) end_line();
  for (const std::string_view word : split(text, ' ')) {
    if (line.size() + 1 + word.size() > help_width) end_line();
    line.resize(std::max(line.size() + 1, help_indent + 1), ' ');
    line += word;
  }
  end_line();
  return result;
}

}  // namespace

std::string overview(const std::vector<std::unique_ptr<Command>>& commands) {
  std::string text = fmt::format("doline {}.\n\nUsage: doline COMMAND [FLAGS]\n\n", program_summary);
  for (const auto& command : commands)
    text += fmt::format("  {:<11}{}\n", command->usage().name, command->usage().summary);
  return text +
         "\ndoline COMMAND --help shows its flags and their defaults; doline --version shows the version.\n\n"
         "Example:\n  doline cave --scale 3 -o cave.png\n";
}

std::string help_for(Command& command) {
  const CommandPage page = page_of(command);
  std::string text = fmt::format("{}.\n\nUsage: {}\n\nExamples:\n", page.usage.summary, page.synopsis());
  for (const std::string& example : page.usage.examples)
    text += fmt::format("  doline {} {}\n", page.usage.name, example);
  for (const FlagGroup& group : page.groups) {
    text += fmt::format("\n{}:\n", group.heading);
    for (const Flag& flag : group.flags) text += help_lines(flag);
  }
  return text;
}

}  // namespace doline::cli
