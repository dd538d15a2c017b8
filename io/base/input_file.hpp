// Reading users' files. These throw InputError without the file's name, which the caller adds with `blame`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace doline {

inline constexpr std::size_t no_size_limit = SIZE_MAX;

/// Throws unless `path` is something that can be opened and read. If it exists, but cannot be opened, that is
/// Unsupported.
void require_readable(const std::filesystem::path& path);

/// A whole file, or standard input for "-". If it is gzipped, its contents, within `require_modest_expansion`.
[[nodiscard]] std::string read_bytes(const std::filesystem::path& path, std::size_t limit = no_size_limit);

/// The bytes as UTF-8: a byte-order mark is dropped, and UTF-16 is converted.
[[nodiscard]] std::string decode_text(std::string bytes);

[[nodiscard]] inline std::string read_text(const std::filesystem::path& path, std::size_t limit = no_size_limit) {
  return decode_text(read_bytes(path, limit));
}

}  // namespace doline
