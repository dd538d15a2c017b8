// What a study found: its champions play a round robin, and its arms are compared over their seeds.
#pragma once

#include "io/base/json.hpp"
#include "run/study/study_plan.hpp"
#include "run/study/t_test.hpp"

namespace doline {

struct RunResult {
  Seed seed;
  std::string folder;  ///< Inside the study's.
  std::int64_t generations;
  std::int64_t matches;
  std::string digest;
  Gauge gauge;
  double elo = 0;
};

struct ArmResult {
  Record settings{};
  std::vector<RunResult> runs{};
  TestedMean elo{};

  [[nodiscard]] double mean_of(double Gauge::*score) const;
};

/// Between two arms, by their ranks from 0. Runs of one seed have the same founders, so they are compared in pairs.
struct Difference {
  std::size_t better;
  std::size_t worse;
  TestedMean lead;

  [[nodiscard]] bool significant() const { return lead.p < 0.05; }
};

struct Findings {
  Game game{};
  std::int64_t games = 0;
  std::vector<ArmResult> arms{};  ///< Best first.
  std::vector<Difference> differences{};
  std::string digest{};  ///< Of the runs' digests and champions.
};

/// Sets each arm's `elo` from its runs. A rating is a lead over the mean of all arms, whose luck is part of its error.
/// So the samples are its leads over that mean, seed by seed.
void rate_arms(std::vector<ArmResult>& arms);

/// The game in which the champions meet: that of the first arm, but at the usual opening if the arms differ in theirs.
[[nodiscard]] Game common_game(Game first, const std::vector<Arm>& arms);

/// All the runs must have finished.
[[nodiscard]] Findings judge(const StudyRequest& request, const std::vector<Arm>& arms, const Context& context);

/// Into an object that is open.
void write_findings(JsonWriter& json, const Findings& findings);

/// A row for each run.
[[nodiscard]] std::string findings_csv(const Findings& findings);

}  // namespace doline
