#include "io/grid/pattern.hpp"

#include <algorithm>

#include "io/grid/formats.hpp"

namespace doline {
namespace {

/// Beside the forms of `parse_rule`, Golly takes B3_S23, B3/23, B3 alone, and Generations with two states.
Rule golly_rule(std::string_view written) {
  std::string text = lower(written);
  std::ranges::replace(text, '_', '/');
  std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() == 3 && (parts[2] == "2" || parts[2] == "c2" || parts[2] == "g2")) parts.pop_back();
  const bool has_birth = text.find('b') != std::string::npos;
  const bool has_survival = text.find('s') != std::string::npos;
  std::string plain = parts.size() == 2 ? fmt::format("{}/{}", parts[0], parts[1]) : text;
  if (has_birth != has_survival && parts.size() <= 2) {
    parts.resize(2);
    if (parts[0].find_first_of("bs") != 0) std::swap(parts[0], parts[1]);
    plain = fmt::format("{}/{}{}", parts[0], has_birth ? 's' : 'b', parts[1]);
  }
  try {
    return parse_rule(plain);
  } catch (const InputError&) {
    return parse_rule(written);  // So that its message quotes the file.
  }
}

using Walk = void (*)(std::string_view, Pattern&);

/// The first line that is not a mere comment tells the format.
Walk walk_for(std::string_view text) {
  bool has_life_1_key = false;
  Lines lines(text);
  for (std::string_view line; lines.next(line);) {
    const std::string start = lower(line.substr(0, 9));
    if (start.starts_with("[m")) return walk_macrocell;
    if (start.starts_with("#mcell")) return walk_mcell;
    if (start.starts_with("#life 1.0")) return walk_life_1;
    const std::string_view key = std::string_view(start).substr(0, start.find_first_of(" \t"));
    has_life_1_key = has_life_1_key || key == "#p" || key == "#r";
    if (line.starts_with('#')) continue;
    if (is_rle_header(line)) return walk_rle;
    if (line.starts_with('!')) return walk_plaintext;
    const std::string_view body = text.substr(static_cast<std::size_t>(line.data() - text.data()));
    if (line.find_first_of("b!") != std::string_view::npos || body.find('$') != std::string_view::npos) return walk_rle;
    if (has_life_1_key || is_coordinates(line)) return walk_life_1;
    return line.find_first_of("0123456789") == std::string_view::npos ? walk_plaintext : walk_rle;
  }
  refuse("has no pattern, nor a header such as x = 3, y = 3, rule = B3/S23");
}

}  // namespace

void Pattern::set_rule(std::string_view text) {
  const std::size_t colon = text.find(':');
  std::string_view name = trim(text.substr(0, colon));
  for (const std::string_view suffix : {"history", "super"}) {
    if (!lower(name).ends_with(suffix)) continue;
    name.remove_suffix(suffix.size());
    has_history = true;
  }
  rule = golly_rule(name);
  if (colon == std::string_view::npos) return;
  const std::string topology = lower(trim(text.substr(colon + 1)));
  const bool known = topology.starts_with('t') || topology.starts_with('p');
  const auto sides = split(std::string_view(topology).substr(known ? 1 : 0), ',');
  const auto is_zero = [](std::string_view side) { return side.find_first_not_of('0') == std::string_view::npos; };
  const auto is_side = [&](std::string_view side) {
    return side.find_first_not_of("0123456789") == std::string_view::npos && !is_zero(side);
  };
  if (known && std::ranges::all_of(sides, is_zero)) return;  // Endless both ways.
  if (!known || sides.size() > 2 || !std::ranges::all_of(sides, is_side)) {
    refuse("the topology {} is not supported; use :Tw,h (a torus), :Pw,h (a plane) or none",
           in_quotes(trim(text.substr(colon + 1))));
  }
  edge = topology.starts_with('t') ? Edge::wrap : Edge::open;
  bounds = parse_extent(fmt::format("{}x{}", sides.front(), sides.back()));
}

bool Pattern::is_alive(int state) {
  constexpr int boundary = 6;
  if (state > 1 && !has_history) refuse("a cell is in state {}, but the rule {} has only two", state, to_string(rule));
  if (state == boundary && doubts.empty())
    doubts.emplace_back(
        "its boundary cells (state 6) are read as floor, so they do not kill their neighbours as in Golly");
  return state % 2 == 1;
}

void Pattern::add_walls(Point start, std::int64_t length) {
  if (rule.lattice.is_hex()) start.x -= (start.y + 1) >> 1;
  if (canvas != nullptr) return canvas->paint({start - corner, {length, 1}}, true);
  walls = enclosing(walls, {start, {length, 1}});
}

bool has_pattern_header(std::string_view text) {
  Lines lines(text);
  std::string_view line;
  while (lines.next(line) && line.starts_with('#') && line.find_first_not_of("#.01 \t") != std::string_view::npos) {
    if (lower(line.substr(0, 6)) == "#life " || lower(line.substr(0, 6)) == "#mcell") return true;
  }
  return is_rle_header(line) || line.starts_with('!') || line.starts_with("[M2]");
}

StoredGrid parse_pattern(std::string_view text) {
  const Walk walk = walk_for(text);
  Pattern pattern;
  walk(text, pattern);
  const Lattice lattice = pattern.rule.lattice;
  if (lattice.is_3d()) refuse("its rule is for three dimensions, but the pattern is flat");
  if (lattice.is_hex() && pattern.bounds && !pattern.bounded_by_doline)
    refuse(
        "its hexagons are bounded by a parallelogram, and doline's by a rectangle; remove the bounds from its rule, "
        "and give `size`");
  Area area = aligned_to(lattice, enclosing(lattice.is_hex() ? Area() : pattern.box, pattern.walls));
  if (area.size.width == 0) area.size = {1, 1};
  Record facts{{"rule", to_string(pattern.rule)}, {"edge", to_string(pattern.edge)}};
  if (const std::optional<Extent> size = pattern.bounds) {
    const auto [corner, taken] = pattern.walls;
    area = {pattern.centred ? corner - Point{(size->width + 1 - taken.width) / 2, (size->height + 1 - taken.height) / 2}
                            : Point{-(size->width / 2), -(size->height / 2)},
            *size};
    if (lattice.is_hex()) area.corner = {};
    if (enclosing(area, pattern.walls).size != *size)
      refuse("the pattern lies outside its grid of {}; check that size, and any #CXRLE Pos", to_string(*size));
  } else {
    assign(facts, "endless", true);
    assign(facts, "position", std::vector{area.corner.x, area.corner.y});
  }
  BitGrid grid(area.size);
  Pattern painting{.canvas = &grid, .corner = area.corner};
  walk(text, painting);
  return {std::move(grid), std::move(facts), std::move(pattern.doubts)};
}

}  // namespace doline
