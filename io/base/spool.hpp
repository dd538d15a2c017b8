// Bytes set aside on disk until they are wanted, so that a long result takes no memory.
#pragma once

#include <cstdio>
#include <memory>

#include "io/base/output_file.hpp"

namespace doline {

/// A nameless file in the folder for temporary files. Failures throw Error.
class Spool {
 public:
  Spool();

  void write(std::string_view bytes);
  [[nodiscard]] TextSink sink() {
    return [this](std::string_view bytes) { write(bytes); };
  }

  /// Hands over all that was written, in pieces of `piece_bytes` and a last shorter one.
  void replay(const TextSink& take, std::size_t piece_bytes = 1 << 16);

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace doline
