#include "settings/record.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {

std::string to_text(const Value& value) {
  return std::visit(
      []<class Held>(const Held& held) -> std::string {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return "";
        } else if constexpr (std::is_same_v<Held, std::vector<std::string>>) {
          return fmt::format("{}", fmt::join(held, " "));
        } else if constexpr (std::is_same_v<Held, std::vector<std::int64_t>>) {
          return fmt::format("{}", fmt::join(held, ","));
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

std::vector<std::string> texts_of(const Value& value) {
  if (const auto* items = std::get_if<std::vector<std::string>>(&value)) return *items;
  if (value == Value()) return {};
  return {to_text(value)};
}

Value lookup(const Record& record, std::string_view name) {
  const auto found = std::ranges::find(record, name, &Record::value_type::first);
  return found == record.end() ? Value() : found->second;
}

std::int64_t lookup_integer(const Record& record, std::string_view name, std::int64_t least, std::int64_t most) {
  const Value value = lookup(record, name);
  if (value == Value()) refuse("'{}' is missing", name);
  return blame(name, [&] { return parse_integer(to_text(value), least, most); });
}

void assign(Record& record, std::string_view name, Value value) {
  const auto found = std::ranges::find(record, name, &Record::value_type::first);
  if (found == record.end()) {
    record.emplace_back(name, std::move(value));
  } else {
    found->second = std::move(value);
  }
}

}  // namespace doline
