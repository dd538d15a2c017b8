// What the declarations of a command's settings say about its flags. The help, the manual and the shell completions are
// all made from this.
#pragma once

#include "cli/command.hpp"

namespace doline::cli {

struct Flag {
  std::string name;         ///< `--output`
  std::string short_name;   ///< `-o`, or empty
  std::string placeholder;  ///< `FILE`, or empty for a switch
  std::string help;
  std::string usual;  ///< The default, or empty
  std::vector<std::string> words;
  bool takes_path = false;

  /// `-o, --output FILE`
  [[nodiscard]] std::string synopsis() const;

  /// With any default in brackets.
  [[nodiscard]] std::string description() const;

  bool operator==(const Flag&) const = default;
};

struct FlagGroup {
  std::string heading;
  std::vector<Flag> flags;

  bool operator==(const FlagGroup&) const = default;
};

struct CommandPage {
  Usage usage;
  std::vector<FlagGroup> groups;  ///< The common flags, and then the others in the order of their declarations.

  /// `doline match A B [FLAGS]`
  [[nodiscard]] std::string synopsis() const;

  [[nodiscard]] std::vector<Flag> flags() const;
};

inline constexpr std::string_view program_summary =
    "generates caves with cellular automata, and evolves programs that play a board game";

/// The command's settings must still be at their defaults.
[[nodiscard]] CommandPage page_of(Command& command);

[[nodiscard]] std::vector<CommandPage> all_pages();

}  // namespace doline::cli
