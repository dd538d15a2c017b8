// A row a line: # for wall and . for floor.
#include <algorithm>
#include <array>
#include <cstring>

#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

bool is_gap(char c) { return c == ' ' || c == '\t'; }

std::int64_t cells_in(std::string_view line, std::int64_t number) {
  const auto* stray =
      std::ranges::find_if(line, [](char c) { return c != '#' && c != '.' && c != '1' && c != '0' && !is_gap(c); });
  if (stray != line.end()) {
    refuse("line {}, column {}: {} is not a cell; write # for wall and . for floor", number, stray - line.begin() + 1,
           in_quotes({stray, 1}));
  }
  return std::ssize(line) - std::ranges::count_if(line, is_gap);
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

StoredGrid parse_txt(std::string_view text) {
  Extent size;
  std::string_view line;
  for (Lines lines(text); lines.next(line); ++size.height) {
    const std::int64_t cells = cells_in(line, lines.number());
    if (size.height > 0 && cells != size.width) {
      refuse("line {} has {}, but the rows above have {}; make them equal", lines.number(), counted(cells, "cell"),
             size.width);
    }
    size.width = cells;
  }
  if (size.height == 0) refuse("is empty; write a row a line, with # for wall and . for floor");
  BitGrid grid(size);
  Point cell;
  for (Lines lines(text); lines.next(line); ++cell.y) {
    cell.x = 0;
    for (const char c : line) {
      if (is_gap(c)) continue;
      grid.set(cell, c == '#' || c == '1');
      ++cell.x;
    }
  }
  return {std::move(grid)};
}

std::unique_ptr<GridWriter> open_txt_writer(const Path& path, const GridHeader& /*header*/) {
  return std::make_unique<TxtWriter>(path);
}

std::unique_ptr<GridWriter> open_txt_stream(TextSink sink) { return std::make_unique<TxtStream>(std::move(sink)); }

}  // namespace doline
