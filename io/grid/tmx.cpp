// Grids as rows of numbers with commas: .csv, .json, and Tiled's .tmx.
#include <algorithm>
#include <charconv>
#include <utility>

#include "io/base/json.hpp"
#include "io/base/png.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

constexpr int tile_pixels = 16;

struct Punctuation {
  char floor;  ///< Wall is the next digit.
  std::string_view row_start;
  std::string_view row_end;
  std::string_view between_rows;
};

class NumberWriter : public GridFileWriter {
 public:
  NumberWriter(const Path& path, Punctuation punctuation, std::string_view head, std::string tail)
      : GridFileWriter(path), punctuation_(punctuation), tail_(std::move(tail)) {
    file_.write(head);
  }

  void write(const Band& band) override {
    std::string cells(static_cast<std::size_t>(2 * band.grid.width() - 1), ',');
    for (std::int64_t y = 0; y < band.rows; ++y) {
      for (std::int64_t x = 0; x < band.grid.width(); ++x)
        cells[static_cast<std::size_t>(2 * x)] =
            static_cast<char>(punctuation_.floor + (band.grid.wall({x, y}) ? 1 : 0));
      if (band.top + y > 0) file_.write(punctuation_.between_rows);
      for (const std::string_view piece : {punctuation_.row_start, std::string_view(cells), punctuation_.row_end})
        file_.write(piece);
    }
  }

  void close(const Tally& /*tally*/) override {
    file_.write(tail_);
    file_.close();
  }

 private:
  Punctuation punctuation_;
  std::string tail_;
};

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text))
    escaped +=
        std::string_view("&<>\"'").find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("&#{};", int{c});
  return escaped;
}

Path tileset_path(const Path& map) { return map.parent_path() / (map.stem().string() + "-tiles.png"); }

std::string tmx_head(const Path& path, const GridHeader& header) {
  std::string properties;
  for (const auto& [name, value] : header.facts) {
    if (value != Value())
      properties += fmt::format("  <property name=\"{}\" value=\"{}\"/>\n", name, xml_text(to_text(value)));
  }
  // Tiled takes a name with a colon for a URL, unless it starts as a path does.
  const std::string image = tileset_path(path).filename().string();
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{0}" height="{1}" tilewidth="{2}" tileheight="{2}" infinite="0" nextlayerid="3" nextobjectid="3">
 <properties>
{3} </properties>
 <tileset firstgid="1" name="cave" tilewidth="{2}" tileheight="{2}" tilecount="2" columns="2">
  <image source="{4}" width="{5}" height="{2}"/>
  <tile id="0" type="floor"/>
  <tile id="1" type="wall"/>
 </tileset>
 <layer id="1" name="cave" width="{0}" height="{1}">
  <data encoding="csv">
)",
                     header.size.width, header.size.height, tile_pixels, properties,
                     xml_text((image.find(':') == std::string::npos ? "" : "./") + image), 2 * tile_pixels);
}

std::string tmx_tail(const Record& facts) {
  std::string objects;
  for (int id = 1; const char* name : {"start", "exit"}) {
    const Value value = lookup(facts, name);
    if (const auto* cell = std::get_if<std::vector<std::int64_t>>(&value)) {
      objects += fmt::format("  <object id=\"{}\" name=\"{}\" x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"/>\n", id++,
                             name, cell->at(0) * tile_pixels, cell->at(1) * tile_pixels, tile_pixels, tile_pixels);
    }
  }
  if (!objects.empty()) objects = " <objectgroup id=\"2\" name=\"spawn\">\n" + objects + " </objectgroup>\n";
  return "\n</data>\n </layer>\n" + objects + "</map>\n";
}

class TmxWriter : public NumberWriter {
 public:
  TmxWriter(const Path& path, const GridHeader& header)
      : NumberWriter(path, {'1', "", "", ",\n"}, tmx_head(path, header), tmx_tail(header.facts)),
        tileset_(tileset_path(path)) {
    PngWriter png(tileset_, {2 * tile_pixels, tile_pixels}, {floor_colour, wall_colour}, {});
    std::vector<std::uint8_t> row(tile_pixels, 0);
    row.resize(2 * tile_pixels, 1);
    for (int y = 0; y < tile_pixels; ++y) png.write_row(row.data());
    png.close();
  }

  void publish() override {
    tileset_.publish();
    file_.publish();
  }

