// A setting is declared once, with a function of types.hpp. Flags, --help, config files, Python's keywords and the
// attributes of stored runs all come from that declaration:
//
//   integer_setting(key::max_steps, recipe.max_steps, 0, max_stage_steps, "The most steps to run")
//       .only_if([&] { return recipe.settles(); }, {key::steps}, "needs `steps=settle`")
//
// Its default is the value that the field has in a new options struct.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/key.hpp"
#include "settings/record.hpp"

namespace doline {

/// What a value is, and so how a config file or Python may write it.
enum class ValueType { toggle, integer, share, time, word, text, path, size, point, rule, colour, numbers };

enum class OnResume {
  fixed,             ///< It must be what the run began with.
  stored_if_absent,  ///< The same, but it need not be given again.
  steerable,         ///< As `fixed`, except that `doline resume` may change it, and the run then records that.
  may_change,
};

/// A case outside which a setting would have no effect.
struct Condition {
  std::function<bool(const Given&)> holds;
  std::vector<Key> depends_on;
  std::string otherwise;  ///< Follows the setting's name in the error: "needs `steps=settle`".
};

/// Another way to make the choice that a setting makes.
struct Alternative {
  Key other;
  std::string conflict;  ///< Why one layer may not give both; empty if it may.
};

/// A view of one field of an options struct, which must outlive it.
struct Setting {
  SettingName name;  ///< `max_steps`
  ValueType type;
  std::string placeholder;                    ///< `N` in the help; empty for a switch
  std::string help;                           ///< It names other settings in backticks.
  std::function<void(std::string_view)> set;  ///< Parses and checks. A list appends.
  std::function<Value()> get;                 ///< What `set` accepts, once passed through `texts_of`.
  std::function<void()> check{};              ///< Refuses a field that holds what `set` would not have put there.
  std::function<void()> clear{};              ///< Empties a list. Only a list has it.
  std::function<void()> draw{};               ///< Chooses a value if the user gives none.
  std::vector<std::string> words{};           ///< The values of a `word`, or those that a number may be too.

  std::string_view group{};    ///< Its heading in the help.
  bool is_common = false;      ///< The help shows it first.
  bool is_hidden = false;      ///< The help leaves it out, since it is there only to be refused with a reason.
  std::string default_text{};  ///< What the help gives as the default, where the value would not tell.
  bool is_preset = false;      ///< It sets the defaults of others, so it is applied before them all.
  std::vector<Condition> conditions{};
  std::vector<Alternative> alternatives{};
  OnResume on_resume = OnResume::fixed;
  Value former{};  ///< See `formerly`.

  // These add to a declaration.

  [[nodiscard]] Setting common() &&;
  [[nodiscard]] Setting by_default(std::string text) &&;
  [[nodiscard]] Setting preset() &&;  ///< If it also has a condition, it must do nothing while that fails.
  [[nodiscard]] Setting may_change_on_resume() &&;
  [[nodiscard]] Setting steerable() &&;

  /// The value that runs stored without this setting had, or the default under which older runs began. Without one
  /// they get the default, which must then never change.
  [[nodiscard]] Setting formerly(Value value) &&;

  /// It applies only while `holds`, which looks at the settings that it `depends_on`. Any of those that has a condition
  /// itself must be declared earlier.
  [[nodiscard]] Setting only_if(std::function<bool()> holds, std::vector<Key> depends_on, std::string otherwise) &&;

  /// It applies only once that is given.
  [[nodiscard]] Setting only_with(Key other, std::string_view which_is = "") &&;

  /// It does not apply once any of those is given.
  [[nodiscard]] Setting not_with(const std::vector<Key>& others, std::string_view reason) &&;

  /// Of it and any of those, the one in the later layer holds. `conflict` says why one layer may not give both.
  [[nodiscard]] Setting instead_of(const std::vector<Key>& others, const std::string& conflict = "") &&;

  [[nodiscard]] bool is(Key key) const { return name == key.name(); }
  [[nodiscard]] bool repeats() const { return static_cast<bool>(clear); }

  /// The first of its conditions that fails, or null if it applies.
  [[nodiscard]] const Condition* unmet(const Given& given) const;

  /// Gives it these values in place of any that it has. With none it stays as it is.
  void assign(const std::vector<std::string>& texts) const;
};

using Settings = std::vector<Setting>;

[[nodiscard]] Settings operator+(Settings left, const Settings& right);

/// Puts under that heading of the help those that have none yet.
[[nodiscard]] Settings in_group(std::string_view heading, Settings settings);

[[nodiscard]] Settings without(Settings settings, std::initializer_list<Key> keys);

/// Throws std::out_of_range if it is not among them.
[[nodiscard]] Setting& setting_of(Settings& settings, Key key);

/// The default as the help shows it, for settings that have not been set. It may be empty.
[[nodiscard]] std::string default_of(const Setting& setting);

/// The settings that have a value.
[[nodiscard]] Record store(const Settings& settings);

/// Sets each setting that the record names, and leaves the others.
void set_from(const Settings& settings, const Record& record);

/// Takes settings from their defaults to what `store` saw, in this version or an earlier one.
void restore(const Settings& settings, const Record& stored);

/// Throws InputError, naming the setting, if a field that was set directly is out of range.
void check_ranges(const Settings& settings);

}  // namespace doline
