// A setting is declared once, beside its struct. That declaration feeds flags, help, TOML and HDF5 attributes.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/base/text.hpp"
#include "kernels/values.hpp"

namespace doline {

/// The names of the settings that the user gave, as opposed to those left at their defaults.
using Given = std::set<std::string, std::less<>>;

/// A view of one field of an options struct, which must outlive it.
struct Setting {
  std::string name;         ///< `max_steps`; the flag is `--max-steps`
  std::string placeholder;  ///< `N` in the help; empty for a switch
  std::string help;
  std::function<void(std::string_view)> set;  ///< Parses and checks. A list setting appends.
  std::function<Value()> get;                 ///< What `set` accepts, once passed through `to_text`.
  bool preset = false;                        ///< It sets the defaults of others, so it is applied before them all.

  [[nodiscard]] bool repeats() const { return std::holds_alternative<std::vector<std::string>>(get()); }
};

[[nodiscard]] Settings operator+(Settings left, const Settings& right);
[[nodiscard]] std::string flag_of(std::string_view name);
[[nodiscard]] std::string to_text(const Value& value);

/// The words, each after a space, that give the setting this value in a shell. Empty if there is no value.
[[nodiscard]] std::string flag_words(const Setting& setting, const Value& value);

/// The value called `name`, or `std::monostate`.
[[nodiscard]] Value lookup(const Record& record, std::string_view name);

/// Like `lookup`, but throws InputError unless the value is a whole number in the range.
[[nodiscard]] std::int64_t lookup_integer(const Record& record, std::string_view name, std::int64_t least = 0,
                                          std::int64_t most = INT64_MAX);

/// Replaces the value called `name`, or adds it.
void assign(Record& record, std::string_view name, Value value);

/// The settings that have a value.
[[nodiscard]] Record store(const Settings& settings);

/// Sets each setting that the record names.
void restore(const Settings& settings, const Record& record);

/// Throws InputError, naming the flag, if a field that was set directly holds what its setting would refuse.
void check_ranges(const Settings& settings);

[[nodiscard]] Setting switch_setting(std::string name, bool& field, std::string help);
[[nodiscard]] Setting share_setting(std::string name, double& field, std::string help);
[[nodiscard]] Setting text_setting(std::string name, std::string placeholder, std::string& field, std::string help);
[[nodiscard]] Setting list_setting(std::string name, std::string placeholder, std::vector<std::string>& field,
                                   std::string help);
[[nodiscard]] Setting seed_setting(std::uint64_t& field);

template <class Integer>
[[nodiscard]] Setting integer_setting(std::string name, Integer& field, std::int64_t least, std::int64_t most,
                                      std::string help) {
  return {
      std::move(name), "N", std::move(help),
      [&field, least, most](std::string_view text) { field = static_cast<Integer>(parse_integer(text, least, most)); },
      [&field] { return Value(static_cast<std::int64_t>(field)); }};
}

/// The position of `text` among `choices`, in any letter case.
[[nodiscard]] std::size_t parse_choice(std::string_view text, const std::vector<std::string>& choices);

/// `choices` names the enumerators in order.
template <class Enum>
[[nodiscard]] Setting choice_setting(std::string name, Enum& field, const std::vector<std::string>& choices,
                                     std::string help) {
  return {std::move(name), join(choices, "|"), std::move(help),
          [&field, choices](std::string_view text) { field = static_cast<Enum>(parse_choice(text, choices)); },
          [&field, choices] { return Value(choices.at(static_cast<std::size_t>(field))); }};
}

}  // namespace doline
