#include "kernels/base/setting.hpp"

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {

Settings operator+(Settings left, const Settings& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

std::string flag_of(std::string_view name) {
  std::string flag = fmt::format("--{}", name);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string to_text(const Value& value) {
  return std::visit(
      []<class Held>(const Held& held) -> std::string {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return "";
        } else if constexpr (std::is_same_v<Held, std::vector<std::string>>) {
          return join(held, " ");
        } else if constexpr (std::is_same_v<Held, std::vector<std::int64_t>>) {
          std::string text;
          for (const std::int64_t number : held) text += fmt::format("{}{}", text.empty() ? "" : ",", number);
          return text;
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

std::string flag_words(const Setting& setting, const Value& value) {
  if (value == Value() || value == Value(false)) return "";
  if (setting.placeholder.empty()) return " " + flag_of(setting.name);
  const auto* items = std::get_if<std::vector<std::string>>(&value);
  std::string words;
  for (const std::string& item : items != nullptr ? *items : std::vector{to_text(value)}) {
    words += fmt::format(" {}{}{}", flag_of(setting.name), item.starts_with('-') ? '=' : ' ', shell_word(item));
  }
  return words;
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

Record store(const Settings& settings) {
  Record record;
  for (const Setting& setting : settings) {
    Value value = setting.get();
    if (value != Value() && value != Value(std::vector<std::string>())) record.emplace_back(setting.name, value);
  }
  return record;
}

void restore(const Settings& settings, const Record& record) {
  for (const Setting& setting : settings) {
    const Value value = lookup(record, setting.name);
    blame(setting.name, [&] {
      if (const auto* items = std::get_if<std::vector<std::string>>(&value)) {
        for (const std::string& item : *items) setting.set(item);
      } else if (value != Value()) {
        setting.set(to_text(value));
      }
    });
  }
}

void check_ranges(const Settings& settings) {
  for (const Setting& setting : settings) {
    const Value value = setting.get();
    if (value == Value() || std::holds_alternative<std::vector<std::string>>(value)) continue;
    blame(flag_of(setting.name), [&] { setting.set(to_text(value)); });
  }
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower(trim(text)));
  if (found == choices.end()) refuse("{} is not known; use {}", in_quotes(text), one_of(choices));
  return static_cast<std::size_t>(found - choices.begin());
}

Setting switch_setting(std::string name, bool& field, std::string help) {
  return {std::move(name), "", std::move(help),
          [&field](std::string_view text) {
            field = text == "1" || (text != "0" && parse_choice(text, {"true", "false"}) == 0);
          },
          [&field] { return Value(field); }};
}

Setting share_setting(std::string name, double& field, std::string help) {
  return {std::move(name), "SHARE", std::move(help), [&field](std::string_view text) { field = parse_share(text); },
          [&field] { return Value(field); }};
}

Setting text_setting(std::string name, std::string placeholder, std::string& field, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&field](std::string_view text) {
            if (text.empty()) refuse("the value is empty");
            field = text;
          },
          [&field] { return field.empty() ? Value() : Value(field); }};
}

Setting list_setting(std::string name, std::string placeholder, std::vector<std::string>& field, std::string help) {
  return {std::move(name), std::move(placeholder), std::move(help),
          [&field](std::string_view text) {
            if (text.empty()) refuse("the value is empty");
            field.emplace_back(text);
          },
          [&field] { return Value(field); }};
}

Setting seed_setting(std::uint64_t& field) {
  return {"seed", "N", "The same seed always gives the same result [drawn and reported]",
          [&field](std::string_view text) { field = parse_unsigned(text); }, [&field] { return Value(field); }};
}

}  // namespace doline
