// Stepping a cave one step at a time, so that pins or a watcher can act between the steps, or on a lattice that tiles
// cannot step.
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
  void sync() override;
  [[nodiscard]] Tally count() override;

 private:
  void show() const;
  void step_into(const BitGrid& from, std::int64_t step, BitGrid& to) const;
  void take_step();
  void make_room();
  void skip_repeats(std::int64_t limit);

  CaveState& state_;
  StepExtras extras_;
  const Backend& backend_;
  Step step_;
  BitGrid before_;  ///< One step ago.
  BitGrid ahead_;   ///< One step on, if the recipe settles; and otherwise spare.
  bool has_ahead_ = false;
  std::int64_t safe_until_ = 0;  ///< The step up to which an endless pattern cannot reach the edge of its grid.
};

}  // namespace doline
