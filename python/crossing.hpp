// How values cross between Python and the library.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "io/base/table.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/bit_grid.hpp"

namespace doline::python {

namespace nb = nanobind;

/// Width, height, depth and the rows, each packed into whole bytes.
using Packed = std::tuple<std::int64_t, std::int64_t, std::int64_t, nb::bytes>;

/// What stands for a file's name when a grid is an array.
inline constexpr std::string_view array_name = "(array)";

inline BitGrid unpack(const Packed& packed) {
  const auto& [width, height, depth, bytes] = packed;
  BitGrid grid({width, height, depth});
  const std::int64_t length = divide_up(width, 8);
  if (std::cmp_not_equal(bytes.size(), length * grid.height())) refuse("the packed cells do not match the given size");
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    std::memcpy(grid.bytes(y), bytes.c_str() + y * length, static_cast<std::size_t>(length));
    grid.trim_row(y);
  }
  return grid;
}

inline nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }
inline void append(std::string& bytes, Row row) {
  bytes.append(reinterpret_cast<const char*>(row.data()), row.size_bytes());
}
inline TextSink into(std::string& text) {
  return [&](std::string_view piece) { text += piece; };
}

}  // namespace doline::python
