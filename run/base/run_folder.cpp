#include "run/base/run_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <thread>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "run/base/identity.hpp"

namespace doline {
namespace {

constexpr std::string_view checkpoint_prefix = "checkpoint-";
constexpr std::size_t number_digits = 16;

bool is_numbered(const Path& path, std::string_view prefix) {
  const std::string stem = path.stem().string();
  return path.extension() == ".h5" && stem.starts_with(prefix) && stem.size() == prefix.size() + number_digits &&
         stem.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
}

/// As `flock`. It tries a few times, since `is_in_use` holds the lock for an instant.
int lock_exclusively(int descriptor) {
  for (int tries = 0; tries < 10; ++tries) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return 0;
    if (errno != EWOULDBLOCK) return -1;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return flock(descriptor, LOCK_EX | LOCK_NB);
}

Path make_new_folder(const NewFolder& folder) {
  const Path parent = folder.temporary ? std::filesystem::temp_directory_path() : Path();
  for (int number = 1;; ++number) {
    Path path = parent / fmt::format("{}-{}", folder.stem, number);
    if (mkdir(path.c_str(), folder.temporary ? 0700 : 0777) == 0) return path;
    if (errno != EEXIST) fail("cannot make the folder {}: {}", path.string(), std::generic_category().message(errno));
  }
}

/// Anything else stays, and its folder with it. The oldest checkpoint goes first and the segments last, so that what a
/// kill leaves is a whole run or none.
void remove_run(const Path& folder) {
  std::error_code error;
  std::vector<Path> files = list_checkpoints(folder);
  std::ranges::reverse(files);
  for (const char* journal : {"history", "samples", "critical"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder / journal, error)) {
      if (is_segment(entry.path())) files.push_back(entry.path());
    }
    if (std::filesystem::is_directory(folder / journal, error)) files.push_back(folder / journal);
  }
  files.insert(files.end(), {folder / "lock", folder});
  for (const Path& file : files) std::filesystem::remove(file, error);
}

/// Compares a checkpoint with its neighbours in the list, and with the oldest.
void require_one_run(const Record& identity, const std::vector<Path>& paths, std::size_t own) {
  for (const std::size_t other : {own - 1, own + 1, own + 2, paths.size() - 1}) {
    if (other == own || other >= paths.size()) continue;
    std::string how;
    try {
      how = how_foreign(identity, identity_of(Hdf5Reader(paths[other])));
    } catch (const InputError&) {
      continue;  // Its own damage shows when it is needed.
    }
    if (how.empty()) continue;
    throw Unsupported(phrase("belongs to another run than {}: {}; move one run's files out of the folder",
                             paths[other].filename().string(), how));
  }
}

}  // namespace

bool is_checkpoint(const Path& path) { return is_numbered(path, checkpoint_prefix); }
bool is_segment(const Path& path) { return is_numbered(path, ""); }

std::int64_t position_of(const Path& checkpoint) {
  return parse_integer(checkpoint.stem().string().substr(checkpoint_prefix.size()), 0, INT64_MAX);
}

