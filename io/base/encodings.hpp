// Bytes packed inside another file. The readers throw InputError if the data is damaged.
#pragma once

#include "io/base/output_file.hpp"

namespace doline {

/// Blanks are passed over.
[[nodiscard]] std::string from_base64(std::string_view text);

[[nodiscard]] std::string to_base64(std::string_view bytes);

/// With zlib's header.
[[nodiscard]] std::string deflated(std::string_view bytes);

/// Refuses data that expands both beyond 128 MiB and over a hundredfold, in bytes. `mend` ends the message.
void require_modest_expansion(double packed, double unpacked, std::string_view mend);

// Each hands over its result in pieces, so that a small file cannot fill the memory.
void inflate_into(std::string_view zlib_or_gzip, const TextSink& take);
void unzstd_into(std::string_view bytes, const TextSink& take);

}  // namespace doline
