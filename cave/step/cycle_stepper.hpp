// Settling into a cycle of more than two steps.
//
// The cave is to stop at the first step that equals an earlier one, also when it is resumed from a checkpoint that
// holds only one grid. So its state never enters a cycle unawares. A copy, the scout, goes ahead and tests a candidate:
//
//      state            candidate
//        |-----------------|||||||||--------|--------|--------|
//                          single steps     strides, up to the longest period
//
// If the candidate lies on a cycle, the cave after some stride equals that after one of the single steps. If none does,
// the state may become the candidate. Otherwise bisection finds where the cycle begins.
#pragma once

#include <optional>
#include <vector>

#include "cave/step/backend.hpp"

namespace doline {

class CycleStepper : public Stepper {
 public:
  CycleStepper(CaveState& state, StepExtras extras, const Backend& backend);

  void advance(std::int64_t limit) override;
  void sync() override;
  [[nodiscard]] Tally count() override;

 private:
  /// What tells one step's cave from another's.
  struct Print {
    Tally tally;
    Extent size;
    Point position;

    friend bool operator==(const Print&, const Print&) = default;
  };

  [[nodiscard]] Stepper& own_stepper();
  [[nodiscard]] Print scouts_print();
  void follow(std::int64_t limit);
  void take_over(CaveState later);
  void scout_on();
  void start_scout();
  void test_candidate();
  void end_search(std::optional<CaveState> settled);
  [[nodiscard]] int scouts_period();
  [[nodiscard]] std::optional<CaveState> first_repeat(int period);

  CaveState& state_;
  StepExtras extras_;
  const Backend& backend_;
  std::int64_t longest_period_;
  std::unique_ptr<Stepper> own_;  ///< Of the state, while that is stepped itself.

  std::int64_t cleared_;            ///< The state may be stepped up to here.
  std::optional<CaveState> ready_;  ///< The state at that step, if it is known.

  CaveState scout_;
  std::unique_ptr<Stepper> scouting_;
  std::int64_t candidate_step_ = 0;
  std::optional<CaveState> candidate_;
  std::vector<Print> prints_;  ///< Of the candidate, and of the single steps after it.
};

}  // namespace doline
