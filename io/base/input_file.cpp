#include "io/base/input_file.hpp"

#include <iconv.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <memory>

#include "io/base/encodings.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// Only a missing file is the input's own fault. One that cannot be opened here and now may well be intact.
[[noreturn]] void refuse_unreadable() {
  const bool missing = errno == ENOENT || errno == ENOTDIR;
  const std::string message = "cannot be read: " + std::generic_category().message(errno);
  if (missing) throw InputError(message);
  throw Unsupported(message);
}

std::string from_utf16(std::string bytes, bool big_endian) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE"),
                                                          iconv_close);
  iconv(converter.get(), &from, &left, &to, &room);
  if (left > 0) refuse("its UTF-16 text is damaged or cut short at byte {}", bytes.size() - left + 1);
  text.resize(text.size() - room);
  return text;
}

}  // namespace

void require_readable(const std::filesystem::path& path) {
  if (path.native().find('\0') != std::string::npos) refuse("a file name cannot contain a NUL character");
  if (access(path.c_str(), R_OK) != 0) refuse_unreadable();
  if (std::filesystem::is_directory(path)) refuse("is a folder, not a file");
}

std::string read_bytes(const std::filesystem::path& path, std::size_t limit) {
  const bool standard_input = path == "-";
  if (!standard_input) require_readable(path);
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(
      standard_input ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) refuse_unreadable();

  std::string bytes;
  const auto make_room = [&](std::size_t size) {
    if (size > limit) refuse("is too large; the limit is {}", format_bytes(static_cast<double>(limit)));
    if (size <= bytes.capacity()) return;
    size = std::max(size, 2 * bytes.capacity());
    require_memory(static_cast<double>(size), "reading it", "use .h5 or .png for large grids");
    bytes.reserve(size);
  };
  std::error_code error;
  if (const auto size = std::filesystem::file_size(path, error); !error) make_room(size);
  std::array<char, 1 << 16> piece;
  for (int count = 1; count > 0;) {
    stop_if_interrupted();
    count = gzread(file.get(), piece.data(), piece.size());
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO && errno == EINTR) throw Interrupted();
    if (status == Z_ERRNO) refuse_unreadable();
    if (status != Z_OK) refuse("its gzip data is damaged or cut short");
    const std::size_t size = bytes.size() + static_cast<std::size_t>(count);
    if (gzdirect(file.get()) == 0) {
      const auto packed = static_cast<double>(gzoffset(file.get()));  // -1 in a pipe, where no ratio is allowed for.
      require_modest_expansion(packed, static_cast<double>(size),
                               "if that size is intended, unpack it with gunzip first");
    }
    make_room(size);
    bytes.append(piece.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

std::string decode_text(std::string bytes) {
  if (bytes.size() >= 2) {
    // Without a mark, UTF-16 still shows itself: every format starts with an ASCII character.
    const bool big_endian = bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0);
    const bool little_endian = bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0);
    if (big_endian || little_endian) bytes = from_utf16(std::move(bytes), big_endian);
  }
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string_view unmarked = bytes;
  while (unmarked.starts_with(byte_order_mark)) unmarked.remove_prefix(byte_order_mark.size());
  bytes.erase(0, bytes.size() - unmarked.size());
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // DOS's end-of-file mark
  // Text pasted from a web page has no-break spaces.
  std::size_t kept = std::min(bytes.find("\xc2\xa0"), bytes.size());
  for (std::size_t at = kept; at < bytes.size(); ++at) {
    const bool no_break = bytes[at] == '\xc2' && bytes[at + 1] == '\xa0';
    bytes[kept++] = no_break ? ' ' : bytes[at];
    if (no_break) ++at;
  }
  bytes.resize(kept);
  return bytes;
}

}  // namespace doline
