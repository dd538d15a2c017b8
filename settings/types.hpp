// Declaring a setting: a function for each type of value. It takes the name, the field, any limits, and the help.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "kernels/base/text.hpp"
#include "kernels/geometry.hpp"
#include "kernels/values.hpp"
#include "settings/setting.hpp"

namespace doline {

namespace key {
inline constexpr Key seed{"seed"};
inline constexpr Key input{"input"};
inline constexpr Key output{"output"};
}  // namespace key

[[nodiscard]] Setting switch_setting(SettingName name, bool& field, std::string help);
[[nodiscard]] Setting share_setting(SettingName name, double& field, std::string help, double most = 1);
[[nodiscard]] Setting share_setting(SettingName name, std::optional<double>& field, std::string help);

/// Seconds, or 0 for none.
[[nodiscard]] Setting time_setting(SettingName name, double& field, std::string help);

/// `check` refuses a size that is out of range.
[[nodiscard]] Setting size_setting(SettingName name, Extent& field, void (*check)(Extent), std::string help);

/// Within ±`limit`.
[[nodiscard]] Setting point_setting(SettingName name, std::string placeholder, std::optional<Point>& field,
                                    std::int64_t limit, std::string help);

[[nodiscard]] Setting text_setting(SettingName name, std::string placeholder, std::string& field, std::string help);
[[nodiscard]] Setting path_setting(SettingName name, std::string placeholder, std::string& field, std::string help);

/// The flag may repeat. The items stay text, and `type` is what each stands for.
[[nodiscard]] Setting list_setting(SettingName name, ValueType type, std::string placeholder,
                                   std::vector<std::string>& field, std::string help);

/// `-o`.
[[nodiscard]] Setting output_setting(std::vector<std::string>& field, std::string help);

/// It is drawn at random unless it is given.
[[nodiscard]] Setting seed_setting(Seed& field);

template <class Integer>
[[nodiscard]] Setting integer_setting(SettingName name, Integer& field, std::int64_t least, std::int64_t most,
                                      std::string help) {
  return {
      std::move(name),
      ValueType::integer,
      "N",
      std::move(help),
      [&field, least, most](std::string_view text) { field = static_cast<Integer>(parse_integer(text, least, most)); },
      [&field] { return Value(static_cast<std::int64_t>(field)); },
      [&field, least, most] { require_between(field, least, most); }};
}

/// A word, such as `auto`, and the number outside a setting's range that stands for it.
struct Word {
  const char* text;
  int number;
};

/// A whole number, or the word.
template <class Integer>
[[nodiscard]] Setting integer_setting(SettingName name, Integer& field, Word word, std::int64_t least,
                                      std::int64_t most, std::string help) {
  Setting setting{std::move(name),
                  ValueType::integer,
                  "N",
                  std::move(help),
                  [=, &field](std::string_view text) {
                    field =
                        static_cast<Integer>(lower(text) == word.text ? word.number : parse_integer(text, least, most));
                  },
                  [=, &field] { return field == word.number ? Value(word.text) : Value(std::int64_t{field}); },
                  [=, &field] {
                    if (field != word.number) require_between(field, least, most);
                  }};
  setting.words = {word.text};
  return setting;
}

/// `true`, `false`, `1` or `0`.
[[nodiscard]] bool parse_switch(std::string_view text);

/// One of some words. `choose` gets its position.
[[nodiscard]] Setting word_setting(SettingName name, const std::vector<std::string>& choices, std::string help,
                                   std::function<void(std::size_t)> choose, std::function<Value()> get);

/// `choices` names the enumerators in order.
template <class Enum>
[[nodiscard]] Setting choice_setting(SettingName name, Enum& field, const std::vector<std::string>& choices,
                                     std::string help) {
  Setting setting = word_setting(
      std::move(name), choices, std::move(help), [&field](std::size_t choice) { field = static_cast<Enum>(choice); },
      [&field, choices] { return Value(choices.at(static_cast<std::size_t>(field))); });
  setting.check = [&field, last = std::ssize(choices) - 1] {
    require_between(static_cast<std::int64_t>(field), 0, last);
  };
  return setting;
}

/// A name for a set of other settings' values. It is never stored, since those are.
[[nodiscard]] Setting preset_setting(SettingName name, const std::vector<std::string>& choices, std::string help,
                                     std::function<void(std::size_t)> apply);

}  // namespace doline
