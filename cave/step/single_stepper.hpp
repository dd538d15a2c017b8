// Stepping a cave one step at a time, so that pins or a watcher can act between the steps. It is some times slower than
// passes of several steps.
#pragma once

#include "cave/step/backend.hpp"

namespace doline {

class SingleStepper : public Stepper {
 public:
  /// Takes a stage of one step, from one grid to another of its size.
  using Step = std::function<void(const BitGrid& from, const Stage& stage, Edge edge, BitGrid& to)>;

  /// It applies the extras to the state at once.
  SingleStepper(CaveState& state, StepExtras extras, const Backend& backend, Step step);

  void advance(std::int64_t limit) override;
  void sync() override { state_.trim(); }
  [[nodiscard]] Tally count() override;

 private:
  void apply_extras();

  CaveState& state_;
  StepExtras extras_;
  const Backend& backend_;
  Step step_;
  BitGrid before_;  ///< One step ago.
  BitGrid older_;   ///< Two steps ago, if the recipe settles.
};

}  // namespace doline
