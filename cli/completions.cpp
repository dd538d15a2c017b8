#include "cli/completions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace doline::cli {
namespace {

/// The first clause of a help text, without the characters that a shell would read as syntax in a description.
std::string hint_from(std::string_view help) {
  for (const std::string_view end : {". ", "; "}) help = help.substr(0, help.find(end));
  std::string hint(help);
  std::erase_if(hint, [](char letter) { return std::string_view(R"("\$`[])").find(letter) != std::string_view::npos; });
  return hint;
}

std::vector<std::string> spellings_of(const Flag& flag) {
  return flag.short_name.empty() ? std::vector{flag.name} : std::vector{flag.name, flag.short_name};
}

std::string bash_case(const CommandPage& page) {
  std::string values;
  std::vector<std::string> names{"--help"};
  for (const Flag& flag : page.flags()) {
    names.push_back(flag.name);
    if (flag.placeholder.empty()) continue;
    values += fmt::format("        {}) words='{}'{} ;;\n", fmt::join(spellings_of(flag), "|"),
                          fmt::join(flag.words, " "), flag.takes_path ? " files=yes" : "");
  }
  return fmt::format(
      "    {})\n      case $previous in\n{}"
      "        *) if [[ $current == -* ]]; then words='{}'; else files=yes; fi ;;\n      esac ;;\n",
      page.usage.name, values, fmt::join(names, " "));
}

std::string zsh_case(const CommandPage& page) {
  std::string text = fmt::format("    {}) _arguments \\\n", page.usage.name);
  for (const Flag& flag : page.flags()) {
    const std::string words = flag.words.empty() ? " " : fmt::format("({})", fmt::join(flag.words, " "));
    const std::string value = flag.placeholder.empty() ? "" : ":value:" + (flag.takes_path ? "_files" : words);
    for (const std::string& name : spellings_of(flag))
      text += fmt::format("      \"*{}[{}]{}\" \\\n", name, hint_from(flag.help), value);
  }
  return text + "      '--help[Show the flags]' '*:file:_files' ;;\n";
}

}  // namespace

std::string bash_completions(const std::vector<CommandPage>& pages) {
  std::string cases;
  std::vector<std::string> names;
  for (const CommandPage& page : pages) {
    cases += bash_case(page);
    names.push_back(page.usage.name);
  }
  return fmt::format(R"(_doline() {{
  local current=$2 previous=$3 words='' files='' command=${{COMP_WORDS[1]}}
  ((COMP_CWORD > 1)) || command=''
  case $command in
    '') words='{}' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current"; [[ -z $files ]] || compgen -f -- "$current")
}}
complete -o filenames -F _doline doline
)",
                     fmt::join(names, " "), cases);
}

std::string zsh_completions(const std::vector<CommandPage>& pages) {
  std::string cases;
  std::string commands;
  for (const CommandPage& page : pages) {
    cases += zsh_case(page);
    commands += fmt::format("      \"{}:{}\"\n", page.usage.name, hint_from(page.usage.summary));
  }
  return fmt::format(R"(#compdef doline
_doline() {{
  if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe command subcommands
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _doline ]]; then _doline "$@"; else compdef _doline doline; fi
)",
                     commands, cases);
}

std::string fish_completions(const std::vector<CommandPage>& pages) {
  std::string text;
  for (const CommandPage& page : pages) {
    text += fmt::format("complete -c doline -n __fish_use_subcommand -f -a {} -d \"{}\"\n", page.usage.name,
                        hint_from(page.usage.summary));
    for (const Flag& flag : page.flags()) {
      text += fmt::format("complete -c doline -n '__fish_seen_subcommand_from {}' -l {}", page.usage.name,
                          flag.name.substr(2));
      if (!flag.short_name.empty()) text += " -s " + flag.short_name.substr(1);
      if (!flag.placeholder.empty()) text += flag.takes_path ? " -r" : " -x";
      if (!flag.words.empty()) text += fmt::format(" -a '{}'", fmt::join(flag.words, " "));
      text += fmt::format(" -d \"{}\"\n", hint_from(flag.help));
    }
  }
  return text;
}

}  // namespace doline::cli
