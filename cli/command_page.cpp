#include "cli/command_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "settings/command_line.hpp"

namespace doline::cli {
namespace {

Flag flag_for(const Setting& setting) {
  return {.name = flag_of(setting.name),
          .short_name = setting.is(key::output) ? "-o" : "",
          .placeholder = setting.placeholder,
          .help = spelled(marked(setting.help), as_flag),
          .usual = spelled(marked(default_of(setting)), as_flag),
          .words = setting.words,
          .takes_path = setting.type == ValueType::path || setting.placeholder.starts_with("FILE") ||
                        setting.placeholder.find("PLAYER") != std::string::npos};
}

}  // namespace

std::string Flag::synopsis() const {
  return (short_name.empty() ? "" : short_name + ", ") + name + (placeholder.empty() ? "" : " " + placeholder);
}

std::string Flag::description() const { return usual.empty() ? help : fmt::format("{} [{}]", help, usual); }

std::string CommandPage::synopsis() const {
  return fmt::format("doline {} {}{}[FLAGS]", usage.name, usage.operands, usage.operands.empty() ? "" : " ");
}

std::vector<Flag> CommandPage::flags() const {
  std::vector<Flag> all;
  for (const FlagGroup& group : groups) all.insert(all.end(), group.flags.begin(), group.flags.end());
  return all;
}

CommandPage page_of(Command& command) {
  CommandPage page{command.usage(), {{"Common flags", {}}}};
  CommonOptions common{.uses_device = page.usage.takes_device};
  for (const Setting& setting : command.settings() + settings_of(common)) {
    if (setting.is_hidden) continue;
    const bool first = setting.is_common || setting.group.empty();
    auto group = first ? page.groups.begin() : std::ranges::find(page.groups, setting.group, &FlagGroup::heading);
    if (group == page.groups.end()) group = page.groups.insert(group, {std::string(setting.group), {}});
    group->flags.push_back(flag_for(setting));
  }
  std::erase_if(page.groups, [](const FlagGroup& group) { return group.flags.empty(); });
  return page;
}

std::vector<CommandPage> all_pages() {
  std::vector<CommandPage> pages;
  for (const auto& command : all_commands()) pages.push_back(page_of(*command));
  return pages;
}

}  // namespace doline::cli
