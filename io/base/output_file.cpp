#include "io/base/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

constexpr std::string_view temporary_prefix = ".doline-";
constexpr std::size_t temporary_digits = 14;

/// A temporary file's name ends in the letters that its target's name starts with, so that a run can tell its own
/// leftovers from what another doline is writing in the same folder.
std::string temporary_suffix(const std::string& target) {
  constexpr std::size_t most_letters = 16;
  const std::size_t letters = std::min(target.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), most_letters);
  return fmt::format("-{}.tmp", target.substr(0, letters));
}

Path folder_of(const Path& path) { return path.has_parent_path() ? path.parent_path() : Path("."); }

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string extension_of(const Path& path) { return lower(path.extension().string()); }

void require_extension(const Path& path, const std::vector<std::string>& extensions) {
  if (std::ranges::count(extensions, extension_of(path)) == 0) {
    refuse("{}: the extension selects the format; end the name in {}", path.string(), one_of(extensions));
  }
}

void require_plain_name(const Path& path) {
  const std::string name = path.filename().string();
  if (printable(name) == name && path.native().find('\0') == std::string::npos) return;
  refuse("cannot write {}: its name has a control character, or is not UTF-8; choose another name",
         printable(path.string()));
}

void require_writable(const Path& path, double bytes) {
  const OutputFile probe(path);
  std::error_code error;
  const auto free = static_cast<double>(std::filesystem::space(probe.temporary(), error).available);
  if (!error && bytes > free) {
    refuse("cannot write {}: it needs {} of disk, and {} is free", path.string(), format_bytes(bytes),
           format_bytes(free));
  }
}

void remove_temporaries(const Path& folder, const std::string& target) {
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    const std::size_t digits_end = temporary_prefix.size() + temporary_digits;
    const bool temporary = name.starts_with(temporary_prefix) &&
                           name.find_first_not_of("0123456789abcdef", temporary_prefix.size()) == digits_end &&
                           name.substr(digits_end) == temporary_suffix(target);
    if (temporary) std::filesystem::remove(entry.path(), error);
  }
}

void sync_folder(const Path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;                                     // A folder may be writable yet not readable.
  const bool synced = fsync(descriptor) == 0 || errno == EINVAL;  // Some file systems have no such call.
  const std::string cause = last_error();
  close(descriptor);
  if (!synced) fail("cannot sync {}: {}", folder.string(), cause);
}

OutputFile::OutputFile(Path path) : path_(std::move(path)), target_(path_) {
  require_plain_name(path_);
  std::error_code error;
  for (int links = 0; links < 40 && std::filesystem::is_symlink(target_, error); ++links) {
    target_ = folder_of(target_) / std::filesystem::read_symlink(target_, error);
  }
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) refuse("cannot write {}: {}", path_.string(), last_error());
  if (exists && !S_ISREG(old.st_mode)) {
    refuse("cannot write {}: it is {}; name a file", path_.string(),
           S_ISDIR(old.st_mode) ? "a folder" : "a device or pipe");
  }
  if (exists && access(target_.c_str(), W_OK) != 0) refuse("cannot write {}: {}", path_.string(), last_error());
  if (!std::filesystem::is_directory(folder_of(target_), error)) {
    refuse("cannot write {}: there is no folder {}; make it first", path_.string(), folder_of(target_).string());
  }
  temporary_ = folder_of(target_) / fmt::format("{}{:0{}x}{}", temporary_prefix, fresh_seed(), temporary_digits,
                                                temporary_suffix(target_.filename().string()));
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0 && (errno == ENOSPC || errno == EDQUOT)) failed();
  if (descriptor_ < 0) refuse("cannot write {}: {}", path_.string(), last_error());
  if (exists) fchmod(descriptor_, (old.st_mode & 0777) | 0600);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::failed() const { fail("cannot write {}: {}", path_.string(), last_error()); }

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t buffer_bytes = 1 << 18;
  if (buffer_.size() + bytes.size() < buffer_bytes) {
    buffer_ += bytes;
    return;
  }
  stop_if_interrupted();
  write_through(buffer_);
  buffer_.clear();
  write_through(bytes);
}

void OutputFile::write_through(std::string_view bytes) {
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) failed();
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
  note_written(bytes.size());
}

void OutputFile::note_written(std::size_t bytes) {
  // The last megabyte is left, since a write to a page that is on its way would wait for it.
  constexpr std::int64_t bytes_at_once = 1 << 20;
  written_ += static_cast<std::int64_t>(bytes);
  const std::int64_t count = (written_ - sent_) / bytes_at_once * bytes_at_once - bytes_at_once;
  if (count <= 0) return;
  sent_ += count;
#ifdef SYNC_FILE_RANGE_WRITE
  sync_file_range(descriptor_, sent_ - count, count, SYNC_FILE_RANGE_WRITE);  // `close` learns of any failure.
#endif
}

void OutputFile::close() {
  if (descriptor_ < 0) return;
  write_through(std::exchange(buffer_, {}));
  if (fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0) failed();
}

void OutputFile::publish() {
  close();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) failed();
  temporary_.clear();
  sync_folder(folder_of(target_));
}

void write_file(const Path& path, std::string_view contents) {
  OutputFile file(path);
  file.write(contents);
  file.publish();
}

}  // namespace doline