 private:
  OutputFile tileset_;
};

/// Spreadsheets and NumPy also write "1", 1.0 and 1e+00.
bool is_wall(std::string_view field, std::int64_t line) {
  if (field.size() > 2 && field.starts_with('"') && field.ends_with('"')) field = field.substr(1, field.size() - 2);
  if (field == "0" || field == "1") return field == "1";
  double value = -1;
  const char* end = field.data() + field.size();
  if (std::from_chars(field.data(), end, value).ptr != end || (value != 0 && value != 1)) {
    refuse("line {}: {} is not a cell; write 1 for wall and 0 for floor, with no heading", line, in_quotes(field));
  }
  return value == 1;
}

/// Of the XML tag that the text starts with. Empty if it has none of that name.
std::string_view attribute_of(std::string_view text, std::string_view name) {
  for (std::size_t at = 0, quote = 0; (quote = text.find_first_of("\"'>", at)) < text.size() && text[quote] != '>';) {
    const std::size_t end = std::min(text.find(text[quote], quote + 1), text.size());
    const std::string_view before = trim(text.substr(at, text.find('=', at) - at).substr(0, quote - at));
    if (before.substr(before.find_last_of(" \t\r\n") + 1) == name) return text.substr(quote + 1, end - quote - 1);
    at = end + 1;
  }
  return {};
}

}  // namespace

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

StoredGrid parse_json(std::string_view text) {
  // The cells are cut out as rows of text: as JSON values they would take 16 bytes each.
  const std::size_t key = text.rfind("\"cells\"");
  const std::size_t start = text.find('[', key);
  std::string rows;
  std::size_t end = start;
  for (int depth = 0; end < text.size() && (end == start || depth > 0); ++end) {
    depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0;
    if (text[end] == ']') rows += '\n';
    if (text[end] != '[' && depth > 1 && !trim(text.substr(end, 1)).empty()) rows += text[end];
  }
  if (end >= text.size()) refuse("has no whole list \"cells\", of rows of 0 and 1");
  return {blame("cells", [&] { return parse_csv(rows).grid; }),
          record_from_json(fmt::format("{}null{}", text.substr(0, start), text.substr(end)))};
}

StoredGrid parse_tmx(std::string_view text) {
  const auto layer = text.find("<layer");
  const auto data = text.find("<data", layer);
  const auto start = text.find('>', data);
  const auto end = text.find("</data>", start);
  if (end == std::string_view::npos || attribute_of(text.substr(data), "encoding") != "csv")
    refuse("has no whole tile layer; in Tiled, set the layer format to CSV");
  const auto side = [&](const char* name) {
    return blame(fmt::format("its first layer's {}", name),
                 [&] { return parse_integer(attribute_of(text.substr(layer), name), 1, INT32_MAX); });
  };
  const Extent size{side("width"), side("height")};
  std::string tiles(text.substr(start + 1, end - start - 1));
  std::erase_if(tiles, [](char c) { return trim({&c, 1}).empty(); });
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (i % 2 == 0 ? tiles[i] != '1' && tiles[i] != '2' : tiles[i] != ',')
      refuse("its first layer has other tiles than 1 for floor and 2 for wall");
  }
  if (const std::int64_t count = divide_up(std::ssize(tiles), 2); count != size.cells())
    refuse("its first layer is {}, but has {}", to_string(size), counted(count, "tile"));
  BitGrid grid(size);
  for (std::int64_t cell = 0; cell < size.cells(); ++cell)
    grid.set({cell % size.width, cell / size.width}, tiles[static_cast<std::size_t>(2 * cell)] == '2');
  return {std::move(grid)};
}

std::unique_ptr<GridWriter> open_csv_writer(const Path& path, const GridHeader& /*header*/) {
  return std::make_unique<NumberWriter>(path, Punctuation{'0', "", "\n", ""}, "", "");
}

std::unique_ptr<GridWriter> open_json_writer(const Path& path, const GridHeader& header) {
  Record facts = header.facts;
  assign(facts, "width", header.size.width);
  assign(facts, "height", header.size.height);
  std::string head = to_json(facts);
  head.pop_back();
  return std::make_unique<NumberWriter>(path, Punctuation{'0', "[", "]", ",\n"}, head + ", \"cells\": [\n", "\n]}\n");
}

std::unique_ptr<GridWriter> open_tmx_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<TmxWriter>(path, header);
}

}  // namespace doline
