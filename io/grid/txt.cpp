// A row a line: # for wall and . for floor.
#include <algorithm>
#include <array>
#include <cstring>

#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

bool is_gap(char c) { return c == ' ' || c == '\t'; }

bool is_free(char c) { return c == '?' || c == '-' || c == '_'; }

struct DrawnRow {
  std::int64_t cells = 0;
  std::vector<std::int64_t> gaps{};  ///< The number of cells before each run of blanks.

  /// Whether blanks part some of its cells, but not all.
  [[nodiscard]] bool is_uneven() const { return !gaps.empty() && std::ssize(gaps) < cells - 1; }
};

DrawnRow survey_row(std::string_view line, std::int64_t number, Free free) {
  DrawnRow row;
  for (const char& c : line) {
    if (c == '#' || c == '.' || c == '1' || c == '0' || (free != Free::none && is_free(c))) {
      ++row.cells;
    } else if (!is_gap(c)) {
      const auto at = static_cast<std::size_t>(&c - line.data());
      refuse("line {}, column {}: {} is not a cell; write # for wall and . for floor{}", number, at + 1,
             in_quotes(first_character(line.substr(at))), free == Free::none ? "" : ", with ? for a cell that is free");
    } else if (row.gaps.empty() || row.gaps.back() != row.cells) {
      row.gaps.push_back(row.cells);
    }
  }
  return row;
}

/// Blanks may stand between cells. It refuses those that look as if they stood for floor.
Extent size_of_drawing(std::string_view text, Free free) {
  const bool all_wall = text.find_first_of(".01?-_") == std::string_view::npos;
  Extent size;
  DrawnRow above;
  std::string_view line;
  for (Lines lines(text); lines.next(line); ++size.height) {
    DrawnRow row = survey_row(line, lines.number(), free);
    const bool unequal = size.height > 0 && row.cells != size.width;
    const bool shifted = size.height > 0 && (row.is_uneven() || above.is_uneven()) && row.gaps != above.gaps;
    if ((all_wall && !row.gaps.empty()) || (shifted && line.find('#') != std::string_view::npos))
      refuse("line {}: spaces are not floor; write . for each cell of floor", lines.number());
    if (unequal) {
      refuse("line {} has {}, but the rows above have {}; make them equal", lines.number(), counted(row.cells, "cell"),
             size.width);
    }
    size.width = row.cells;
    above = std::move(row);
  }
  if (size.height == 0) refuse("is empty; write a row a line, with # for wall and . for floor");
  return size;
}

void write_rows(const Band& band, const TextSink& sink) {
  static constexpr auto eight_cells = [] {
    std::array<std::array<char, 8>, 256> table{};
    for (std::size_t byte = 0; byte < 256; ++byte) {
      for (std::size_t x = 0; x < 8; ++x) table[byte][x] = ((byte >> x) & 1) != 0 ? '#' : '.';
    }
    return table;
  }();
  std::array<char, 1 << 16> piece;
  for (std::int64_t y = 0; y < band.rows; ++y) {
    for (std::int64_t left = 0; left < band.grid.width(); left += std::ssize(piece)) {
      const std::int64_t count = std::min(std::ssize(piece), band.grid.width() - left);
      const std::uint8_t* bytes = band.grid.bytes(y) + left / 8;
      for (std::int64_t x = 0; x < count; x += 8) std::memcpy(piece.data() + x, eight_cells[bytes[x / 8]].data(), 8);
      sink({piece.data(), static_cast<std::size_t>(count)});
    }
    sink("\n");
  }
}

class TxtStream : public GridWriter {
 public:
  explicit TxtStream(TextSink sink) : sink_(std::move(sink)) {}
  void write(const Band& band) override { write_rows(band, sink_); }

 private:
  TextSink sink_;
};

class TxtWriter : public GridFileWriter {
 public:
  using GridFileWriter::GridFileWriter;
  void write(const Band& band) override { write_rows(band, file_.sink()); }
};

}  // namespace

StoredGrid parse_txt(std::string_view text, Free free) {
  if (has_pattern_header(text)) return parse_pattern(text);
  return is_table(text) ? parse_csv(text) : StoredGrid{parse_drawing(text, free)};
}

BitGrid parse_drawing(std::string_view text, Free free) {
  BitGrid grid(size_of_drawing(text, free));
  std::string_view line;
  Point cell;
  for (Lines lines(text); lines.next(line); ++cell.y) {
    cell.x = 0;
    for (const char c : line) {
      if (is_gap(c)) continue;
      grid.set(cell, c == '#' || c == '1' || (free == Free::wall && is_free(c)));
      ++cell.x;
    }
  }
  return grid;
}

std::unique_ptr<GridWriter> open_txt_writer(const Path& path, const GridHeader& /*header*/) {
  return std::make_unique<TxtWriter>(path);
}

std::unique_ptr<GridWriter> open_txt_stream(TextSink sink) { return std::make_unique<TxtStream>(std::move(sink)); }

}  // namespace doline
