// Many caves in one PNG, each with a caption.
#pragma once

#include <string>
#include <vector>

#include "io/base/png.hpp"

namespace doline {

struct SheetLayout {
  Extent cave;
  std::int64_t count = 0;
  std::int64_t columns = 0;  ///< 0 makes the sheet about square.
  int scale = 1;
  std::size_t caption_length = 0;  ///< Of the longest, so that there is room for it.
};

/// Draws one of the five rows of a caption, in colour 1. A character is 4 dots wide, and a dot is `dot` pixels.
void draw_caption_row(std::string_view caption, int row, int dot, std::uint8_t* pixels);

/// Holds one row of caves at a time.
class ContactSheet {
 public:
  /// Throws InputError if the picture is too large or cannot be written.
  ContactSheet(const Path& path, SheetLayout layout, const Record& facts = {});

  /// In reading order. A caption may use digits, spaces and `.,/=-BSx`.
  void add(BitGrid cave, std::string caption);

  /// After the last cave.
  void publish();

 private:
  [[nodiscard]] Extent sheet_size() const;
  void write_row_of_caves();

  SheetLayout layout_;
  int dot_;               ///< Pixels to a dot of the font.
  std::int64_t gap_;      ///< Between caves.
  std::int64_t spacing_;  ///< From one cave's left side to the next one's.
  Extent size_;
  OutputFile file_;
  PngWriter png_;
  std::vector<std::pair<BitGrid, std::string>> row_;
};

}  // namespace doline
