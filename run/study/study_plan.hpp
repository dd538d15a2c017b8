// What a study is to run: every combination of the varied settings, on every seed.
#pragma once

#include "run/game/evolve_run.hpp"
#include "settings/layers.hpp"

namespace doline {

/// Their champions all play one another.
inline constexpr std::size_t max_study_runs = 256;

inline constexpr int usual_study_games = -1;

struct StudyRequest {
  std::vector<std::string> vary{};  ///< Each is FLAG=A,B,C.
  std::vector<Seed> seeds{1, 2, 3, 4, 5};
  std::int64_t games = usual_study_games;
  /// Those of `evolve`, as they were written: what they mean may depend on a varied `players`.
  Layer common{};
  std::vector<std::string> outputs{};
  RunOptions run{};
  Given given{};
};

[[nodiscard]] Settings settings_of(StudyRequest& request);

/// One combination.
struct Arm {
  Record settings;                  ///< The varied ones.
  std::vector<EvolveRequest> runs;  ///< By seed. Each has its folder, inside the study's.
};

/// Throws InputError if a setting applies to no arm. One that applies to some is left out of the others.
void require_all_settings_used(const StudyRequest& request);

/// In the order of `vary`, with the last one changing fastest. Throws InputError.
[[nodiscard]] std::vector<Arm> arms_of(const StudyRequest& request);

}  // namespace doline
