#include "cli/manual.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/version.hpp"

namespace doline::cli {
namespace {

/// Moves the groups that all commands have into the result, so that a document gives them once.
std::vector<FlagGroup> take_shared_groups(std::vector<CommandPage>& pages) {
  std::vector<FlagGroup> shared = pages.front().groups;
  for (const CommandPage& page : pages) {
    std::erase_if(shared, [&](const FlagGroup& group) { return std::ranges::count(page.groups, group) == 0; });
  }
  for (CommandPage& page : pages) {
    std::erase_if(page.groups, [&](const FlagGroup& group) { return std::ranges::count(shared, group) > 0; });
  }
  return shared;
}

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

std::string markdown_table(const FlagGroup& group, std::string_view heading_level) {
  constexpr std::string_view markup = "\\|*<`";
  std::string text =
      fmt::format("\n{} {}\n\n| flag | meaning | default |\n|---|---|---|\n", heading_level, group.heading);
  for (const Flag& flag : group.flags) {
    text += fmt::format("| `{}` | {} | {} |\n", with_backslashes(flag.synopsis(), "|"),
                        with_backslashes(flag.help, markup), with_backslashes(flag.usual, markup));
  }
  return text;
}

/// `\&` keeps a leading dot or quote from being read as a request.
std::string roff_text(std::string_view text) { return "\\&" + with_backslashes(text, "\\-"); }

std::string roff_list(const FlagGroup& group, std::string_view heading_macro) {
  std::string text = fmt::format("{} {}\n", heading_macro, roff_text(group.heading));
  for (const Flag& flag : group.flags)
    text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff_text(flag.synopsis()), roff_text(flag.description()));
  return text;
}

}  // namespace

std::string markdown_manual(std::vector<CommandPage> pages) {
  std::string text =
      "# Flag reference\n\n"
      "`doline reference markdown` generates this page. [The command line](command-line.md) explains how to write "
      "values and config files.\n\n| command | job |\n|---|---|\n";
  for (const CommandPage& page : pages)
    text += fmt::format("| [`{0}`](#doline-{0}) | {1} |\n", page.usage.name, page.usage.summary);
  for (const FlagGroup& group : take_shared_groups(pages)) text += markdown_table(group, "##");
  for (const CommandPage& page : pages) {
    text +=
        fmt::format("\n## doline {}\n\n{}.\n\n```text\n{}\n\n", page.usage.name, page.usage.summary, page.synopsis());
    for (const std::string& example : page.usage.examples)
      text += fmt::format("doline {} {}\n", page.usage.name, example);
    text += "```\n";
    for (const FlagGroup& group : page.groups) text += markdown_table(group, "###");
  }
  return text;
}

std::string man_page(std::vector<CommandPage> pages) {
  std::string text = fmt::format(
      ".TH DOLINE 1 \"\" \"doline {}\"\n.nh\n.ad l\n.SH NAME\ndoline \\- {}\n.SH SYNOPSIS\n\\fBdoline\\fR COMMAND "
      "[FLAGS]\n"
      ".SH DESCRIPTION\nThe same flags and seed always give the same result. Defaults are in brackets.\n",
      version(), program_summary);
  for (const CommandPage& page : pages)
    text += fmt::format(".TP\n.B {}\n{}\n", page.usage.name, roff_text(page.usage.summary));
  for (const FlagGroup& group : take_shared_groups(pages)) text += roff_list(group, ".SS");
  for (const CommandPage& page : pages) {
    text += fmt::format(".SH {}\n{}.\n", roff_text(page.synopsis()), roff_text(page.usage.summary));
    text += ".SS Examples\n";
    for (const std::string& example : page.usage.examples)
      text += fmt::format(".HP\ndoline {} {}\n", page.usage.name, roff_text(example));
    for (const FlagGroup& group : page.groups) text += roff_list(group, ".SS");
  }
  return text +
         ".SH EXIT STATUS\n.TP\n0\nDone.\n.TP\n1\nFailed.\n.TP\n2\nWrong usage or input.\n"
         ".TP\n75\nOut of time, and saved.\n.TP\n128 + signal\nInterrupted.\n"
         ".SH SEE ALSO\nThe full manual is installed in share/doc/doline.\n";
}

}  // namespace doline::cli
