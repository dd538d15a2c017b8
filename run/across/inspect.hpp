// What a file or a run holds, how it was made, and whether it is intact.
#pragma once

#include "io/base/json.hpp"
#include "kernels/context.hpp"
#include "run/game/ancestry_run.hpp"
#include "run/game/worth_run.hpp"
#include "settings/types.hpp"

namespace doline {

struct Inspection {
  /// `cave`, `program`, `evolution`, `history`, `net`, `study`, `sweep` or `samples`.
  std::string kind{};
  /// What the file stores, whichever version wrote it, and what was counted in it.
  Record facts{};
  /// Of a run: the checkpoints that can be read, newest first, and the causes of any damage that it can survive.
  bool is_run = false;
  std::vector<std::string> checkpoints{};
  std::vector<std::string> damaged{};
  std::optional<WorthOutcome> worth{};   ///< Of a program, or of a run's champion if that is asked for.
  std::vector<Record> caves{};           ///< Of a contact sheet, in reading order.
  std::vector<Change> changes{};         ///< Of an evolution's settings.
  std::vector<AncestryStep> ancestry{};  ///< Of its champion, if that is asked for.

  [[nodiscard]] bool intact() const { return damaged.empty(); }
};

/// Reads all of it. Throws InputError if nothing can be read. A run may be inspected while it runs.
[[nodiscard]] Inspection inspect(const Path& path, WorthRequest request, const Context& context);

/// As both front ends report it.
[[nodiscard]] Record record_of(const Inspection& inspection);

/// That record, and any caves, changes, ancestry or worths.
void write_inspection(JsonWriter& json, const Inspection& inspection);

}  // namespace doline
