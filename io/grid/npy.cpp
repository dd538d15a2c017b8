// Arrays as numpy.save writes them: a Python dictionary, and then the numbers.
#include <algorithm>
#include <utility>

#include "io/grid/byte_writer.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// What follows the key, from after the next `open` to before the next `close`.
std::string_view npy_field(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t named_at = header.find(fmt::format("'{}'", key));
  const std::size_t start =
      named_at == std::string_view::npos ? named_at : header.find(open, named_at + key.size() + 2);
  if (start == std::string_view::npos) refuse("its header has no {}", key);
  return trim(header.substr(start + 1, header.find(close, start + 1) - start - 1));
}

/// The bytes of 1 in a type such as <f8.
std::string one_in(std::string_view type) {
  const std::string_view kind = type.substr(std::min<std::size_t>(1, type.size()));
  std::string bytes;
  if (kind == "f2") bytes.assign("\x00\x3c", 2);
  if (kind == "f4") bytes.assign("\x00\x00\x80\x3f", 4);
  if (kind == "f8") bytes.assign("\x00\x00\x00\x00\x00\x00\xf0\x3f", 8);
  if (kind.size() == 2 && kind.find_first_of("biu") == 0 && kind.find_last_of("1248") == 1)
    bytes.assign(static_cast<std::size_t>(kind[1] - '0'), '\0').front() = 1;
  if (bytes.empty()) refuse("its numbers are of the type {}; save bools, integers or floats", in_quotes(type));
  if (type.starts_with('>')) std::ranges::reverse(bytes);
  return bytes;
}

}  // namespace

StoredGrid parse_npy(std::string_view bytes) {
  const std::size_t header_end = bytes.find('\n', 12);
  if (!bytes.starts_with("\x93NUMPY") || header_end == std::string_view::npos)
    refuse("is not an array from numpy.save");
  const std::string_view header = bytes.substr(0, header_end);
  const std::string_view data = bytes.substr(header_end + 1);
  const std::string_view type = npy_field(header, "descr", '\'', '\'');
  const std::string one = one_in(type);
  const std::string zero(one.size(), '\0');
  std::string negative_zero = zero;
  if (type[1] == 'f') (type[0] == '>' ? negative_zero.front() : negative_zero.back()) = '\x80';
  const bool bools = type[1] == 'b';  // Any byte but 0 is true, and Pillow's is 255.
  const bool by_columns = npy_field(header, "fortran_order", ':', ',').starts_with("True");
  const std::string_view shape = npy_field(header, "shape", '(', ')');
  const std::vector<std::string_view> sides = split(shape.substr(0, shape.find_last_not_of(',') + 1), ',');
  if (sides.size() != 2 && sides.size() != 3)
    refuse("its shape is {}; a grid has two or three dimensions", in_quotes(shape));
  const Extent size{parse_integer(sides.back(), 0, max_side), parse_integer(sides[sides.size() - 2], 0, max_side),
                    sides.size() == 3 ? parse_integer(sides[0], 1, max_side) : 0};
  check_extent(size);
  if (std::cmp_not_equal(data.size() / one.size(), size.cells()))
    refuse("is damaged or cut short: it has {}, not {}", counted(std::ssize(data) / std::ssize(one), "number"),
           to_string(size));

  BitGrid grid(size);
  for (std::int64_t row = 0; row < size.rows(); ++row) {
    stop_if_interrupted();
    const std::int64_t y = row % size.height;
    const std::int64_t z = row / size.height;
    for (std::int64_t x = 0; x < size.width; ++x) {
      const auto at =
          static_cast<std::size_t>(by_columns ? (x * size.height + y) * size.slices() + z : row * size.width + x);
      const std::string_view number = data.substr(at * one.size(), one.size());
      const bool wall = number != zero && number != negative_zero;
      if (wall && number != one && !bools)
        refuse("[{}{}, {}] is neither 1 for wall nor 0 for floor; save array != 0",
               size.is_3d() ? fmt::format("{}, ", z) : "", y, x);
      grid.set({x, row}, wall);
    }
  }
  return {std::move(grid)};
}

std::unique_ptr<GridWriter> open_npy_writer(const Path& path, const GridHeader& header) {
  constexpr std::string_view magic{"\x93NUMPY\1\0", 8};
  constexpr std::size_t head_bytes = 128;  // The format wants a multiple of 64.
  const Extent size = header.size;
  std::string dictionary = fmt::format("{{'descr': '|b1', 'fortran_order': False, 'shape': ({}{}, {}), }}",
                                       size.is_3d() ? fmt::format("{}, ", size.depth) : "", size.height, size.width);
  dictionary.resize(head_bytes - magic.size() - sizeof(std::uint16_t), ' ');
  dictionary.back() = '\n';
  return std::make_unique<ByteWriter>(
      path, std::string(magic) + raw_bytes(static_cast<std::uint16_t>(dictionary.size())) + dictionary, "");
}

}  // namespace doline
