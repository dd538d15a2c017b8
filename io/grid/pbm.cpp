// Netpbm bitmaps, in which 1 is black: P4 is written, and P1 is read too.
#include <algorithm>

#include "io/base/input_file.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr std::string_view pbm_blanks = " \t\r\n\f\v";

void skip_comment(std::string_view& rest) {
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
}

void skip_blanks(std::string_view& rest) {
  for (skip_comment(rest); !rest.empty() && pbm_blanks.find(rest[0]) != std::string_view::npos; skip_comment(rest)) {
    rest.remove_prefix(1);
  }
}

Extent take_size(std::string_view& rest) {
  Extent size;
  for (std::int64_t* side : {&size.width, &size.height}) {
    skip_blanks(rest);
    const std::string_view word = rest.substr(0, std::min(rest.find_first_of(pbm_blanks), rest.find('#')));
    *side = blame("its size", [&] { return parse_integer(word, 1, max_side); });
    rest.remove_prefix(word.size());
  }
  check_extent(size);
  return size;
}

[[noreturn]] void refuse_short(Extent size) { refuse("is cut short: it ends before its {} cells do", to_string(size)); }
[[noreturn]] void refuse_long(Extent size) {
  refuse("has more data than the {} that its header gives", to_string(size));
}

BitGrid parse_raw(std::string_view rest) {
  const Extent size = take_size(rest);
  const std::int64_t row_bytes = divide_up(size.width, 8);
  skip_comment(rest);
  const std::int64_t spare = std::ssize(rest) - row_bytes * size.height;
  if (spare < 1) refuse_short(size);
  // One blank ends the header. It is two if the header was written on Windows.
  rest.remove_prefix(spare >= 2 && rest.starts_with("\r\n") ? 2 : 1);
  BitGrid grid(size);
  for (std::int64_t y = 0; y < size.height; ++y) {
    std::transform(rest.data(), rest.data() + row_bytes, grid.bytes(y),
                   [](char byte) { return reverse_bits(static_cast<unsigned char>(byte)); });
    grid.trim_row(y);
    rest.remove_prefix(static_cast<std::size_t>(row_bytes));
  }
  if (!trim(rest).empty()) refuse_long(size);
  return grid;
}

BitGrid parse_plain(std::string_view rest) {
  const Extent size = take_size(rest);
  if (std::ssize(rest) < size.cells()) refuse_short(size);
  BitGrid grid(size);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) {
      skip_blanks(rest);
      if (rest.empty()) refuse_short(size);
      if (rest[0] != '0' && rest[0] != '1') refuse("row {}: {} is not 0 or 1", y + 1, in_quotes(first_character(rest)));
      grid.set({x, y}, rest[0] == '1');
      rest.remove_prefix(1);
    }
  }
  skip_blanks(rest);
  if (!rest.empty()) refuse_long(size);
  return grid;
}

class PbmWriter : public GridFileWriter {
 public:
  PbmWriter(const Path& path, Extent size) : GridFileWriter(path) {
    file_.write(fmt::format("P4\n{} {}\n", size.width, size.height));
  }

  void write(const Band& band) override {
    std::string row(static_cast<std::size_t>(divide_up(band.grid.width(), 8)), '\0');
    for (std::int64_t y = 0; y < band.rows; ++y) {
      std::transform(band.grid.bytes(y), band.grid.bytes(y) + row.size(), row.begin(),
                     [](std::uint8_t byte) { return static_cast<char>(reverse_bits(byte)); });
      file_.write(row);
    }
  }
};

}  // namespace

StoredGrid parse_pbm(std::string_view bytes) {
  if (bytes.starts_with("P4")) return {parse_raw(bytes.substr(2))};
  const std::string text = decode_text(std::string(bytes));
  std::string_view rest = text;
  skip_blanks(rest);
  if (lower(rest.substr(0, 2)) != "p1") refuse("is not a PBM bitmap, which starts with P1 or P4");
  return {parse_plain(rest.substr(2))};
}

std::unique_ptr<GridWriter> open_pbm_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<PbmWriter>(path, header.size);
}

}  // namespace doline
