#include "io/base/config.hpp"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>

#include "io/base/input_file.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

std::string plain_name(std::string_view key) {
  std::string name = lower(key);
  std::ranges::replace(name, '-', '_');
  return name;
}

std::string scalar_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* truth = node.as_boolean()) return fmt::format("{}", truth->get());
  refuse("line {}: a setting must be a number, true, false, text in quotes, or a list of those",
         node.source().begin.line);
}

/// A list in a list is one value, such as a size or a rule.
std::string item_text(const toml::node& item, std::string_view name) {
  if (!item.is_array()) return scalar_text(item);
  std::vector<std::string> parts;
  for (const toml::node& part : *item.as_array()) parts.push_back(scalar_text(part));
  return fmt::format("{}", fmt::join(parts, name == "size" ? "x" : ","));
}

ConfigEntry entry_of(std::string_view table, std::string_view key, const toml::node& node) {
  ConfigEntry entry{plain_name(table), plain_name(key), {}, static_cast<int>(node.source().begin.line)};
  if (const auto* list = node.as_array()) {
    for (const toml::node& item : *list) entry.values.push_back(item_text(item, entry.name));
  } else {
    entry.values.push_back(scalar_text(node));
  }
  return entry;
}

toml::table parse_toml(std::string text) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  // toml++ recurses once for each dot in a key, without a limit.
  if (std::ranges::count(text, '.') > 5000) refuse("has over 5000 dots; write a long list of fills as FROM:TO:STEP");
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    refuse("line {}: this is not valid TOML; note that text needs quotes, as in size = \"64x64\" ({})",
           error.source().begin.line, error.description());
  }
}

}  // namespace

std::vector<ConfigEntry> read_config(const std::filesystem::path& path) {
  return blame(path.string(), [&] {
    const toml::table root = parse_toml(read_text(path, 1 << 20));
    std::vector<ConfigEntry> entries;
    for (const auto& [key, node] : root) {
      if (const auto* table = node.as_table()) {
        for (const auto& [name, value] : *table) entries.push_back(entry_of(key.str(), name.str(), value));
      } else {
        entries.push_back(entry_of("", key.str(), node));
      }
    }
    std::ranges::stable_sort(entries, {}, &ConfigEntry::line);
    return entries;
  });
}

}  // namespace doline
