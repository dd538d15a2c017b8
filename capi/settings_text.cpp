#include "capi/settings_text.hpp"

#include <utility>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline::capi {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Removes the text before the first of those characters, and returns it.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_value(std::string_view& text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return take_until(text, blanks);
  const std::size_t end = text.find(text[0], 1);
  if (end == std::string_view::npos) refuse("the quote in {} is not closed", in_quotes(text));
  return std::exchange(text, text.substr(end + 1)).substr(1, end - 1);
}

}  // namespace

Layer parse_settings(std::string_view text, const Settings& settings) {
  Layer layer;
  while (!(text = trim(text)).empty()) {
    const std::string name = replaced(lower(take_until(text, "= \t\r\n")), "-", "_");
    const Setting* const setting = find_setting(settings, name);
    if (setting == nullptr) {
      const std::vector<std::string> names = names_of(settings);
      refuse("there is no setting {}; {}", in_quotes(name), suggestion(name, names, "use " + one_of(names)));
    }
    const bool has_value = (text = trim(text)).starts_with('=');
    if (!has_value && setting->type != ValueType::toggle)
      refuse("{0} needs a value, as {0}={1}", name, setting->placeholder);
    if (has_value) text = trim(text.substr(1));

    Written& written = layer[name];
    written.place = name;
    if (!setting->repeats()) written.values.clear();
    written.values.emplace_back(has_value ? take_value(text) : "true");
  }
  return layer;
}

}  // namespace doline::capi
