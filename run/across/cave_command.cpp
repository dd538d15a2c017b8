#include "run/across/cave_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/grid/grid_file.hpp"
#include "run/cave/cave_request.hpp"

namespace doline {
namespace {

/// The words, each after a space, that give the setting this value in a shell. Empty if there is no value.
std::string flag_words(const Setting& setting, const Value& value) {
  if (value == Value() || value == Value(false)) return "";
  if (setting.placeholder.empty()) return " " + flag_of(setting.name);
  std::string words;
  for (const std::string& item : texts_of(value))
    words += fmt::format(" {}{}{}", flag_of(setting.name), item.starts_with('-') ? '=' : ' ', shell_word(item));
  return words;
}

}  // namespace

std::string cave_command_line(Record facts) {
  std::string line = "doline cave";
  if (!is_endless(facts))
    assign(facts, "size", to_string(Extent{lookup_integer(facts, "width"), lookup_integer(facts, "height")}));
  // These are facts, but not what was asked for. A cave that settled is the same as one that ran that number of steps.
  std::vector<std::string> left_out{"max_steps", "wall_share"};
  if (lookup(facts, "stage") != Value()) left_out.insert(left_out.end(), {"rule", "steps"});
  if (is_endless(facts)) left_out.emplace_back("edge");
  if (lookup(facts, "chunk") != Value()) left_out.emplace_back("window");
  if (to_text(lookup(facts, "scale")) == "1") left_out.emplace_back("scale");
  assign(facts, "count", lookup(facts, "frame"));
  CaveRequest request;
  for (const Setting& setting : settings_of(request)) {
    if (std::ranges::count(left_out, setting.name) == 0) line += flag_words(setting, lookup(facts, setting.name));
  }
  return line;
}

}  // namespace doline
