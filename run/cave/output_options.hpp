// The last of a cave's stages: its outputs.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cave/make/stages.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "io/grid/cave_look.hpp"
#include "run/base/stored_paths.hpp"

namespace doline {

namespace key {
inline constexpr Key scale{"scale"};
inline constexpr Key shrink{"shrink"};
inline constexpr Key strip{"strip"};
inline constexpr Key color_regions{"color_regions"};
inline constexpr Key invert{"invert"};
}  // namespace key

struct OutputOptions {
  std::vector<std::string> paths{};
  bool measure = false;
  int scale = 1;
  bool strip = false;
  bool color_regions = false;
  bool invert = false;
  std::string tileset{};
  CaveLook look{};
  bool smooth = false;
  std::int64_t shrink = 1;
  int autotile = 0;  ///< The tiles of wall in a map's tileset: 16 or 47, or 0 for one.
};

[[nodiscard]] Needs needs_of(const OutputOptions& output);

[[nodiscard]] Settings settings_of(OutputOptions& output);

}  // namespace doline
