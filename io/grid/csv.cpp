// A row a line: 1 for wall and 0 for floor.
#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "io/grid/formats.hpp"
#include "io/grid/number_writer.hpp"
#include "io/grid/tiled_layer.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

using Fields = std::vector<std::string_view>;

/// Without the brackets of an array that NumPy has printed, or the quotes and empty last fields of a spreadsheet.
Fields fields_of(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("[ "), line.size()));
  line = line.substr(0, line.find(']'));
  const std::size_t separator = line.find_first_of(",;\t");
  require_memory(static_cast<double>(sizeof(std::string_view) * line.size()), "reading a row", "use .h5 or .png");
  Fields fields = split(line, separator == std::string_view::npos ? ' ' : line[separator]);
  if (separator == std::string_view::npos) std::erase(fields, "");
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  for (std::string_view& field : fields) {
    if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"')) field = field.substr(1, field.size() - 2);
  }
  return fields;
}

/// The fields of the next line that has any. NumPy writes a header or a footer after a #.
bool next_fields(Lines& lines, Fields& fields) {
  for (std::string_view line; lines.next(line);) {
    fields = line.starts_with("# ") ? Fields() : fields_of(line);
    if (!fields.empty()) return true;
  }
  return false;
}

std::optional<double> number_in(std::string_view field) {
  double value = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  return error == std::errc() && end == field.data() + field.size() ? std::optional(value) : std::nullopt;
}

bool is_cell(std::string_view field) { return wall_of(field).has_value(); }

/// What pandas writes around the cells, unless it is told not to.
struct TableLabels {
  std::size_t headings = 0;  ///< Of the cells' columns.
  bool index = false;
};

bool is_name(std::string_view field) {
  return !is_cell(field) && !number_in(field) && field.find_first_not_of("0123456789.-") != std::string_view::npos;
}

bool counts_from_zero(const Fields& fields) {
  return std::ranges::all_of(fields, [i = 0](std::string_view field) mutable { return number_in(field) == i++; });
}

/// From the table's first row on. A spreadsheet may put a title above it, or Excel's "sep=;": words in one column.
Lines table_lines(std::string_view text) {
  constexpr std::string_view separators = ",;\t";
  Lines lines(text);
  Lines ahead = lines;
  for (std::string_view line; ahead.next(line); lines = ahead) {
    line = line.substr(0, line.find_last_not_of(separators) + 1);
    if (line.find_first_of(separators) != std::string_view::npos) return lines;
    const Fields words = fields_of(line);
    if (!words.empty() && words[0] != "#" && !is_name(words[0])) break;
  }
  return Lines(text);  // Spaces part its cells, so any words are its heading.
}

/// A heading is names, or the numbers from 0. An index has no heading, or counts from 0. Numbers that go no further
/// than 1 cannot be told from cells, and are read as cells.
TableLabels labels_of(Lines lines) {
  std::vector<Fields> rows;
  for (Fields fields; rows.size() < 4 && next_fields(lines, fields);) rows.push_back(fields);
  if (rows.empty()) return {};
  Fields heading = rows[0];
  if (heading[0].empty()) heading.erase(heading.begin());  // A tab there has been trimmed already.
  const bool has_corner = rows[0][0].empty() || (rows.size() > 1 && rows[1].size() == heading.size() + 1);
  const bool numbered = counts_from_zero(heading) && (heading.size() > 2 || rows[0][0].empty());
  const bool has_heading = numbered || std::ranges::all_of(heading, is_name);
  if (rows[0][0].empty() && !has_heading) {
    refuse(
        "its first row begins with an empty field; write 1 for wall or 0 for floor there, or if the row is a heading, "
        "use only names or the numbers from 0 up");
  }
  Fields first_column;
  for (std::size_t row = has_heading ? 1 : 0; row < rows.size(); ++row) first_column.push_back(rows[row][0]);
  if (has_heading && has_corner) return {heading.size(), true};
  const bool index = first_column.size() > 2 && counts_from_zero(first_column);
  return {has_heading ? heading.size() - (index ? 1 : 0) : 0, index};
}

