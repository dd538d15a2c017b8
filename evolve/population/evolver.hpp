// The steps that advance an evolution.
#pragma once

#include "evolve/population/breeding.hpp"
#include "evolve/population/census.hpp"
#include "evolve/population/evolution.hpp"

namespace doline {

/// Advances a state, which must outlive it. In a team, every rank starts from the same state and makes the same calls,
/// with a context that never cancels; each then keeps only its own portion of the islands up to date.
class Evolver {
 public:
  /// Throws as `require_known_scheme` does.
  Evolver(Evolution& state, const Context& context = {}, Team team = {}, Fitness fitness = {});

  /// Does the next thing: filters a batch of programs, or runs up to that many generations and returns their records,
  /// or holds the last play-off. Within such a stretch each island goes on by itself. One ends at a migration or a
  /// gauge. If it throws Interrupted, the state is as it was.
  std::vector<GenerationRecord> advance(const Context& context, std::int64_t generations = 1);

  /// Generations that would take about a quarter of a second, if the islands gain from going on by themselves; else 1.
  [[nodiscard]] std::int64_t good_stretch() const;

  /// Brings the other ranks' islands up to date. A finished state has them all.
  void gather();

 private:
  /// What a generation's games and selection tell.
  struct Outcome {
    Activity activity;
    std::optional<Fittest> fittest;
  };

  [[nodiscard]] bool picks_by_fitness() const;
  [[nodiscard]] Archipelago own() const;
  [[nodiscard]] Outcome live_through(Archipelago some, std::int64_t generation, const Context& context) const;
  [[nodiscard]] std::vector<Survey> run_together(Archipelago own, const Context& context) const;
  [[nodiscard]] std::vector<Survey> run_apart(Archipelago own, std::int64_t generations, const Context& context) const;
  std::vector<GenerationRecord> run_stretch(std::int64_t generations, const Context& context);
  void judge(GenerationRecord& record, const Context& context);
  void crown(const Context& context);

  Evolution& state_;
  Referee referee_;
  Founding founding_;
  Team team_;
  Fitness fitness_;
  double seconds_each_ = 1;  ///< Of the last generations.
  std::int64_t longest_stretch_ = 1;
};

}  // namespace doline
