// What `doline cave` can be asked for: the options of each stage.
#pragma once

#include "cave/make/design.hpp"
#include "run/base/run_options.hpp"
#include "run/cave/output_options.hpp"

namespace doline {

struct CaveRequest : CaveDesign {
  OutputOptions output{};
  RunOptions run{};

  /// Those of all its stages.
  [[nodiscard]] Needs needs() const;

  /// The first setting that asks for checkpoints.
  [[nodiscard]] std::optional<Key> checkpoint_setting() const;
};

[[nodiscard]] Settings settings_of(CaveRequest& request);

/// Throws InputError if a field is out of range, or one stage needs what another rules out.
void check(CaveRequest request);

/// As for its design, and it also checks the outputs.
void bind_lattice(CaveRequest& request, std::optional<Lattice> otherwise);

}  // namespace doline
