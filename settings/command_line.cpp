#include "settings/command_line.hpp"

#include <fmt/format.h>
#include "kernels/base/text.hpp"

namespace doline {

std::string flag_of(std::string_view name) { return "--" + replaced(name, "_", "-"); }

std::string flags_for(const Settings& settings, const Record& values) {
  std::string words;
  for (const Setting& setting : settings) {
    const Value value = lookup(values, setting.name);
    if (value == Value() || value == Value(false)) continue;
    if (setting.type == ValueType::toggle) {
      words += " " + flag_of(setting.name);
      continue;
    }
    for (const std::string& item : texts_of(value))
      words += fmt::format(" {}{}{}", flag_of(setting.name), item.starts_with('-') ? '=' : ' ', shell_word(item));
  }
  return words;
}

}  // namespace doline
