// The folder of a long job: its lock and its checkpoints.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "io/base/hdf5.hpp"
#include "kernels/context.hpp"

namespace doline {

/// Whether a file has the name of a checkpoint, or of a journal's segment.
[[nodiscard]] bool is_checkpoint(const Path& path);
[[nodiscard]] bool is_segment(const Path& path);

/// The number in a checkpoint's name.
[[nodiscard]] std::int64_t position_of(const Path& checkpoint);

/// Renames a file that cannot be used to NAME.damaged, or another name if that is taken.
void set_aside(const Path& path);

/// The checkpoints in a folder, newest first.
[[nodiscard]] std::vector<Path> list_checkpoints(const Path& folder);

/// Calls `read` on the newest checkpoint, and if that throws InputError, warns and tries the one before. Returns the
/// ones passed over. It needs no lock. Throws InputError if the folder has none that can be read, or
/// has those of two runs.
std::vector<Path> read_newest_checkpoint(const Path& folder, const Context& context,
                                         const std::function<void(const Hdf5Reader&)>& read);

/// Whether a process holds the folder now. It changes nothing there.
[[nodiscard]] bool is_in_use(const Path& folder);

/// A folder that is yet to be made: STEM-1, or the first such name that is free.
struct NewFolder {
  std::string stem;
  bool temporary = false;  ///< In the system's folder for temporary files, and for its owner alone.
};

/// Holds a folder for one process. The lock ends with the process, however that ends.
class RunFolder {
 public:
  /// Makes the folder if need be. Throws InputError if that fails or another process holds it.
  RunFolder(Path path, const Context& context);
  RunFolder(const NewFolder& folder, const Context& context);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  /// If no run began, it removes the folders and the lock that it made.
  ~RunFolder();

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Path checkpoint_path(std::int64_t position) const;

  /// Throws Error if the path has come to mean another folder, or none. Call it before any change there.
  void require_held() const;

  /// Call it when the run begins. Deletes the temporary files of checkpoints and results that a killed run left.
  void take_over();

  /// Deletes those files, the run and the runs in those folders inside it, and then each folder that is left empty.
  void remove(const std::vector<Path>& files, const std::vector<Path>& inner_runs) const;

  /// Deletes all but the newest `keep` checkpoints, and if it is to `keep_older`, the first and a few between.
  void prune(int keep, bool keep_older) const;

 private:
  [[nodiscard]] bool is_held() const;

  Path path_;
  std::vector<Path> made_;  ///< The folders that were not there, innermost first.
  bool made_lock_ = false;
  bool taken_over_ = false;
  int lock_ = -1;
};

}  // namespace doline
