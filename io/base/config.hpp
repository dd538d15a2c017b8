// Settings from a TOML file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace doline {

struct ConfigEntry {
  std::string table;  ///< Empty at the top of the file.
  std::string name;   ///< In lower case, with `_` for `-`.
  std::vector<std::string> values;
  int line = 0;
};

/// The entries at the top of the file, then those in its tables. Throws InputError, naming the file and the line.
[[nodiscard]] std::vector<ConfigEntry> read_config(const std::filesystem::path& path);

}  // namespace doline