void set_aside(const Path& path) {
  Path aside = path.string() + ".damaged";
  for (int number = 2; std::filesystem::exists(aside); ++number)
    aside = fmt::format("{}.{}.damaged", path.string(), number);
  std::filesystem::rename(path, aside);
}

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
  if (paths.empty() && access(folder.c_str(), R_OK | X_OK) != 0)
    throw Unsupported(phrase("{}: cannot be read: {}", folder.string(), std::generic_category().message(errno)));
  if (paths.empty()) refuse("{}: holds no checkpoint; start a run there with `checkpoint`", folder.string());
  while (damaged.size() < paths.size()) {
    const Path path = paths[damaged.size()];
    try {
      blame(path.string(), [&] {
        const Hdf5Reader file(path);
        require_one_run(identity_of(file), paths, damaged.size());
        read(file);
      });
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

bool is_in_use(const Path& folder) {
  const int lock = open((folder / "lock").c_str(), O_RDONLY | O_CLOEXEC);
  if (lock < 0) return false;
  const bool is_free = flock(lock, LOCK_SH | LOCK_NB) == 0;  // Where locks do not work, it may be in use.
  close(lock);
  return !is_free;
}

RunFolder::RunFolder(Path path, const Context& context) : path_(std::move(path)) {
  std::error_code error;
  if (!std::filesystem::exists(path_, error)) require_plain_name(path_);
  for (Path missing = path_; missing.has_relative_path() && !std::filesystem::exists(missing, error);
       missing = missing.parent_path()) {
    made_.push_back(missing);
  }
  made_lock_ = !std::filesystem::exists(path_ / "lock", error);
  std::filesystem::create_directories(path_, error);
  if (!error && access(path_.c_str(), R_OK) != 0) error.assign(errno, std::generic_category());
  if (!error) {
    lock_ = open((path_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (lock_ < 0) error.assign(errno, std::generic_category());
  }
  if (error) refuse("cannot keep checkpoints in {}: {}", path_.string(), error.message());
  if (lock_exclusively(lock_) != 0) {
    if (errno == EWOULDBLOCK) {
      close(lock_);
      refuse("{} is in use by another doline; stop that one, or choose another folder", path_.string());
    }
    context.warn(fmt::format("{} cannot be locked on this file system; run only one doline in it", path_.string()));
  }
  if (!made_.empty()) sync_folder(path_ / "..");
}

RunFolder::RunFolder(const NewFolder& folder, const Context& context) : RunFolder(make_new_folder(folder), context) {
  made_ = {path_};
  sync_folder(path_ / "..");
}

RunFolder::~RunFolder() {
  std::error_code error;
  if (is_held() && !made_.empty() && list_checkpoints(path_).empty()) {
    remove_run(path_);
    for (const Path& folder : made_) std::filesystem::remove(folder, error);
  } else if (is_held() && made_.empty() && made_lock_ && !taken_over_) {
    std::filesystem::remove(path_ / "lock", error);
  }
  close(lock_);
}

void RunFolder::take_over() {
  require_held();
  taken_over_ = true;
  for (const char* stem : {"checkpoint", "results"}) remove_temporaries(path_, stem);
}

void RunFolder::remove(const std::vector<Path>& files, const std::vector<Path>& inner_runs) const {
  if (!is_held()) return;
  std::error_code error;
  for (const Path& file : files) std::filesystem::remove(file, error);
  for (const Path& inner : inner_runs) {
    remove_run(inner);
    std::filesystem::remove(inner.parent_path(), error);
  }
  remove_run(path_);
}

bool RunFolder::is_held() const {
  struct stat locked {};
  struct stat named_now {};
  return fstat(lock_, &locked) == 0 && stat((path_ / "lock").c_str(), &named_now) == 0 &&
         locked.st_dev == named_now.st_dev && locked.st_ino == named_now.st_ino;
}

void RunFolder::require_held() const {
  if (is_held()) return;
  fail(
      "{} is no longer the folder that this run locked: it or its lock was deleted, moved or replaced; the run stopped "
      "without writing there",
      path_.string());
}

Path RunFolder::checkpoint_path(std::int64_t position) const {
  return path_ / fmt::format("{}{:0{}}.h5", checkpoint_prefix, position, number_digits);
}

void RunFolder::prune(int keep, bool keep_older) const {
  const std::vector<Path> paths = list_checkpoints(path_);
  const auto age_of = [&](std::size_t i) { return position_of(paths[0]) - position_of(paths[i]); };
  std::error_code error;
  auto newer = static_cast<std::size_t>(keep - 1);
  for (std::size_t i = newer + 1; i < paths.size(); ++i) {
    // It is needed unless its neighbours' ages are within a factor of 2.
    if (keep_older && (i + 1 == paths.size() || age_of(i + 1) > 2 * age_of(newer))) {
      newer = i;
    } else {
      std::filesystem::remove(paths[i], error);
    }
  }
}

}  // namespace doline
