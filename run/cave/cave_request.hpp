// What `doline cave` can be asked for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cave/recipe.hpp"
#include "cave/shape.hpp"
#include "io/grid/cave_look.hpp"
#include "run/base/runner.hpp"

namespace doline {

struct CaveRequest {
  Recipe recipe{};
  std::string input{};  ///< A file to start from, in place of noise.
  std::string mask{};   ///< A file of cells to pin.
  std::optional<double> wall_share{};
  std::optional<Point> chunk{};
  std::int64_t count = 1;
  std::optional<double> drift{};
  double require_floor = 0;
  std::int64_t max_tries = 100;

  Shaping shaping{};
  bool spawn = false;
  bool measure = false;
  int connectivity = 4;

  std::vector<std::string> outputs{};
  int scale = 1;
  bool strip = false;
  bool color_regions = false;
  bool invert = false;

  RunOptions run{};
  /// An input's own size, rule and edge hold unless they are named here.
  Given given{};
  std::int64_t input_scale = 1;
  CaveLook look{};
  std::string tileset{};
};

[[nodiscard]] Settings settings_of(CaveRequest& request);

/// Those that act on a cave after its steps, and bear on its cells or its facts.
[[nodiscard]] Settings finishing_settings(CaveRequest& request);

/// Throws InputError if a field is out of range, or two exclude each other.
void check(CaveRequest request);

/// Whether a checkpoint can hold the request's work.
[[nodiscard]] bool can_be_saved(const CaveRequest& request);

/// If not, a cave that is read in stays as it is.
[[nodiscard]] bool asks_for_steps(const Given& given);

/// The first setting in use that needs all of the cave's cells at once, or nothing.
[[nodiscard]] std::string setting_needing_whole_grid(const CaveRequest& request);

}  // namespace doline
