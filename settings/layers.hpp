// From what a user wrote to typed options. The layers are the defaults, a preset, a config file, and then flags or
// Python's keywords. Each overrides those before it.
#pragma once

#include <map>

#include "settings/setting.hpp"

namespace doline {

/// A setting's values, as a user wrote them.
struct Written {
  std::string place;  ///< For error messages: the flag, or the file and line.
  std::vector<std::string> values;
};

/// By the settings' names.
using Layer = std::map<std::string, Written, std::less<>>;

/// What becomes of a setting that does not apply, where no later layer is the cause of that.
enum class Inapplicable { refuse, leave_out };

/// Sets the settings: any presets first, and then layer by layer. A setting gives way if a later layer has an
/// alternative to it, or makes it inapplicable. Returns those that hold. Throws InputError, naming the place.
Given apply_layers(const Settings& settings, std::vector<Layer> layers,
                   Inapplicable inapplicable = Inapplicable::refuse);

/// The same declaration, but its values only go into `layer`. That is for a command that passes settings on to others,
/// which alone can tell what they mean.
[[nodiscard]] Setting deferred(Setting setting, Layer& layer);

/// What a list in a config file or in Python means. Plain numbers make one value, as a size's sides or a rule's limits
/// do. Other items repeat the flag, if it may repeat.
[[nodiscard]] std::vector<std::string> values_of_list(const Setting& setting, const std::vector<std::string>& items);

/// The setting that a user means by that name, or null.
[[nodiscard]] const Setting* find_setting(const Settings& settings, std::string_view name);

[[nodiscard]] std::vector<std::string> names_of(const Settings& settings);

/// "did you mean X?" if a choice is close to the word, else `otherwise`.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string>& choices,
                                     std::string_view otherwise);

}  // namespace doline
