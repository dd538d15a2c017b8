#include "cli/help.hpp"

#include <fmt/format.h>

#include "kernels/base/refuse.hpp"

namespace doline::cli {
namespace {

constexpr std::size_t help_indent = 28;
constexpr std::size_t help_width = 100;

std::string describe(const Setting& setting) {
  std::string text = spelled(marked(setting.help), as_flag);
  const std::string usual = setting.placeholder.empty() || text.ends_with(']') ? "" : to_text(setting.get());
  if (!usual.empty()) text += fmt::format(" [{}]", usual);

  std::string result;
  std::string line =
      fmt::format("  {}{} {}", setting.name == "output" ? "-o, " : "", flag_of(setting.name), setting.placeholder);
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
  std::string text =
      "doline digs caves with cellular automata, and evolves programs that play a board game.\n\n"
      "Usage: doline COMMAND [FLAGS]\n\n";
  for (const auto& command : commands)
    text += fmt::format("  {:<10}{}\n", command->usage().name, command->usage().summary);
  return text +
         "\ndoline COMMAND --help shows its flags and their defaults; doline --version shows the version.\n\n"
         "Example:\n  doline cave --scale 3 -o cave.png\n";
}

std::string help_for(Command& command) {
  const Usage usage = command.usage();
  std::string text = fmt::format("{}.\n\nUsage: doline {} {}{}[FLAGS]\n\n", usage.summary, usage.name, usage.operands,
                                 usage.operands.empty() ? "" : " ");
  CommonOptions common;
  for (const Setting& setting : command.settings() + settings_of(common)) text += describe(setting);
  text += "\nExamples:\n";
  for (const std::string& example : usage.examples) text += fmt::format("  doline {} {}\n", usage.name, example);
  return text;
}

}  // namespace doline::cli
