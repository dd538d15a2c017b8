// Many caves in one PNG, each with a caption and a recipe.
#pragma once

#include <string>
#include <vector>

#include "io/grid/cave_look.hpp"

namespace doline {

struct SheetLayout {
  Extent cave;
  std::int64_t count = 0;
  std::int64_t columns = 0;  ///< 0 makes the sheet about square.
  int scale = 1;
  std::size_t caption_length = 0;  ///< Of the longest line, so that there is room for it.
  std::size_t caption_lines = 1;
  CaveLook look{};
};

struct SheetCave {
  BitGrid grid;
  std::vector<std::string> caption;  ///< Its lines may use digits, spaces and `.,/=-ABCDEFHILMNOPRSTUVXxo`.
  Record recipe{};
  std::optional<Spawn> spawn{};
};

/// Draws one of the five rows of a caption. A character is 4 dots wide, and a dot is `dot` pixels.
void draw_caption_row(std::string_view caption, int row, int dot, std::uint8_t ink, std::uint8_t* pixels);

/// Takes the caves' recipes out of a picture's facts. Throws InputError if they are damaged.
[[nodiscard]] std::vector<Record> take_sheet_recipes(Record& facts);

/// Holds one row of caves at a time.
class ContactSheet {
 public:
  /// Throws InputError if the picture is too large or cannot be written. It stores either `facts` or recipes.
  ContactSheet(const Path& path, SheetLayout layout, const Record& facts = {});

  /// In reading order.
  void add(SheetCave cave);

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
  std::vector<SheetCave> row_;
  std::vector<std::string> recipes_;  ///< As JSON.
  std::size_t recipe_bytes_ = 0;
};

}  // namespace doline
