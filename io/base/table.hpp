// Rows of numbers under named columns, as CSV or as HDF5 datasets.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/base/hdf5.hpp"

namespace doline {

struct Column {
  std::string name;
  Element::Kind kind = Element::Kind::whole;  ///< Always of 64 bits.
};

/// An entry holds the bits of its column's kind of number.
using Entry = std::uint64_t;
using Row = std::span<const Entry>;

template <class Number>
[[nodiscard]] constexpr Entry to_entry(Number number) {
  return std::bit_cast<Entry>(number);
}

/// Writes one line. Text is quoted where it must be, and a value that is missing or not a number is left empty.
void write_csv_line(const TextSink& sink, const std::vector<Value>& values);
void write_csv_heading(const TextSink& sink, const std::vector<Column>& columns);
void write_csv_row(const TextSink& sink, const std::vector<Column>& columns, Row row);

/// A dataset for each column, filled a row at a time.
class ColumnWriter {
 public:
  ColumnWriter(Hdf5Writer& file, const std::vector<Column>& columns, std::int64_t rows);
  void append(Row row);

 private:
  Hdf5Writer& file_;
  std::vector<std::size_t> datasets_;
};

/// Some rows, one after another. Throws InputError unless each column's dataset has `rows` in all.
[[nodiscard]] std::vector<Entry> read_columns(const Hdf5Reader& file, const std::vector<Column>& columns,
                                              std::int64_t rows, std::int64_t first, std::int64_t count);

}  // namespace doline
