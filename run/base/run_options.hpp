// Where and how often a long job saves itself.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/base/output_file.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key checkpoint{"checkpoint"};
inline constexpr Key every{"every"};
inline constexpr Key keep{"keep"};
inline constexpr Key time{"time"};
inline constexpr Key resume{"resume"};
}  // namespace key

/// How a job that was given no folder keeps its work: in a new one, which is made only when it is needed.
struct AutomaticFolder {
  enum class Need {
    checkpoint,  ///< The job goes on.
    stop,        ///< It was interrupted, or is out of time.
    result,      ///< It has ended, and its result is nowhere else.
  };

  std::string stem{};  ///< The folder is STEM-1, or the first such name that is free.
  /// It is made in the system's folder for temporary files, for its owner alone, and the caller removes it.
  bool temporary = false;
  bool periodic = true;       ///< If not, it is saved only when work would be lost.
  bool holds_result = false;  ///< The caller has nowhere to put the result, so the folder is made and stays.
  std::function<void(const Path&, Need)> announce{};  ///< Told of the folder, and why it is needed.
};

/// What `doline resume` may do, and the setting `resume` may not.
struct Resumption {
  bool steers = false;      ///< Steerable settings that are given change the run.
  std::string fork_from{};  ///< The checkpoint of another run, from which a new one starts.
};

struct RunOptions {
  std::string checkpoint{};  ///< The run's folder.
  /// One of the two. If both are 0, every 30 seconds, or more rarely if saving would take over 2% of the time.
  std::int64_t every_count = 0;
  double every_seconds = 0;
  int keep = 3;
  double time = 0;  ///< Seconds after which to save and stop; 0 for no limit.
  bool resume = false;
  std::optional<AutomaticFolder> automatic{};  ///< With neither this nor a folder, nothing is saved.
  bool keep_older = false;  ///< Beyond the newest `keep`, checkpoints stay at roughly doubling distances.
  Resumption resumption{};
};

inline constexpr std::string_view checkpoint_group = "Checkpoints";

/// `unit` is what --every counts, in the plural.
[[nodiscard]] Settings settings_of(RunOptions& options, std::string_view unit);

/// The first of `every`, `keep` and `time` that is given. Each asks for checkpoints.
[[nodiscard]] std::optional<Key> checkpoint_setting_in(const Given& given);

}  // namespace doline
