// A row a line: 1 for wall and 0 for floor.
#include <algorithm>
#include <charconv>
#include <utility>

#include "io/grid/formats.hpp"
#include "io/grid/number_writer.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

bool is_wall(std::string_view field, std::int64_t line) {
  if (field.size() > 2 && field.starts_with('"') && field.ends_with('"')) field = field.substr(1, field.size() - 2);
  const std::optional<bool> wall = wall_of(field);
  if (!wall)
    refuse("line {}: {} is not a cell; write 1 for wall and 0 for floor, with no heading", line, in_quotes(field));
  return *wall;
}

}  // namespace

std::optional<bool> wall_of(std::string_view number) {
  if (number == "0" || number == "1") return number == "1";
  double value = -1;
  const char* end = number.data() + number.size();
  if (std::from_chars(number.data(), end, value).ptr != end || (value != 0 && value != 1)) return std::nullopt;
  return value == 1;
}

StoredGrid parse_csv(std::string_view text) {
  std::string rows;  // The same cells on the same lines, as a .txt.
  Lines lines(text);
  std::int64_t number = 1;
  for (std::string_view line; lines.next(line);) {
    rows.append(static_cast<std::size_t>(lines.number() - std::exchange(number, lines.number())), '\n');
    const std::size_t separator = std::min(line.find_first_of(",;\t"), line.size());
    std::vector<std::string_view> fields = split(line, separator < line.size() ? line[separator] : ' ');
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    for (const std::string_view field : fields) rows += is_wall(field, number) ? '#' : '.';
  }
  if (trim(rows).empty()) refuse("has no cells; write a row a line, with 1 for wall and 0 for floor");
  return parse_txt(rows);
}

std::unique_ptr<GridWriter> open_csv_writer(const Path& path, const GridHeader& /*header*/) {
  return std::make_unique<NumberWriter>(path, Punctuation{'0', "", "\n", ""}, "", "");
}

}  // namespace doline
