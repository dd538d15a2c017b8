// Golly's run-length format. A bounded grid of w by h has its top left at (-(w / 2), -(h / 2)).
#include <algorithm>
#include <bit>
#include <optional>

#include "io/grid/formats.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/rule.hpp"

namespace doline {
namespace {

struct RleHeader {
  Extent pattern{-1, -1};
  std::optional<Extent> bounds{};
  std::optional<Point> position{};
  Rule rule = life;  // The format's own default.
  Edge edge = Edge::open;
};

void parse_rle_rule(std::string_view text, RleHeader& header) {
  const auto colon = text.find(':');
  header.rule = parse_rule(text.substr(0, colon));
  if (colon == std::string_view::npos) return;
  const std::string_view topology = text.substr(colon + 1);
  const bool known = topology.starts_with('t') || topology.starts_with('p');
  const auto sides = split(topology.substr(known ? 1 : 0), ',');
  const auto is_side = [](std::string_view side) {
    return side.find_first_not_of("0123456789") == std::string_view::npos &&
           side.find_first_not_of('0') != std::string_view::npos;
  };
  if (!known || sides.size() > 2 || !std::ranges::all_of(sides, is_side)) {
    refuse("the topology {} is not supported; use :Tw,h (a torus), :Pw,h (a plane) or none", in_quotes(topology));
  }
  header.edge = topology.starts_with('t') ? Edge::wrap : Edge::open;
  header.bounds = parse_extent(fmt::format("{}x{}", sides.front(), sides.back()));
}

void parse_size_line(std::string_view line, RleHeader& header) {
  std::string text = lower(line);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
  const auto rule = text.find("rule=");
  if (rule != std::string::npos) parse_rle_rule(std::string_view(text).substr(rule + 5), header);
  for (const std::string_view field : split(std::string_view(text).substr(0, rule), ',')) {
    if (field.starts_with("x=")) header.pattern.width = parse_integer(field.substr(2), 0, max_side);
    if (field.starts_with("y=")) header.pattern.height = parse_integer(field.substr(2), 0, max_side);
  }
  if (header.pattern.width < 0 || header.pattern.height < 0) {
    refuse("{} is not a header such as x = 3, y = 3, rule = B3/S23", in_quotes(line));
  }
}

void parse_comment(std::string_view line, RleHeader& header) {
  const std::string text = lower(line);
  if (const auto at = text.find("pos="); text.starts_with("#cxrle") && at != std::string::npos) {
    header.position = parse_point(std::string_view(text).substr(at + 4, text.find("gen", at) - at - 4), max_cells);
  }
  if (line.starts_with("#r ") && line.find('/') != std::string_view::npos) parse_rle_rule(trim(text.substr(3)), header);
}

/// Lays the runs of the body into a grid.
class RunReader {
 public:
  explicit RunReader(const RleHeader& header)
      : pattern_(header.pattern),
        grid_(header.bounds.value_or(
            Extent{std::max<std::int64_t>(pattern_.width, 1), std::max<std::int64_t>(pattern_.height, 1)})) {
    if (!header.bounds) return;
    corner_ = header.position.value_or(Point{-(pattern_.width / 2), -(pattern_.height / 2)}) +
              Point{grid_.width() / 2, grid_.height() / 2};
  }

  /// Returns true at the closing "!".
  bool read(std::string_view line) {
    for (const char c : line) {
      if (c == '!') return true;
      if (c >= '0' && c <= '9') {
        count_ = 10 * count_ + (c - '0');
        if (count_ > max_side) refuse("a run is longer than any grid");
      } else if (c != ' ' && c != '\t') {
        add_run(c, std::max<std::int64_t>(std::exchange(count_, 0), 1));
      }
    }
    return false;
  }

  BitGrid take() { return std::move(grid_); }

