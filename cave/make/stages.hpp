// A cave is made in stages: a source, steps and shaping, and then any outputs. Each has its own options, and says what
// it needs.
#pragma once

#include <variant>

#include "cave/make/scatter.hpp"
#include "cave/make/stamps.hpp"
#include "cave/make/varied_fill.hpp"
#include "cave/regions/measurer.hpp"
#include "cave/regions/shaping_settings.hpp"
#include "cave/settings/recipe_settings.hpp"

namespace doline {

namespace key {
inline constexpr Key wall_share{"wall_share"};
inline constexpr Key chunk{"chunk"};
inline constexpr Key count{"count"};
inline constexpr Key drift{"drift"};
inline constexpr Key require_floor{"require_floor"};
inline constexpr Key max_tries{"max_tries"};
inline constexpr Key input_scale{"input_scale"};
inline constexpr Key mask{"mask"};
inline constexpr Key spawn{"spawn"};
inline constexpr Key fill_by_depth{"fill_by_depth"};
inline constexpr Key fill_map{"fill_map"};
inline constexpr Key stamp{"stamp"};
inline constexpr Key scatter{"scatter"};
inline constexpr Key outlines{"outlines"};
}  // namespace key

/// Random walls, of the recipe's size, fill and seed.
struct NoiseSource {
  std::optional<double> wall_share{};  ///< The fill is to be found that gives this.
  std::optional<Point> chunk{};
  std::int64_t count = 1;
  std::optional<double> drift{};
  double require_floor = 0;
  std::int64_t max_tries = 100;
  std::vector<FillAtDepth> fill_by_depth{};
  std::string fill_map{};  ///< A grey picture.

  /// Whether one of those two takes the place of the recipe's fill.
  [[nodiscard]] bool varies() const { return !fill_by_depth.empty() || !fill_map.empty(); }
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
  std::vector<StampOrder> stamps{};
  bool activity = false;
};

struct ShapeOptions {
  Shaping shaping{};
  bool spawn = false;
  int connectivity = 4;
  std::vector<ScatterOrder> scatter{};
  bool outlines = false;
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

/// The first of those settings that is in use.
[[nodiscard]] std::optional<Key> first_in_use(std::initializer_list<std::pair<Key, bool>> settings);

/// The needs of both. The left one's reasons come first.
[[nodiscard]] Needs operator|(const Needs& left, const Needs& right);

[[nodiscard]] Needs needs_of(const NoiseSource& noise);
[[nodiscard]] Needs needs_of(const FileSource& file);
[[nodiscard]] Needs needs_of(const StepOptions& steps);
[[nodiscard]] Needs needs_of(const ShapeOptions& shape);

[[nodiscard]] Settings settings_of(NoiseSource& noise);
[[nodiscard]] Settings settings_of(FileSource& file);
[[nodiscard]] Settings settings_of(StepOptions& steps);

/// The source's chunk has doors, to which `passage_width` also applies.
[[nodiscard]] Settings settings_of(ShapeOptions& shape, const NoiseSource& noise);

}  // namespace doline
