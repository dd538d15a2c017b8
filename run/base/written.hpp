// Settings as a user wrote them: in flags, a config file or Python's keywords.
#pragma once

#include <map>

#include "kernels/base/setting.hpp"
#include "kernels/context.hpp"

namespace doline {

struct Written {
  std::string place;  ///< The flag, or the file and line.
  std::vector<std::string> values;
};

using WrittenSettings = std::map<std::string, Written>;

/// `threads` and `isa`, which every job takes.
[[nodiscard]] Settings machine_settings(int& threads, Isa& isa);

/// What a list in a config file or in Python means. Plain numbers make one value, as a size's sides or a rule's limits
/// do. Other items repeat the flag, if it may repeat.
[[nodiscard]] std::vector<std::string> values_of_list(const Setting& setting, const std::vector<std::string>& items);

/// Sets the settings, presets first, and draws a seed if none is written. Throws InputError, naming the place.
Given apply_written(const Settings& settings, const std::vector<WrittenSettings>& sources);

/// "did you mean X?" if a choice is close to the word, else `otherwise`.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string>& choices,
                                     std::string_view otherwise);

}  // namespace doline
