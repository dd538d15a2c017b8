#include "io/grid/number_writer.hpp"

#include <utility>

namespace doline {

NumberWriter::NumberWriter(const Path& path, Punctuation punctuation, std::string_view head, std::string tail)
    : GridFileWriter(path), punctuation_(punctuation), tail_(std::move(tail)) {
  file_.write(head);
}

void NumberWriter::write(const Band& band) {
  std::string cells(static_cast<std::size_t>(2 * band.grid.width() - 1), ',');
  for (std::int64_t y = 0; y < band.rows; ++y) {
    for (std::int64_t x = 0; x < band.grid.width(); ++x)
      cells[static_cast<std::size_t>(2 * x)] = static_cast<char>(punctuation_.floor + (band.grid.wall({x, y}) ? 1 : 0));
    if (band.top + y > 0) file_.write(punctuation_.between_rows);
    for (const std::string_view piece : {punctuation_.row_start, std::string_view(cells), punctuation_.row_end})
      file_.write(piece);
  }
}

void NumberWriter::close(const Tally& /*tally*/) {
  file_.write(tail_);
  file_.close();
}

}  // namespace doline
