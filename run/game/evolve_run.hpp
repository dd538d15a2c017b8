// Carrying out an evolution, with its checkpoints, history and outputs.
#pragma once

#include <array>
#include <map>

#include "evolve/population/evolution_settings.hpp"
#include "evolve/population/evolver.hpp"
#include "run/base/journal.hpp"
#include "run/base/runner.hpp"
#include "run/base/spared_files.hpp"

namespace doline {

namespace key {
inline constexpr Key spar{"spar"};
inline constexpr Key keep_older{"keep_older"};
}  // namespace key

struct EvolveRequest {
  EvolutionOptions options{};
  std::string arena{};
  std::string spar{};  ///< The opponent in `options.spar_games`.
  std::vector<std::string> start_from{};
  std::vector<std::string> outputs{};
  std::string log{};
  RunOptions run{.keep_older = true};
  Given given{};
  std::map<std::string, Player> held{};  ///< Players that the caller has already, by the names that it gives them.
  Fitness fitness{};
  bool watched = false;  ///< The caller may stop it after any generation, so no island runs ahead.
  /// Is asked after each generation of a run that is `watched`. True makes that generation its last.
  std::function<bool()> ends_now{};
  /// Is told that a run that was stopped has written these files, with the champion so far.
  std::function<void(const std::vector<std::string>&)> wrote_so_far{};
  /// Reports the result once the files are written. If it fails, the run is saved.
  std::function<void(const Evolution&)> deliver{};
  std::int64_t scheme = evolution_scheme;  ///< Of a new run. One that joins a study follows the study's.
};

[[nodiscard]] Settings settings_of(EvolveRequest& request);

/// Where a run's parts came from. The run keeps the parts themselves, so these are only names.
[[nodiscard]] Settings sources_of(EvolveRequest& request);

/// The files that no output of the run may replace.
[[nodiscard]] std::vector<NamedInput> inputs_of(const EvolveRequest& request);

/// A row for each generation, with the fields of GenerationRecord.
[[nodiscard]] JournalLayout history_layout();

/// A row of it.
[[nodiscard]] std::array<Entry, 12> history_row(const GenerationRecord& record);

/// The state in which the request's run starts. It resolves the request's options. Throws InputError.
[[nodiscard]] Evolution begin_evolution(EvolveRequest& request, const Context& context);

/// Returns the finished state. The output "-" is the caller's to write.
[[nodiscard]] Evolution run_evolution(EvolveRequest request, const Context& context,
                                      const std::function<void(const GenerationRecord&)>& each_generation = {},
                                      const Communicator& communicator = {});

/// Throws InputError if `run_evolution` would refuse to begin or to continue the run. It changes nothing.
void check_evolution(EvolveRequest request, const Context& context);

}  // namespace doline