 private:
  void add_run(char tag, std::int64_t length) {
    if (tag == '$') {
      next_ = {0, std::min(next_.y + length, max_side)};
      return;
    }
    if (tag == 'o' || tag == 'O' || tag == 'A') {
      if (next_.x + length > pattern_.width || next_.y >= pattern_.height) {
        refuse("the pattern is larger than the {} that its header gives", to_string(pattern_));
      }
      const Point start = corner_ + next_;
      if (start.x < 0 || start.y < 0 || start.x + length > grid_.width() || start.y >= grid_.height()) {
        refuse("the pattern lies outside its grid of {}; check #CXRLE Pos", to_string(grid_.size()));
      }
      grid_.paint({start, {length, 1}}, true);
    } else if (tag != 'b' && tag != 'B' && tag != '.') {
      refuse("{} is not a cell; write o for wall, b for floor and $ for a new row", in_quotes({&tag, 1}));
    }
    next_.x = std::min(next_.x + length, max_side);
  }

  Extent pattern_;
  BitGrid grid_;
  Point corner_;
  Point next_;
  std::int64_t count_ = 0;
};

class RleWriter : public GridFileWriter {
 public:
  RleWriter(const Path& path, const GridHeader& header) : GridFileWriter(path) {
    const auto [width, height] = header.size;
    const std::string edge = to_text(lookup(header.facts, "edge"));
    std::string rule = to_text(lookup(header.facts, "rule"));
    if (edge == "wrap" || edge == "open") rule += fmt::format(":{}{},{}", edge == "wrap" ? 'T' : 'P', width, height);
    file_.write(fmt::format("#CXRLE Pos={},{}\nx = {}, y = {}{}{}\n", -(width / 2), -(height / 2), width, height,
                            rule.empty() ? "" : ", rule = ", rule));
  }

  void write(const Band& band) override {
    for (std::int64_t y = 0; y < band.rows; ++y, ++row_ends_) {
      for (std::int64_t x = 0;;) {
        const std::int64_t start = next_cell(band.grid, {x, y}, true);
        if (start == band.grid.width()) break;
        const std::int64_t end = next_cell(band.grid, {start, y}, false);
        put(std::exchange(row_ends_, 0), '$');
        put(start - x, 'b');
        put(end - start, 'o');
        x = end;
      }
    }
  }

  void close(const Tally& /*tally*/) override {
    put(1, '!');
    file_.write(line_ + '\n');
    file_.close();
  }

 private:
  /// The first column from there on that holds a wall, or a floor; else the width.
  static std::int64_t next_cell(const BitGrid& grid, Point from, bool wall) {
    for (std::int64_t x = from.x; x < grid.width(); x = (x | 63) + 1) {
      const std::uint64_t word = grid.row(from.y)[x / 64];
      const std::uint64_t found = (wall ? word : ~word) >> (x & 63);
      if (found != 0) return std::min(x + std::countr_zero(found), grid.width());
    }
    return grid.width();
  }

  void put(std::int64_t length, char tag) {
    if (length == 0) return;
    const std::string run = (length > 1 ? std::to_string(length) : "") + tag;
    if (line_.size() + run.size() > 70) {
      file_.write(line_ + '\n');
      line_.clear();
    }
    line_ += run;
  }

  std::string line_;
  std::int64_t row_ends_ = 0;
};

}  // namespace

StoredGrid parse_rle(std::string_view text) {
  RleHeader header;
  std::optional<RunReader> runs;
  Lines lines(text);
  bool closed = false;
  for (std::string_view line; !closed && lines.next(line);) {
    blame(fmt::format("line {}", lines.number()), [&] {
      if (line.starts_with('#')) {
        if (!runs) parse_comment(line, header);
      } else if (runs) {
        closed = runs->read(line);
      } else {
        parse_size_line(line, header);
        runs.emplace(header);
      }
    });
  }
  if (!runs) refuse("has no header such as x = 3, y = 3, rule = B3/S23");
  if (!closed) refuse("is cut short: the pattern does not end with !");
  return {runs->take(), {{"rule", to_string(header.rule)}, {"edge", to_string(header.edge)}}};
}

std::unique_ptr<GridWriter> open_rle_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<RleWriter>(path, header);
}

}  // namespace doline
