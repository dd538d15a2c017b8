// What `doline cave` can be asked for: the options of each stage.
#pragma once

#include "cave/settings/recipe_settings.hpp"
#include "run/base/run_options.hpp"
#include "run/cave/cave_stages.hpp"

namespace doline {

struct CaveRequest {
  Recipe recipe{};
  NoiseSource noise{};
  FileSource file{};  ///< The source, if it has a path.
  StepOptions steps{};
  ShapeOptions shape{};
  OutputOptions output{};
  RunOptions run{};
  Given given{};  ///< A file's own size, rule and edge hold unless they are given.
  WrittenRecipe written{};

  [[nodiscard]] bool reads_file() const { return !file.path.empty(); }
  [[nodiscard]] CaveSource source() const { return reads_file() ? CaveSource(file) : noise; }

  /// Those of all its stages.
  [[nodiscard]] Needs needs() const;

  /// The first setting that asks for checkpoints.
  [[nodiscard]] std::optional<Key> checkpoint_setting() const;
};

[[nodiscard]] Settings settings_of(CaveRequest& request);

/// Throws InputError if a field is out of range, or one stage needs what another rules out.
void check(CaveRequest request);

/// If not, a cave that is read in stays as it is.
[[nodiscard]] bool asks_for_steps(const Given& given);

/// Once its source is known, which has the lattice `otherwise`: settles the lattice, and all that goes with it. Throws
/// InputError if any of the request does not suit that.
void bind_lattice(CaveRequest& request, std::optional<Lattice> otherwise);

}  // namespace doline
