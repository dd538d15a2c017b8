// The checkpoint loop, written once for every kind of long job.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "run/base/run_folder.hpp"
#include "run/base/run_options.hpp"

namespace doline {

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

  /// Called before `save`, for work whose failure ends the job even if a failure to save would not.
  virtual void prepare_to_save() {}

  /// Writes a checkpoint, with `run` as the attributes of its group /run.
  virtual void save(const Path& path, const Record& run) = 0;
};

/// What a run was started with.
struct StoredRun {
  std::string format;
  Record settings;
};

/// Of a run's folder, or of one of its checkpoints.
[[nodiscard]] StoredRun read_stored_run(const Path& path);

/// A steerable setting that was given another value than the run had.
struct Steering {
  std::string setting;
  std::string before;
  std::string after;
};

class Runner {
 public:
  /// Starts the clock and takes the folder. Throws InputError if it holds a run and `resume` is not set. Nothing in the
  /// folder changes before `run`, so a request that is refused until then leaves it as it was.
  Runner(RunOptions options, Given given, const Context& context);

  /// Whether the folder holds a run to continue.
  [[nodiscard]] bool resuming() const { return resuming_; }

  /// Whether a new run starts from another's checkpoint. `recall` and `load` then read that.
  [[nodiscard]] bool forking() const { return !options_.resumption.fork_from.empty(); }

  /// An automatic one appears only while the job runs.
  [[nodiscard]] const std::optional<RunFolder>& folder() const { return folder_; }

  /// Whether there is a folder to save in, or may come to be one.
  [[nodiscard]] bool saves() const { return (folder_ || automatic_) && !gave_up_; }

  /// Whether the folder is one that goes when the job has ended.
  [[nodiscard]] bool is_automatic() const { return automatic_; }

  /// For a job that cannot work without one. It makes the automatic folder now.
  void require_folder();

  /// Runs something that writes to the folder. If that fails, and nobody asked for checkpoints, the job goes on
  /// without.
  void try_to_save(const std::function<void()>& saving);

  /// Warns, and saves no more.
  void give_up_saving(const std::string& cause);

  /// Gives settings that are at their defaults the values that the run has. Throws InputError if it is of another
  /// format.
  void recall(Format format, const Settings& stored);

  /// After `recall`, what tells the run's files from those of any other.
  [[nodiscard]] const Record& identity() const { return identity_; }

  /// The facts with the run's id and its steered settings, if it has any, for a file in its folder.
  [[nodiscard]] Record signed_by_run(Record facts) const;

  /// Throws InputError if a setting differs from the one of its name in `stored`, unless it may change on resuming. One
  /// that was not given takes the stored value if it is declared so, is `open` or does not apply, or if the run is from
  /// before it was added, or has been steered. Returns those that are steered now.
  std::vector<Steering> agree(const Settings& settings, const Settings& stored, const Given& open = {});

  /// Calls `read` on the newest intact checkpoint, and notes any damaged newer ones, to set them aside.
  void load(const std::function<void(const Hdf5Reader&)>& read);

  /// Deletes the checkpoints beyond `position`, once the run has saved there again.
  void rewind(std::int64_t position) { rewound_ = folder_->checkpoint_path(position); }

  /// Runs the job to its end, or throws Stopped, or Interrupted if it cannot be saved. `settings` are stored in each
  /// checkpoint, for `doline resume`, and their fields must outlive the runner.
  void run(Job& job, const Settings& settings);

  /// After `run`, hands the result over. If that fails the finished job is saved; if not, an automatic folder goes.
  void deliver(Job& job, const std::function<void()>& delivery);

  /// Removes what the run wrote there: its own files, those, and the runs in those folders inside it.
  void remove_automatic_folder(const std::vector<Path>& files = {}, const std::vector<Path>& inner_runs = {});

 private:
  [[nodiscard]] double seconds() const;
  [[nodiscard]] std::string name_of_folder() const;
  std::vector<Path> read_origin(const Context& context, const std::function<void(const Hdf5Reader&)>& read) const;
  void make_automatic_folder();
  void begin(Job& job);
  void write_checkpoint(Job& job);
  void schedule_save(double seconds_to_save);

  /// Returns whether the job was saved.
  bool save(Job& job);
  void save_and_go_on(Job& job);
  void announce(AutomaticFolder::Need need) const;
  [[noreturn]] void stop(const Job& job, bool by_clock) const;

  RunOptions options_;
  Given given_;
  const Context& context_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<RunFolder> folder_;
  bool resuming_ = false;
  bool automatic_ = false;
  bool folder_required_ = false;
  bool gave_up_ = false;
  bool announced_ = false;
  double due_ = 0;  ///< When the clock next asks for a checkpoint.
  Record identity_;
  std::vector<std::string> steered_;
  Settings settings_;
  std::vector<Path> damaged_;
  Path rewound_;
};

}  // namespace doline
