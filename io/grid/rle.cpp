// Golly's run-length format, and MCell's, which has the same runs.
#include <algorithm>
#include <bit>
#include <utility>

#include "io/grid/formats.hpp"
#include "io/grid/pattern.hpp"

namespace doline {
namespace {

/// Lays runs into a pattern, from a corner on.
class RunReader {
 public:
  enum class Dialect { golly, mcell };

  RunReader(Pattern& pattern, Point corner, Dialect dialect) : pattern_(pattern), corner_(corner), dialect_(dialect) {}

  /// Returns true at the closing "!".
  bool read(std::string_view line) {
    for (; !line.empty(); line.remove_prefix(1)) {
      const char c = line[0];
      if (c == '!') return true;
      if (c >= '0' && c <= '9') {
        count_ = 10 * count_ + (c - '0');
        if (count_ > max_side) refuse("a run is longer than any grid");
      } else if (c == '$') {
        next_ = {0, std::min(next_.y + take_count(), max_side)};
      } else if (c != ' ' && c != '\t') {
        const std::int64_t length = take_count();
        const bool wall = dialect_ == Dialect::mcell ? take_mcell_cell(line) : take_cell(line);
        if (wall) pattern_.add_walls(corner_ + next_, length);
        next_.x = std::min(next_.x + length, max_side);
      }
    }
    return false;
  }

 private:
  std::int64_t take_count() { return std::max<std::int64_t>(std::exchange(count_, 0), 1); }

  static bool is_state(char c) { return c >= 'A' && c <= 'X'; }

  /// A to X are the states from 1. Each prefix, from `first_prefix` on, adds all 24 of them.
  static int state_of(char prefix, char first_prefix, char letter) {
    return 24 * (prefix - first_prefix + 1) + letter - 'A' + 1;
  }

  /// Whether the tag that begins the line is a wall. It takes the first letter off a tag of two.
  bool take_cell(std::string_view& line) {
    const char tag = line[0];
    // Under a rule of two states, B and O are b and o in capitals, unless the file numbers its states from A.
    has_capital_b_ |= tag == 'B';
    has_first_state_ |= tag == 'A';
    if (has_capital_b_ && has_first_state_ && !pattern_.has_history) return pattern_.is_alive(2);
    if (tag == 'b' || tag == '.' || (tag == 'B' && !pattern_.has_history)) return false;
    if (tag == 'o' || tag == 'O') return true;
    if (is_state(tag)) return pattern_.is_alive(tag - 'A' + 1);
    if (tag < 'p' || tag > 'y')
      refuse("{} is not a cell; write o for wall, b for floor and $ for a new row", in_quotes(first_character(line)));
    if (line.size() < 2 || !is_state(line[1])) return true;  // Some collections colour their cells by letter.
    line.remove_prefix(1);
    return pattern_.is_alive(state_of(tag, 'p', line[0]));
  }

  /// Likewise. Under a rule of two states, MCell's states are the ages of living cells.
  bool take_mcell_cell(std::string_view& line) {
    const char tag = line[0];
    if (tag == '.') return false;
    const bool prefixed = tag >= 'a' && tag <= 'j' && line.size() > 1 && is_state(line[1]);
    if (!prefixed && !is_state(tag))
      refuse("{} is not a cell; write A for wall, . for floor and $ for a new row", in_quotes(first_character(line)));
    if (prefixed) line.remove_prefix(1);
    return !pattern_.has_history || pattern_.is_alive(prefixed ? state_of(tag, 'a', line[0]) : tag - 'A' + 1);
  }

