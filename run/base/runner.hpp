// The checkpoint loop, written once for every kind of long job.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "run/base/run_folder.hpp"

namespace doline {

struct RunOptions {
  std::string checkpoint{};  ///< The run's folder, or empty to keep no checkpoints.
  /// One of the two. If both are 0, every 30 seconds, or more rarely if saving would take over 2% of the time.
  std::int64_t every_count = 0;
  double every_seconds = 0;
  int keep = 3;
  double time = 0;  ///< Seconds after which to save and stop; 0 for no limit.
  bool resume = false;
};

/// `unit` is what --every counts, in the plural.
[[nodiscard]] Settings settings_of(RunOptions& options, std::string_view unit);

/// The job was stopped and saved. `doline resume` continues it.
class Stopped : public Error {
 public:
  Stopped(const Path& in, const Progress& at, bool by_clock);

  std::string folder;
  Progress progress;
  bool out_of_time;
};

class Job {
 public:
  virtual ~Job() = default;
  [[nodiscard]] virtual Progress progress() const = 0;
  [[nodiscard]] virtual bool finished() const = 0;

  /// What --every counts, and what numbers a checkpoint.
  [[nodiscard]] virtual std::int64_t position() const { return progress().done; }

  /// Whether it holds work that its position does not show yet. It is then also saved by the clock.
  [[nodiscard]] virtual bool between_positions() const { return false; }

  /// Does a moment's work, but takes the position no further than `limit`. If that is long, it polls the context, and
  /// throws Interrupted only with its state fit to be saved.
  virtual void advance(std::int64_t limit, const Context& context) = 0;

  /// Writes a checkpoint, with `run` as the attributes of its group /run.
  virtual void save(const Path& path, const Record& run) = 0;
};

/// What a run was started with.
struct StoredRun {
  std::string format;
  Record settings;
};

[[nodiscard]] StoredRun read_stored_run(const Path& folder);

class Runner {
 public:
  /// Starts the clock and takes the folder. Throws InputError if it holds a run and `resume` is not set.
  Runner(RunOptions options, Given given, const Context& context);

  /// Whether the folder holds a run to continue.
  [[nodiscard]] bool resuming() const { return resuming_; }
  [[nodiscard]] const std::optional<RunFolder>& folder() const { return folder_; }

  /// Gives settings that are at their defaults the values that the run has. Throws InputError if it is of another
  /// format.
  void recall(Format format, const Settings& stored);

  /// After `recall`, what tells the run's files from those of any other.
  [[nodiscard]] const Record& identity() const { return identity_; }

  /// The facts with the run's id, if it has one, for a file in its folder.
  [[nodiscard]] Record signed_by_run(Record facts) const;

  /// Throws InputError if a setting differs from the one of its name in `stored`, unless it is among the `goals`. One
  /// that was not given takes the stored value if it is `open`, or if the run is from before it was added.
  void agree(const Settings& settings, const Settings& stored, const Given& open, const Given& goals) const;

  /// Calls `read` on the newest intact checkpoint, and sets any damaged newer ones aside.
  void load(const std::function<void(const Hdf5Reader&)>& read);

  /// Deletes the checkpoints beyond `position`, once the run has saved there again.
  void rewind(std::int64_t position) { rewound_ = folder_->checkpoint_path(position); }

  /// Runs the job to its end, or throws Stopped, or Interrupted if there is no folder. `settings` are stored in each
  /// checkpoint, for `doline resume`.
  void run(Job& job, Record settings);

 private:
  [[nodiscard]] double seconds() const;

  RunOptions options_;
  Given given_;
  const Context& context_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<RunFolder> folder_;
  bool resuming_ = false;
  Record identity_;
  Path rewound_;
};

/// A path as a checkpoint stores it, so that the run can be resumed from any folder.
[[nodiscard]] std::string anchored(const std::string& path);
[[nodiscard]] std::vector<std::string> anchored(std::vector<std::string> paths);

}  // namespace doline
