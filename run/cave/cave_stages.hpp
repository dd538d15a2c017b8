// A cave is made in four stages: a source, steps, shaping and outputs. Each has its own options, and says what it
// needs.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cave/regions/measurer.hpp"
#include "cave/regions/shaping_settings.hpp"
#include "cave/sweep/sweep_settings.hpp"
#include "io/grid/cave_look.hpp"
#include "run/base/stored_paths.hpp"

namespace doline {

namespace key {
inline constexpr Key wall_share{"wall_share"};
inline constexpr Key chunk{"chunk"};
inline constexpr Key count{"count"};
inline constexpr Key drift{"drift"};
inline constexpr Key require_floor{"require_floor"};
inline constexpr Key input_scale{"input_scale"};
inline constexpr Key mask{"mask"};
inline constexpr Key spawn{"spawn"};
inline constexpr Key scale{"scale"};
inline constexpr Key shrink{"shrink"};
inline constexpr Key strip{"strip"};
inline constexpr Key color_regions{"color_regions"};
inline constexpr Key invert{"invert"};
}  // namespace key

/// Random walls, of the recipe's size, fill and seed.
struct NoiseSource {
  std::optional<double> wall_share{};  ///< The fill is to be found that gives this.
  std::optional<Point> chunk{};
  std::int64_t count = 1;
  std::optional<double> drift{};
  double require_floor = 0;
  std::int64_t max_tries = 100;
};

struct FileSource {
  std::string path{};
  std::int64_t scale = 1;         ///< Pixels to a cell's side, if the file does not say.
  std::optional<Point> window{};  ///< The top left of the part that is cut out.
  bool streams = false;           ///< Once it is open: whether its rows can go straight to the outputs.
};

using CaveSource = std::variant<NoiseSource, FileSource>;

/// Besides the recipe's stages.
struct StepOptions {
  std::string mask{};  ///< A file of cells to pin.
};

struct ShapeOptions {
  Shaping shaping{};
  bool spawn = false;
  int connectivity = 4;
};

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
  bool activity = false;
};

/// What a stage needs of the way in which the cave is made. Each field names a setting that is the reason, if any is.
struct Needs {
  /// The grid in memory, so that it cannot be streamed.
  std::optional<Key> held{};
  /// All of the cave's cells at once, which a window of an endless cave has not. This implies `held`.
  std::optional<Key> whole_grid{};
  /// A cave that stands alone, where a chunk must join its neighbours.
  std::optional<Key> own_edges{};
  /// To run from start to end, since a checkpoint holds only the plain steps of one cave.
  std::optional<Key> no_checkpoint{};
};

/// The needs of both. The left one's reasons come first.
[[nodiscard]] Needs operator|(const Needs& left, const Needs& right);

[[nodiscard]] Needs needs_of(const NoiseSource& noise);
[[nodiscard]] Needs needs_of(const FileSource& file);
[[nodiscard]] Needs needs_of(const StepOptions& steps);
[[nodiscard]] Needs needs_of(const ShapeOptions& shape);
[[nodiscard]] Needs needs_of(const OutputOptions& output);

[[nodiscard]] Settings settings_of(NoiseSource& noise);
[[nodiscard]] Settings settings_of(FileSource& file);
[[nodiscard]] Settings settings_of(StepOptions& steps);
[[nodiscard]] Settings settings_of(OutputOptions& output);

/// The source's chunk has doors, to which `passage_width` also applies.
[[nodiscard]] Settings settings_of(ShapeOptions& shape, const NoiseSource& noise);

}  // namespace doline