/// Tiled exports each tile's number in its tileset, with any flips in the highest bits, and -1 for an empty cell. One
/// tile among empty cells is wall. Of several, the numbers do not tell which is.
class ExportedTiles {
 public:
  static bool are_in(std::string_view text) {
    if (text.find(empty_cell) == std::string_view::npos) return false;
    Lines lines(text);
    for (Fields fields; next_fields(lines, fields);) {
      if (std::ranges::count(fields, empty_cell) > 0) return true;
    }
    return false;
  }

  std::optional<bool> is_wall(std::string_view field, std::int64_t line) {
    if (field == empty_cell) return false;
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), number);
    if (error != std::errc() || end != field.data() + field.size()) return std::nullopt;
    const Gid tile = static_cast<Gid>(number) & unflipped;
    if (tile != wall_.value_or(tile)) {
      refuse(
          "line {}: -1 is an empty cell, as Tiled exports it, but either of the tiles {} and {} may be wall; give the "
          "map itself, or write 1 for wall and 0 for floor",
          line, *wall_, tile);
    }
    wall_ = tile;
    return true;
  }

 private:
  static constexpr std::string_view empty_cell = "-1";
  std::optional<Gid> wall_;
};

}  // namespace

std::optional<bool> wall_of(std::string_view number) {
  if (number == "0" || number == "1") return number == "1";
  if (const std::string word = lower(number.substr(0, 6)); word == "true" || word == "false") return word == "true";
  const std::optional<double> value = number_in(number);
  if (value == 0) return false;
  return value == 1 ? std::optional(true) : std::nullopt;
}

bool is_table(std::string_view text) {
  const auto is_comment = [](std::string_view line) {
    return line.starts_with("# ") && line.find_first_not_of("#.?-_ \t") != std::string_view::npos;
  };
  Lines lines(text);
  std::string_view line;
  bool commented = false;
  while (lines.next(line) && is_comment(line)) commented = true;
  if (line.empty() || line.starts_with('#')) return false;
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has(",")) return true;
  // Nobody draws floor both as a dot and as 0.
  const bool has_reals = has(".0") || has("0.") || (has("1. 1.") && line.ends_with("1."));
  const bool no_drawing = commented || has_reals || line.find_first_of(";[eE") != std::string_view::npos;
  return no_drawing && std::ranges::all_of(fields_of(line), is_cell);
}

StoredGrid parse_csv(std::string_view text) {
  Lines lines = table_lines(text);
  const TableLabels labels = labels_of(lines);
  std::optional<ExportedTiles> tiles;
  if (ExportedTiles::are_in(text)) tiles.emplace();
  std::string rows;  // The same cells on the same lines, as a drawing.
  Fields fields;
  if (labels.headings > 0) next_fields(lines, fields);
  for (std::int64_t number = 1; next_fields(lines, fields);) {
    rows.append(static_cast<std::size_t>(lines.number() - std::exchange(number, lines.number())), '\n');
    const auto cells = std::span(fields).subspan(labels.index ? 1 : 0);
    if (labels.headings > 0 && cells.size() != labels.headings)
      refuse("line {} has {}, but the heading has {}", number, counted(std::ssize(cells), "cell"), labels.headings);
    for (const std::string_view field : cells) {
      const std::optional<bool> wall = tiles ? tiles->is_wall(field, number) : wall_of(field);
      if (!wall) refuse("line {}: {} is not a cell; write 1 for wall and 0 for floor", number, in_quotes(field));
      rows += *wall ? '#' : '.';
    }
  }
  if (trim(rows).empty()) refuse("has no cells; write one row per line, with 1 for wall and 0 for floor");
  return {parse_drawing(rows)};
}

std::unique_ptr<GridWriter> open_csv_writer(const Path& path, const GridHeader& /*header*/) {
  return std::make_unique<NumberWriter>(path, Punctuation{'0', "", "\n", ""}, "", "");
}

}  // namespace doline
