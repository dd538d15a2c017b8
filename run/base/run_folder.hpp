// The folder of a long job: its lock and its checkpoints.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "io/base/hdf5.hpp"
#include "kernels/context.hpp"

namespace doline {

/// The checkpoints in a folder, newest first.
[[nodiscard]] std::vector<Path> list_checkpoints(const Path& folder);

/// Calls `read` on the newest checkpoint, and if that throws InputError, warns and tries the one before. Returns the
/// ones passed over. It needs no lock. Throws InputError if the folder has none that can be read, or
/// has those of two runs.
std::vector<Path> read_newest_checkpoint(const Path& folder, const Context& context,
                                         const std::function<void(const Hdf5Reader&)>& read);

/// Holds a folder for one process. The lock ends with the process, however that ends.
class RunFolder {
 public:
  /// Makes the folder if need be. Throws InputError if that fails or another process holds it.
  RunFolder(Path path, const Context& context);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  /// Removes the folder again if it was made for a run that never began.
  ~RunFolder();

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Path checkpoint_path(std::int64_t position) const;

  /// Throws Error if the path has come to mean another folder, or none. Call it before any change there.
  void require_held() const;

  /// Deletes all but the newest `keep` checkpoints.
  void prune(int keep) const;

 private:
  [[nodiscard]] bool is_held() const;

  Path path_;
  bool made_ = false;
  int lock_ = -1;
};

}  // namespace doline
