#include "io/grid/contact_sheet.hpp"

#include <algorithm>
#include <array>

#include "io/base/json.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr int line_dots = 6;  // Five rows of a glyph, and a blank one.
constexpr const char* recipes_fact = "caves";

/// Escaped, they stay under the 8 MB of text that libpng reads.
constexpr std::size_t most_recipe_bytes = 3'500'000;

constexpr Colour paper_colour{255, 255, 255};
constexpr Colour ink_colour{0, 0, 0};

/// The cave's colours, then that of paper, and that of ink unless the wall has it.
std::vector<Colour> sheet_palette(const CaveLook& look) {
  std::vector<Colour> palette = look.palette();
  palette.push_back(paper_colour);
  if (look.wall != ink_colour) palette.push_back(ink_colour);
  return palette;
}

/// Three dots by five: an octal digit a row, from the top.
unsigned glyph(char c) {
  constexpr std::string_view letters = "0123456789.,/=-BSxoCDEFILNOTUHVRMAPX";
  constexpr std::array<unsigned, letters.size()> glyphs{
      075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717, 000002, 000024,
      011244, 007070, 000700, 065656, 034216, 005250, 007570, 034443, 065556, 074647, 074644, 072227,
      044447, 065555, 025552, 072222, 055557, 055755, 055552, 065655, 057755, 025755, 065644, 055255};
  const auto at = letters.find(c);
  return at == std::string_view::npos ? 0 : glyphs.at(at);
}

SheetLayout with_columns(SheetLayout layout) {
  if (layout.columns > 0) return layout;
  for (layout.columns = 1; layout.columns * layout.columns < layout.count;) ++layout.columns;
  return layout;
}

int dot_for(const SheetLayout& layout) {
  const std::int64_t fitting =
      layout.cave.width * layout.scale / (4 * static_cast<std::int64_t>(layout.caption_length) + 1);
  return static_cast<int>(
      std::clamp<std::int64_t>(fitting, 1, std::clamp<std::int64_t>(layout.cave.width * layout.scale / 128, 2, 16)));
}

}  // namespace

void draw_caption_row(std::string_view caption, int row, int dot, std::uint8_t ink, std::uint8_t* pixels) {
  for (const char c : caption) {
    for (int x = 0; x < 4; ++x, pixels += dot) {
      if (x < 3 && ((glyph(c) >> (14 - 3 * row - x)) & 1) != 0) std::fill_n(pixels, dot, ink);
    }
  }
}

std::vector<Record> take_sheet_recipes(Record& facts) {
  std::vector<Record> recipes;
  const Value stored = lookup(facts, recipes_fact);
  const auto* const texts = std::get_if<std::vector<std::string>>(&stored);
  if (texts == nullptr) return recipes;
  for (const std::string& text : *texts) recipes.push_back(record_from_json(text));
  std::erase_if(facts, [](const auto& fact) { return fact.first == recipes_fact; });
  return recipes;
}

ContactSheet::ContactSheet(const Path& path, SheetLayout layout, const Record& facts)
    : layout_(with_columns(layout)),
      dot_(dot_for(layout)),
      gap_(std::int64_t{4} * dot_),
      spacing_(gap_ +
               std::max(layout.cave.width * layout.scale, 4 * static_cast<std::int64_t>(layout.caption_length) * dot_)),
      size_(blame(path.string(), [&] { return sheet_size(); })),
      file_(path),
      png_(file_, size_, sheet_palette(layout.look), facts) {}

Extent ContactSheet::sheet_size() const {
  const Extent cave = picture_size(layout_.cave, layout_.scale);
  require_memory(BitGrid::bytes_for(layout_.cave) * static_cast<double>(layout_.columns + 1),
                 "a row of the contact sheet");
  const std::int64_t rows = divide_up(layout_.count, layout_.columns);
  const std::int64_t caption = (1 + line_dots * static_cast<std::int64_t>(layout_.caption_lines)) * dot_;
  return picture_size({gap_ + layout_.columns * spacing_, rows * (gap_ + cave.height + caption)}, 1);
}

void ContactSheet::add(SheetCave cave) {
  cave.caption.resize(layout_.caption_lines);
  for (std::string& line : cave.caption) line.resize(std::min(line.size(), layout_.caption_length));
  if (!cave.recipe.empty() && recipe_bytes_ <= most_recipe_bytes) {
    std::string recipe = to_json(cave.recipe);
    recipe_bytes_ += recipe.size();
    if (recipe_bytes_ <= most_recipe_bytes) recipes_.push_back(std::move(recipe));
  }
  row_.push_back(std::move(cave));
  if (std::ssize(row_) == layout_.columns) write_row_of_caves();
}

void ContactSheet::write_row_of_caves() {
  const auto paper = static_cast<std::uint8_t>(layout_.look.palette().size());
  const auto ink = static_cast<std::uint8_t>(layout_.look.wall == ink_colour ? 1 : paper + 1);
  std::vector<std::uint8_t> pixels;
  const auto write = [&](std::int64_t times, const auto& draw) {
    pixels.assign(static_cast<std::size_t>(size_.width), paper);
    for (std::int64_t i = 0; const SheetCave& cave : row_) draw(cave, pixels.data() + gap_ + spacing_ * i++);
    for (; times > 0; --times) png_.write_row(pixels.data());
  };
  const auto blank = [](const SheetCave&, std::uint8_t*) {};
  write(gap_, blank);
  for (std::int64_t y = 0; y < layout_.cave.height; ++y) {
    write(layout_.scale, [&](const SheetCave& cave, std::uint8_t* at) {
      layout_.look.draw({cave.grid}, y, cave.spawn, layout_.scale, at);
    });
  }
  write(dot_, blank);
  for (std::size_t line = 0; line < layout_.caption_lines; ++line) {
    for (int row = 0; row < 5; ++row) {
      write(dot_,
            [&](const SheetCave& cave, std::uint8_t* at) { draw_caption_row(cave.caption[line], row, dot_, ink, at); });
    }
    write(dot_, blank);
  }
  row_.clear();
}

void ContactSheet::publish() {
  if (!row_.empty()) write_row_of_caves();
  png_.close(recipes_.empty() ? Record() : Record{{"count", layout_.count}, {recipes_fact, recipes_}});
  file_.publish();
}

}  // namespace doline
