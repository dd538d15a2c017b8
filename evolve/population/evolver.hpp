// The steps that advance an evolution.
#pragma once

#include "evolve/population/breeding.hpp"
#include "evolve/population/census.hpp"
#include "evolve/population/evolution.hpp"

namespace doline {

/// Advances a state, which must outlive it. In a communicator, every rank starts from the same state and makes the same
/// calls, with a context that never cancels; each then keeps only its own slice of the islands up to date.
class Evolver {
 public:
  /// Throws as `require_known_scheme` does.
  Evolver(Evolution& state, const Context& context, Communicator communicator = {}, Fitness fitness = {});

  /// Does the next thing: filters a batch of programs, or runs up to that many generations and returns their records,
  /// or holds the last play-off. Within such an epoch each island goes on by itself. One ends at a migration or a
  /// gauge. If it throws Interrupted, the state is as it was.
  std::vector<GenerationRecord> advance(const Context& context, std::int64_t generations = 1);

  /// Generations that would take about a quarter of a second, if the islands gain from going on by themselves; else 1.
  [[nodiscard]] std::int64_t good_epoch_length() const;

  /// Brings the other ranks' islands up to date. A finished state has them all.
  void gather();

 private:
  /// What a generation's games and selection tell.
  struct Outcome {
    Activity activity;
    std::optional<Fittest> fittest;
  };

  [[nodiscard]] bool picks_by_fitness() const;
  [[nodiscard]] IslandRange own() const;
  [[nodiscard]] Outcome run_generation(IslandRange some, std::int64_t generation, const Context& context) const;
  [[nodiscard]] std::vector<Survey> run_together(IslandRange own, const Context& context);
  [[nodiscard]] std::vector<Survey> run_apart(IslandRange own, std::int64_t generations, const Context& context);
  std::vector<GenerationRecord> run_epoch(std::int64_t generations, const Context& context);
  void judge(GenerationRecord& record, const Context& context);
  void choose_champion(const Context& context);

  Evolution& state_;
  Referee referee_;
  Founding founding_;
  Communicator communicator_;
  Fitness fitness_;
  SharedAncestors ancestors_;
  double seconds_each_ = 1;  ///< Of the last generations.
  std::int64_t longest_epoch_ = 1;
};

}  // namespace doline
