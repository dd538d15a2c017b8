// A row a line: # for wall and . for floor.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

bool is_gap(char c) { return c == ' ' || c == '\t'; }

// These have no branches, so that the compiler vectorises the loops over a line.

int count_free(char c) { return int{c == '?'} + int{c == '-'} + int{c == '_'}; }

std::size_t count_cells(std::string_view text, Free free) {
  const int may_be_free = free == Free::none ? 0 : 1;
  std::size_t cells = 0;
  for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(text.size(), 240))) {
    std::uint8_t part = 0;
    for (const char c : text.substr(0, 240))
      part += static_cast<std::uint8_t>(int{c == '#'} + int{c == '.'} + int{c == '1'} + int{c == '0'} +
                                        (count_free(c) & may_be_free));
    cells += part;
  }
  return cells;
}

/// The line has a character for each cell.
void pack_row(std::string_view line, Free free, std::uint8_t* bytes) {
  constexpr std::uint64_t gather_bits = 0x0102040810204080;  // Takes the low bit of each byte to the top byte.
  const int free_is_wall = free == Free::wall ? 1 : 0;
  for (std::size_t x = 0; x < line.size(); x += 64) {
    std::array<std::uint8_t, 64> walls{};
    std::ranges::transform(line.substr(x, 64), walls.begin(), [&](char c) {
      return static_cast<std::uint8_t>(int{c == '#'} + int{c == '1'} + (count_free(c) & free_is_wall));
    });
    for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(walls))
      *bytes++ = static_cast<std::uint8_t>(eight * gather_bits >> 56);
  }
}

struct DrawnRow {
  std::int64_t cells = 0;
  std::vector<std::int64_t> gaps{};  ///< The number of cells before each run of blanks.

  /// Whether blanks part some of its cells, but not all.
  [[nodiscard]] bool is_uneven() const { return !gaps.empty() && std::ssize(gaps) < cells - 1; }
};

DrawnRow survey_row(std::string_view line, std::int64_t number, Free free) {
  if (count_cells(line, free) == line.size()) return {std::ssize(line)};
  DrawnRow row;
  for (const char& c : line) {
    if (count_cells({&c, 1}, free) == 1) {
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
  if (size.height == 0) refuse("is empty; write one row per line, with # for wall and . for floor");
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
  std::string without_gaps;
  std::int64_t y = 0;
  for (Lines lines(text); lines.next(line); ++y) {
    if (std::ssize(line) > grid.width()) {
      std::erase_if(without_gaps = line, is_gap);
      line = without_gaps;
    }
    pack_row(line, free, grid.bytes(y));
  }
  return grid;
}

std::unique_ptr<GridWriter> open_txt_writer(const Path& path, const GridHeader& /*header*/) {
  return std::make_unique<TxtWriter>(path);
}

std::unique_ptr<GridWriter> open_txt_stream(TextSink sink) { return std::make_unique<TxtStream>(std::move(sink)); }

}  // namespace doline
