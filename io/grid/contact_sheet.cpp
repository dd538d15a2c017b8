#include "io/grid/contact_sheet.hpp"

#include <algorithm>
#include <array>

#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::uint8_t ink = 1;
constexpr std::uint8_t paper = 2;
constexpr int caption_dots = 7;  // A blank row, five of the glyph, and another blank.

/// Three dots by five: an octal digit a row, from the top.
unsigned glyph(char c) {
  constexpr std::string_view letters = "0123456789.,/=-BSxo";
  constexpr std::array<unsigned, letters.size()> glyphs{075557, 026227, 071747, 071717, 055711, 074717, 074757,
                                                        071111, 075757, 075717, 000002, 000024, 011244, 007070,
                                                        000700, 065656, 034216, 005250, 007570};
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

void draw_caption_row(std::string_view caption, int row, int dot, std::uint8_t* pixels) {
  for (const char c : caption) {
    for (int x = 0; x < 4; ++x, pixels += dot) {
      if (x < 3 && ((glyph(c) >> (14 - 3 * row - x)) & 1) != 0) std::fill_n(pixels, dot, ink);
    }
  }
}

ContactSheet::ContactSheet(const Path& path, SheetLayout layout, const Record& facts)
    : layout_(with_columns(layout)),
      dot_(dot_for(layout)),
      gap_(std::int64_t{4} * dot_),
      spacing_(gap_ +
               std::max(layout.cave.width * layout.scale, 4 * static_cast<std::int64_t>(layout.caption_length) * dot_)),
      size_(blame(path.string(), [&] { return sheet_size(); })),
      file_(path),
      png_(file_, size_, {floor_colour, wall_colour, {255, 255, 255}}, facts) {}

Extent ContactSheet::sheet_size() const {
  const Extent cave = picture_size(layout_.cave, layout_.scale);
  require_memory(BitGrid::bytes_for(layout_.cave) * static_cast<double>(layout_.columns + 1),
                 "a row of the contact sheet");
  const std::int64_t rows = divide_up(layout_.count, layout_.columns);
  return picture_size(
      {gap_ + layout_.columns * spacing_, rows * (gap_ + cave.height + std::int64_t{caption_dots} * dot_)}, 1);
}

void ContactSheet::add(BitGrid cave, std::string caption) {
  caption.resize(std::min(caption.size(), layout_.caption_length));
  row_.emplace_back(std::move(cave), std::move(caption));
  if (std::ssize(row_) == layout_.columns) write_row_of_caves();
}

void ContactSheet::write_row_of_caves() {
  std::vector<std::uint8_t> pixels;
  const auto write = [&](std::int64_t times, const auto& draw) {
    pixels.assign(static_cast<std::size_t>(size_.width), paper);
    for (std::int64_t i = 0; const auto& [cave, caption] : row_)
      draw(cave, caption, pixels.data() + gap_ + spacing_ * i++);
    for (; times > 0; --times) png_.write_row(pixels.data());
  };
  const auto blank = [](const BitGrid&, const std::string&, std::uint8_t*) {};
  write(gap_, blank);
  for (std::int64_t y = 0; y < layout_.cave.height; ++y) {
    write(layout_.scale,
          [&](const BitGrid& cave, const std::string&, std::uint8_t* at) { draw_row(cave, y, layout_.scale, at); });
  }
  write(dot_, blank);
  for (int row = 0; row < 5; ++row) {
    write(dot_, [&](const BitGrid&, const std::string& caption, std::uint8_t* at) {
      draw_caption_row(caption, row, dot_, at);
    });
  }
  write(dot_, blank);
  row_.clear();
}

void ContactSheet::publish() {
  if (!row_.empty()) write_row_of_caves();
  png_.close();
  file_.publish();
}

}  // namespace doline
