#include "io/base/table.hpp"

#include <cmath>

namespace doline {

void write_csv_line(const TextSink& sink, const std::vector<Value>& values) {
  std::string line;
  for (const Value& value : values) {
    if (&value != values.data()) line += ',';
    const auto* real = std::get_if<double>(&value);
    const std::string text = real != nullptr && std::isnan(*real) ? "" : to_text(value);
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
      line += text;
      continue;
    }
    line += '"';
    for (const char c : text) line.append(c == '"' ? 2 : 1, c);
    line += '"';
  }
  sink(line + '\n');
}

void write_csv_heading(const TextSink& sink, const std::vector<Column>& columns) {
  std::vector<Value> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.emplace_back(column.name);
  write_csv_line(sink, names);
}

void write_csv_row(const TextSink& sink, const std::vector<Column>& columns, Row row) {
  std::vector<Value> values(row.begin(), row.end());
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (columns[i].kind == Element::Kind::whole) values[i] = std::bit_cast<std::int64_t>(row[i]);
    if (columns[i].kind == Element::Kind::real) values[i] = std::bit_cast<double>(row[i]);
  }
  write_csv_line(sink, values);
}

ColumnWriter::ColumnWriter(Hdf5Writer& file, const std::vector<Column>& columns, std::int64_t rows) : file_(file) {
  for (const Column& column : columns)
    datasets_.push_back(file.add_dataset(column.name, {column.kind, sizeof(Entry)}, {rows}));
}

void ColumnWriter::append(Row row) {
  for (std::size_t i = 0; i < row.size(); ++i) file_.append(datasets_[i], &row[i]);
}

std::vector<Entry> read_columns(const Hdf5Reader& file, const std::vector<Column>& columns, std::int64_t rows,
                                std::int64_t first, std::int64_t count) {
  std::vector<Entry> column(static_cast<std::size_t>(count));
  std::vector<Entry> entries(column.size() * columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    file.read_rows(columns[i].name, {columns[i].kind, sizeof(Entry)}, {rows}, first, count, column.data(), 1);
    for (std::size_t row = 0; row < column.size(); ++row) entries[row * columns.size() + i] = column[row];
  }
  return entries;
}

}  // namespace doline
