// A setting is declared once, beside its struct. That feeds flags, help, TOML, keywords and HDF5 attributes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/base/record.hpp"
#include "kernels/base/text.hpp"

namespace doline {

/// The names of the settings that the user gave, as opposed to those left at their defaults.
using Given = std::set<std::string, std::less<>>;

/// A view of one field of an options struct, which must outlive it.
struct Setting {
  std::string name;                           ///< `max_steps`
  std::string placeholder;                    ///< `N` in the help; empty for a switch
  std::string help;                           ///< It names other settings in backticks.
  std::function<void(std::string_view)> set;  ///< Parses and checks. A list setting appends.
  std::function<Value()> get;                 ///< What `set` accepts, once passed through `texts_of`.
  std::function<void()> check{};              ///< Refuses a field that holds what `set` would not have put there.
  bool preset = false;                        ///< It sets the defaults of others, so it is applied before them all.
  Value formerly{};                           ///< See `added_later`.

  [[nodiscard]] bool repeats() const { return std::holds_alternative<std::vector<std::string>>(get()); }
};

[[nodiscard]] Settings operator+(Settings left, const Settings& right);

/// A setting that some released runs lack. `formerly` is the value that gives their behaviour. Without one they get
/// the default, which must then never change.
[[nodiscard]] Setting added_later(Setting setting, Value formerly);

/// `--max-steps`.
[[nodiscard]] std::string flag_of(std::string_view name);

/// The settings that have a value.
[[nodiscard]] Record store(const Settings& settings);

/// Sets each setting that the record names, and leaves the others.
void set_from(const Settings& settings, const Record& record);

/// Takes settings from their defaults to what `store` saw, in this version or an earlier one.
void restore(const Settings& settings, const Record& stored);

/// Throws InputError, naming the setting, if a field that was set directly is out of range.
void check_ranges(const Settings& settings);

[[nodiscard]] Setting switch_setting(std::string name, bool& field, std::string help);
[[nodiscard]] Setting share_setting(std::string name, double& field, std::string help, double most = 1);
[[nodiscard]] Setting share_setting(std::string name, std::optional<double>& field, std::string help);
[[nodiscard]] Setting text_setting(std::string name, std::string placeholder, std::string& field, std::string help);
[[nodiscard]] Setting list_setting(std::string name, std::string placeholder, std::vector<std::string>& field,
                                   std::string help);
[[nodiscard]] Setting seed_setting(std::uint64_t& field);

template <class Integer>
[[nodiscard]] Setting integer_setting(std::string name, Integer& field, std::int64_t least, std::int64_t most,
                                      std::string help) {
  return {
      std::move(name),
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
[[nodiscard]] Setting integer_setting(std::string name, Integer& field, Word word, std::int64_t least,
                                      std::int64_t most, std::string help) {
  return {std::move(name),
          "N",
          std::move(help),
          [=, &field](std::string_view text) {
            field = static_cast<Integer>(lower(text) == word.text ? word.number : parse_integer(text, least, most));
          },
          [=, &field] { return field == word.number ? Value(word.text) : Value(std::int64_t{field}); },
          [=, &field] {
            if (field != word.number) require_between(field, least, most);
          }};
}

/// The position of `text` among `choices`, in any letter case.
[[nodiscard]] std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices);

/// `a|b|c`.
[[nodiscard]] std::string placeholder_of(const std::vector<std::string>& choices);

/// `choices` names the enumerators in order.
template <class Enum>
[[nodiscard]] Setting choice_setting(std::string name, Enum& field, const std::vector<std::string>& choices,
                                     std::string help) {
  return {std::move(name),
          placeholder_of(choices),
          std::move(help),
          [&field, choices](std::string_view text) { field = static_cast<Enum>(parse_choice(text, choices)); },
          [&field, choices] { return Value(choices.at(static_cast<std::size_t>(field))); },
          [&field, last = std::ssize(choices) - 1] { require_between(static_cast<std::int64_t>(field), 0, last); }};
}

}  // namespace doline
