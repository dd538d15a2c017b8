#include "io/base/spool.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

[[noreturn]] void spool_failed() {
  fail("cannot keep results in a temporary file: {}; set TMPDIR to a folder with enough free space",
       std::generic_category().message(errno));
}

std::FILE* open_nameless() {
  const char* folder = std::getenv("TMPDIR");
  std::string name = fmt::format("{}/doline-XXXXXX", folder != nullptr && *folder != '\0' ? folder : "/tmp");
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) spool_failed();
  unlink(name.c_str());
  return fdopen(descriptor, "w+b");
}

}  // namespace

Spool::Spool() : file_(open_nameless(), [](std::FILE* file) { return std::fclose(file); }) {
  if (!file_) spool_failed();
}

void Spool::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) spool_failed();
}

void Spool::replay(const TextSink& take, std::size_t piece_bytes) {
  if (std::fseek(file_.get(), 0, SEEK_SET) != 0) spool_failed();
  std::string piece(piece_bytes, '\0');
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), file_.get())) take({piece.data(), count});
  if (std::ferror(file_.get()) != 0) spool_failed();
}

}  // namespace doline
