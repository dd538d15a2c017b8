// A cave's steps as a long job: saving it, and continuing it from its checkpoint.
#pragma once

#include "cave/step/backend.hpp"
#include "io/grid/formats.hpp"
#include "run/cave/cave_plan.hpp"

namespace doline {

class CaveJob : public Job {
 public:
  /// The state must outlive it.
  CaveJob(CaveState& state, const CavePlan& plan, const Backend& backend);

  [[nodiscard]] Progress progress() const override { return {state_.step, state_.recipe.total_steps(), "step"}; }
  [[nodiscard]] bool finished() const override { return state_.finished(); }
  void advance(std::int64_t limit, const Context& context) override;
  void save(const Path& path, const Record& run) override;

  /// These two are for once it is finished. The first brings the state's grid up to date, and frees all other memory.
  void take_cells();
  [[nodiscard]] Tally count();

 private:
  CaveState& state_;
  CavePlan unshaped_;  ///< A checkpoint holds the cave before any shaping.
  const Backend& backend_;
  std::unique_ptr<Stepper> stepper_;
};

/// The state in the runner's folder. The request takes on the stored settings that it leaves open. Throws InputError if
/// the rest do not agree with the run's.
[[nodiscard]] CaveState resume_cave(CaveRequest& request, Runner& runner, const Backend& backend);

/// Reads a snapshot, and refuses it unless its cells match its digest.
[[nodiscard]] StoredGrid read_verified_snapshot(const Hdf5Reader& file, const Backend& backend);

}  // namespace doline