  Pattern& pattern_;
  Point corner_;
  Dialect dialect_;
  Point next_;
  std::int64_t count_ = 0;
  bool has_capital_b_ = false;
  bool has_first_state_ = false;
};

/// Sets any rule, and returns the size, in which 0 is unknown.
Extent parse_size_line(std::string_view line, Pattern& pattern) {
  std::string text(line.substr(0, line.find('#')));
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
  const std::string lowered = lower(text);
  const std::size_t rule_at = lowered.find("rule");
  if (rule_at != std::string::npos) {
    std::string_view rule = std::string_view(text).substr(rule_at + 4);
    if (rule.starts_with('=')) rule.remove_prefix(1);
    // A comma may end it, or come before another field.
    if (rule.find('=') != std::string_view::npos) rule = rule.substr(0, rule.rfind(',', rule.find('=')));
    pattern.set_rule(rule.substr(0, rule.find_last_not_of(',') + 1));
  }
  const auto side = [&](const char* name) {
    const std::size_t at = lowered.find(name);
    if (at >= rule_at) refuse("{} is not a header such as x = 3, y = 3, rule = B3/S23", in_quotes(line));
    const std::string_view rest = std::string_view(lowered).substr(at + 2);
    return parse_integer(rest.substr(0, rest.find_first_of(",;yr")), 0, max_side);
  };
  return {side("x="), side("y=")};
}

/// RLE has no edge of wall, and no rectangle of hexagons, so a comment records the edge, followed by the grid's size.
/// Other programs pass over it.
std::string edge_comment(std::string_view edge) { return fmt::format("#C doline: {} around ", edge); }

void parse_comment(std::string_view line, Pattern& pattern, std::optional<Point>& position) {
  const std::string text = lower(line);
  for (const Edge edge : {Edge::wall, Edge::open, Edge::wrap}) {
    const std::string start = lower(edge_comment(to_string(edge)));
    if (!text.starts_with(start)) continue;
    pattern.edge = edge;
    pattern.bounds = parse_extent(text.substr(start.size()));
    pattern.bounded_by_doline = true;
  }
  if (const auto at = text.find("pos="); text.starts_with("#cxrle") && at != std::string::npos)
    position = parse_point(std::string_view(text).substr(at + 4, text.find("gen", at) - at - 4), max_coordinate);
  // #r is always the rule. #R is a position, which Golly passes over, unless it is a rule as in Life 1.05.
  const std::string_view value = trim(line.substr(std::min<std::size_t>(2, line.size())));
  if ((line.starts_with("#r") && !value.empty()) || (line.starts_with("#R ") && !is_coordinates(value)))
    pattern.set_rule(value);
}

/// Where Golly puts a pattern whose file gives no position.
Point usual_corner(Extent size, const std::optional<Extent>& bounds) {
  if (!bounds) return {};
  const bool fits = size.width > 0 && size.height > 0 && size.width <= bounds->width && size.height <= bounds->height;
  const Extent centred = fits ? size : *bounds;
  return {-(centred.width / 2), -(centred.height / 2)};
}

class RleWriter : public GridFileWriter {
 public:
  RleWriter(const Path& path, const GridHeader& header) : GridFileWriter(path), sheared_(header.hex) {
    const auto [width, height, depth] = header.size;
    const std::string edge = to_text(lookup(header.facts, "edge"));
    std::string rule = to_text(lookup(header.facts, "rule"));
    const bool endless = is_endless(header.facts);
    Point position = endless    ? parse_point(to_text(lookup(header.facts, "position")), 2 * max_coordinate)
                     : sheared_ ? Point()
                                : Point{-(width / 2), -(height / 2)};
    position.x += sheared_ ? position.y / 2 : 0;
    const bool has_bounds = !edge.empty() && !endless;
    const bool golly_has_edge = edge != "wall" && !sheared_;
    if (has_bounds && golly_has_edge) rule += fmt::format(":{}{},{}", edge == "wrap" ? 'T' : 'P', width, height);
    file_.write(fmt::format("#CXRLE Pos={}\n", to_string(position)));
    if (has_bounds && !golly_has_edge) file_.write(fmt::format("{}{}\n", edge_comment(edge), to_string(header.size)));
    file_.write(fmt::format("x = {}, y = {}{}{}\n", width + (sheared_ ? height / 2 : 0), height,
                            rule.empty() ? "" : ", rule = ", rule));
  }

  void write(const Band& band) override {
    for (std::int64_t y = 0; y < band.rows; ++y, ++row_ends_) {
      for (std::int64_t x = 0;;) {
        const std::int64_t start = next_cell(band.grid, {x, y}, true);
        if (start == band.grid.width()) break;
        const std::int64_t end = next_cell(band.grid, {start, y}, false);
        put(std::exchange(row_ends_, 0), '$');
        put(start - x + (sheared_ && x == 0 ? (band.top + y + 1) / 2 : 0), 'b');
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

  bool sheared_;
  std::string line_;
  std::int64_t row_ends_ = 0;
};

}  // namespace

bool is_rle_header(std::string_view line) {
  return (line.starts_with('x') || line.starts_with('X')) && trim(line.substr(1)).starts_with('=');
}

void walk_rle(std::string_view text, Pattern& pattern) {
  std::optional<Point> position;
  std::optional<RunReader> runs;
  bool closed = false;
  for_each_line(text, [&](std::string_view line, std::int64_t /*number*/) {
    if (line.starts_with('#')) {
      if (!runs) parse_comment(line, pattern, position);
      return true;
    }
    if (!runs) {
      const bool is_header = is_rle_header(line) || line.find('=') < line.find('!');
      const Extent size = is_header ? parse_size_line(line, pattern) : Extent();
      const Point corner = position.value_or(usual_corner(size, pattern.bounds));
      runs.emplace(pattern, corner, RunReader::Dialect::golly);
      if (size != Extent())
        pattern.box = {corner, {std::max<std::int64_t>(size.width, 1), std::max<std::int64_t>(size.height, 1)}};
      if (is_header) return true;
    }
    closed = runs->read(line);
    return !closed;
  });
  if (!closed) pattern.doubts.emplace_back("the pattern does not end with !, so it may be cut short");
}

void walk_mcell(std::string_view text, Pattern& pattern) {
  RunReader runs(pattern, {}, RunReader::Dialect::mcell);
  bool has_rule = false;
  pattern.centred = true;
  for_each_line(text, [&](std::string_view line, std::int64_t /*number*/) {
    const std::string key = lower(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = trim(line.substr(key.size()));
    // The first rule holds, so that #GOLLY can stand in for MCell's own.
    if ((key == "#rule" || key == "#golly") && !std::exchange(has_rule, true)) pattern.set_rule(value);
    if (key == "#board") pattern.bounds = parse_extent(value);
    if (key == "#wrap") pattern.edge = value == "1" ? Edge::wrap : Edge::open;
    if (key == "#game" && lower(value) != "life" && lower(value) != "generations")
      refuse("its game is {}, but only totalistic two-state rules on 8 neighbours are supported", in_quotes(value));
    if (key == "#l") runs.read(value);
    return true;
  });
  if (!pattern.bounds) pattern.edge = Edge::open;
}

std::unique_ptr<GridWriter> open_rle_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<RleWriter>(path, header);
}

}  // namespace doline
