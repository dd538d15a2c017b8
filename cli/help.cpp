#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "settings/command_line.hpp"

namespace doline::cli {
namespace {

constexpr std::size_t help_indent = 28;
constexpr std::size_t help_width = 100;

std::string describe(const Setting& setting) {
  const std::string usual = default_of(setting);
  const std::string text = spelled(marked(usual.empty() ? setting.help : setting.help + " [" + usual + "]"), as_flag);

  std::string result;
  std::string line =
      fmt::format("  {}{} {}", setting.is(key::output) ? "-o, " : "", flag_of(setting.name), setting.placeholder);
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

/// The common flags, and then the groups in the order of their declarations.
std::string describe_all(const Settings& settings) {
  std::vector<std::pair<std::string_view, std::string>> groups{{"Common flags", ""}};
  for (const Setting& setting : settings) {
    if (setting.is_hidden) continue;
    const bool first = setting.is_common || setting.group.empty();
    auto group =
        first ? groups.begin() : std::ranges::find(groups, setting.group, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.insert(group, {setting.group, ""});
    group->second += describe(setting);
  }
  std::string text;
  for (const auto& [heading, lines] : groups) {
    if (!lines.empty()) text += fmt::format("\n{}:\n{}", heading, lines);
  }
  return text;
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
  text += "Examples:\n";
  for (const std::string& example : usage.examples) text += fmt::format("  doline {} {}\n", usage.name, example);
  CommonOptions common{.uses_device = usage.takes_device};
  return text + describe_all(command.settings() + settings_of(common));
}

}  // namespace doline::cli
