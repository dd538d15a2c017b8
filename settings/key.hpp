// How code refers to a setting: by a constant, so that a misspelt name does not compile.
#pragma once

#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace doline {

/// A setting's name. A setting that other code mentions has one in the namespace `key`, beside its declaration.
class Key {
 public:
  explicit consteval Key(const char* name) : name_(name) {}

  [[nodiscard]] constexpr std::string_view name() const { return name_; }

  friend bool operator==(Key, Key) = default;

 private:
  std::string_view name_;
};

/// The name in a declaration: a key, or plain text if no other code mentions the setting.
struct SettingName : std::string {
  SettingName(Key key) : std::string(key.name()) {}
  SettingName(const char* text) : std::string(text) {}
};

/// The settings that the user gave, as opposed to those left to a default, a preset or a stored run.
class Given {
 public:
  Given() = default;
  Given(std::initializer_list<Key> keys) {
    for (const Key key : keys) add(key);
  }

  void add(const SettingName& name) { names_.insert(name); }

  [[nodiscard]] bool contains(Key key) const { return names_.contains(key.name()); }
  [[nodiscard]] bool contains(const SettingName& name) const { return names_.contains(name); }
  bool contains(const char*) const = delete;

  [[nodiscard]] std::optional<Key> first_of(std::initializer_list<Key> keys) const {
    for (const Key key : keys) {
      if (contains(key)) return key;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool contains_any(std::initializer_list<Key> keys) const { return first_of(keys).has_value(); }

 private:
  std::set<std::string, std::less<>> names_;
};

/// The setting, marked for a message. See kernels/base/refuse.hpp.
[[nodiscard]] std::string named(Key key);

}  // namespace doline
