// Deflate for large files: by ISA-L, and in pieces that threads work on side by side.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace doline {

/// Large enough that starting each piece afresh costs under 1% in size, and small enough for a core's cache.
inline constexpr std::int64_t deflate_piece_bytes = 1 << 20;

enum class DeflatePart {
  whole,  ///< A zlib stream, with its header and checksum.
  inner,  ///< Bare blocks that end on a whole byte, so that more can follow.
  last,   ///< Bare blocks that end a stream.
};

/// What to search for. Packed cells rarely repeat except in runs, and other matches cost more bits than they save.
enum class Repeats { runs, any };

/// Appends the compressed bytes, of under 2 GiB, to `target`.
void deflate_quickly(std::string_view bytes, Repeats repeats, DeflatePart part, std::string& target);

/// Whether the zlib stream is intact, and fills the target exactly.
[[nodiscard]] bool inflate_exactly(std::string_view stream, std::span<char> target);

/// Enough pieces to keep every thread busy, within 32 MiB.
[[nodiscard]] std::int64_t pieces_in_batch();

/// Compresses a batch of pieces on all threads, while the calling thread writes the batch before it.
class CompressionQueue {
 public:
  using Compress = std::function<void(std::int64_t piece, std::string& target)>;
  using Write = std::function<void(std::string_view piece)>;

  /// `write` gets all pieces in order. Those of this batch wait for the next call, unless it is the last.
  void add_batch(std::int64_t pieces, bool is_last, const Compress& compress, const Write& write);

 private:
  std::vector<std::string> waiting_;
  std::vector<std::string> spare_;
};

}  // namespace doline
