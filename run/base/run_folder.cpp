#include "run/base/run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::string_view checkpoint_prefix = "checkpoint-";
constexpr std::size_t checkpoint_digits = 16;

bool is_checkpoint(const Path& path) {
  const std::string name = path.filename().string();
  return name.starts_with(checkpoint_prefix) && name.size() == checkpoint_prefix.size() + checkpoint_digits + 3 &&
         name.ends_with(".h5");
}

}  // namespace

std::vector<Path> list_checkpoints(const Path& folder) {
  std::vector<Path> paths;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (is_checkpoint(entry.path())) paths.push_back(entry.path());
  }
  std::ranges::sort(paths, std::greater());
  return paths;
}

std::vector<Path> read_newest_checkpoint(const Path& folder, const Context& context,
                                         const std::function<void(const Hdf5Reader&)>& read) {
  if (!std::filesystem::is_directory(folder))
    refuse("{}: there is no such folder; name a run's folder", folder.string());
  std::vector<Path> damaged;
  std::vector<std::string> causes;
  std::vector<Path> paths = list_checkpoints(folder);
  if (paths.empty()) refuse("{}: holds no checkpoint; start a run there with `checkpoint`", folder.string());
  while (damaged.size() < paths.size()) {
    const Path path = paths[damaged.size()];
    try {
      blame(path.string(), [&] { read(Hdf5Reader(path)); });
      for (const std::string& cause : causes)
        context.warn(fmt::format("{}; using {}", cause, path.filename().string()));
      return damaged;
    } catch (const Unsupported&) {
      throw;
    } catch (const InputError& error) {
      if (std::vector<Path> now = list_checkpoints(folder); std::ranges::count(now, path) == 0) {
        paths = std::move(now);  // A running job has replaced it.
        damaged.clear();
        causes.clear();
      } else {
        damaged.push_back(path);
        causes.emplace_back(error.marked());
      }
    }
  }
  refuse("{}, and there is no intact checkpoint before it",
         causes.empty() ? folder.string() + ": is gone" : causes.front());
}

RunFolder::RunFolder(Path path, const Context& context) : path_(std::move(path)) {
  std::error_code error;
  made_ = std::filesystem::create_directories(path_, error);
  if (!error) {
    lock_ = open((path_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_ < 0) error.assign(errno, std::generic_category());
  }
  if (error) refuse("cannot keep checkpoints in {}: {}", path_.string(), error.message());
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) {
      close(lock_);
      refuse("{} is in use by another doline; stop that one, or choose another folder", path_.string());
    }
    context.warn(fmt::format("{} cannot be locked on this file system; run only one doline in it", path_.string()));
  }
  if (made_) sync_folder(path_ / "..");
  remove_temporaries(path_);
}

RunFolder::~RunFolder() {
  std::error_code error;
  if (made_ && list_checkpoints(path_).empty()) {
    std::filesystem::remove(path_ / "lock", error);
    std::filesystem::remove(path_, error);
  }
  close(lock_);
}

Path RunFolder::checkpoint_path(std::int64_t position) const {
  return path_ / fmt::format("{}{:0{}}.h5", checkpoint_prefix, position, checkpoint_digits);
}

void RunFolder::prune(int keep) const {
  const std::vector<Path> paths = list_checkpoints(path_);
  std::error_code error;
  for (auto i = static_cast<std::size_t>(keep); i < paths.size(); ++i) std::filesystem::remove(paths[i], error);
}

}  // namespace doline
