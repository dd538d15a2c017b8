// All that a user can ask of a cave's cells. The commands add outputs and checkpoints to it, and the C library adds
// nothing.
#pragma once

#include "cave/make/stages.hpp"

namespace doline {

struct CaveDesign {
  Recipe recipe{};
  NoiseSource noise{};
  FileSource file{};  ///< The source, if it has a path.
  StepOptions steps{};
  ShapeOptions shape{};
  Given given{};  ///< A file's own size, rule and edge hold unless they are given.
  WrittenRecipe written{};

  [[nodiscard]] bool reads_file() const { return !file.path.empty(); }
  [[nodiscard]] CaveSource source() const { return reads_file() ? CaveSource(file) : noise; }
};

[[nodiscard]] Settings settings_of(CaveDesign& design);

/// Those of its stages.
[[nodiscard]] Needs needs_of(const CaveDesign& design);

/// Throws InputError if its window or its chunk rules out one of those needs.
void require_needs_met(const CaveDesign& design, const Needs& needs);

/// If not, a cave that is read in stays as it is.
[[nodiscard]] bool asks_for_steps(const Given& given);

/// Once its source is known, which has the lattice `otherwise`: settles the lattice, and all that goes with it. Throws
/// InputError if any of the design does not suit that.
void bind_lattice(CaveDesign& design, std::optional<Lattice> otherwise);

/// Throws InputError, saying that a setting is not for that lattice.
[[noreturn]] void refuse_on(Lattice lattice, std::string_view setting);

/// A named grid in the middle of a cave of that size, on floor. On hexagons its rows keep their parity.
[[nodiscard]] BitGrid centred(BitGrid grid, Extent size, const std::string& name, bool hex);

/// The grids that a design names, apart from its input.
struct CaveMaterials {
  Pins mask{};
  std::vector<Pins> stamps{};
  FillMap fill_map{};
};

/// Each gives the grid of that name, or throws InputError.
struct MaterialReaders {
  std::function<Pins(const std::string&)> mask;
  std::function<Pins(const std::string&)> stamp;
  std::function<FillMap(const std::string&)> fill_map;
};

/// A mask sets the design's size if nothing else does.
[[nodiscard]] CaveMaterials read_materials(CaveDesign& design, const MaterialReaders& read);

/// A design once it is checked, and has its source's size, rule and edge.
struct MakingPlan {
  MakingPlan() = default;
  explicit MakingPlan(const CaveDesign& design);

  Recipe recipe{};  ///< With the first cave's seed.
  CaveSource source{};
  StepOptions steps{};
  ShapeOptions shape{};

  /// Null if the source is of the other kind.
  [[nodiscard]] const NoiseSource* noise() const { return std::get_if<NoiseSource>(&source); }
  [[nodiscard]] const FileSource* file() const { return std::get_if<FileSource>(&source); }

  [[nodiscard]] bool wraps() const { return recipe.edge == Edge::wrap && !recipe.window; }
};

/// Throws InputError, blaming that setting, unless the whole cave can be labelled and shaped in memory.
void require_room_for_whole(const MakingPlan& plan, Key setting);

}  // namespace doline
