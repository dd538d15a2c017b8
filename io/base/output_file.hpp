// The atomic write. Whatever happens, a path holds its old contents or all of its new ones.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace doline {

using Path = std::filesystem::path;

/// Takes text a piece at a time.
using TextSink = std::function<void(std::string_view)>;

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);

/// Throws InputError unless the path ends in one of `extensions`.
void require_extension(const Path& path, const std::vector<std::string>& extensions);

/// Throws InputError if the last part of the path could not stand in a map, a report or a checkpoint as it is.
void require_plain_name(const Path& path);

/// Throws InputError unless a file of `bytes` can be written there. Leaves nothing behind.
void require_writable(const Path& path, double bytes = 0);

/// Deletes the temporary files that killed writers left in a folder, of files whose names start with the same letters
/// as `target`. No writer of such a file may be at work there.
void remove_temporaries(const Path& folder, const std::string& target);

/// Makes a folder's new and renamed entries survive a power cut.
void sync_folder(const Path& folder);

/// A file written under a temporary name, which is deleted unless it is published.
class OutputFile {
 public:
  /// Throws InputError if the path cannot be written. Later failures throw Error.
  explicit OutputFile(Path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] const Path& path() const { return path_; }

  /// For a library that opens files by name.
  [[nodiscard]] const Path& temporary() const { return temporary_; }

  void write(std::string_view bytes);
  [[nodiscard]] TextSink sink() {
    return [this](std::string_view bytes) { write(bytes); };
  }

  /// For such a library too. Large files start on their way to the disk early, which leaves `close` less to wait for.
  void note_written(std::size_t bytes);

  /// Gets the contents onto the disk. Several files can all be closed before any is published.
  void close();

  /// Closes the file and gives it its name.
  void publish();

  /// Throws Error, naming the file and the cause in `errno`.
  [[noreturn]] void failed() const;

 private:
  void write_through(std::string_view bytes);

  Path path_;
  Path target_;  ///< `path_`, or the file that it links to.
  Path temporary_;
  int descriptor_ = -1;
  std::string buffer_;
  std::int64_t written_ = 0;
  std::int64_t sent_ = 0;  ///< The bytes that the system has been asked to send to the disk.
};

void write_file(const Path& path, std::string_view contents);

}  // namespace doline
