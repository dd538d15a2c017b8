#include "io/grid/cave_look.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

/// With the values that CSS gives them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> colour_names{{{"black", "000000"},
                                                                                      {"white", "ffffff"},
                                                                                      {"gray", "808080"},
                                                                                      {"grey", "808080"},
                                                                                      {"red", "ff0000"},
                                                                                      {"green", "008000"},
                                                                                      {"blue", "0000ff"},
                                                                                      {"navy", "000080"},
                                                                                      {"yellow", "ffff00"},
                                                                                      {"orange", "ffa500"},
                                                                                      {"brown", "a52a2a"},
                                                                                      {"tan", "d2b48c"}}};

Colour parse_colour(std::string_view text) {
  if (const std::vector<std::string_view> parts = split(text, ','); parts.size() == 3) {
    const auto part = [&](std::size_t i) { return static_cast<std::uint8_t>(parse_integer(parts[i], 0, 255)); };
    return {part(0), part(1), part(2)};
  }
  std::string digits = lower(trim(text));
  for (const auto& [name, value] : colour_names) {
    if (digits == name) digits = value;
  }
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3) digits = fmt::format("{0}{0}{1}{1}{2}{2}", digits[0], digits[1], digits[2]);
  unsigned bits = 0;
  if (digits.size() != 6 || std::from_chars(digits.data(), digits.data() + 6, bits, 16).ptr != digits.data() + 6)
    refuse("{} is not a colour; write one as 3b2f2f, as 59,47,47, or as a plain name such as white", in_quotes(text));
  return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8), static_cast<std::uint8_t>(bits)};
}

Setting colour_setting(SettingName name, Colour& field, std::string help) {
  return {std::move(name),
          ValueType::colour,
          "RRGGBB",
          std::move(help),
          [&field](std::string_view text) { field = parse_colour(text); },
          [&field] { return Value(to_string(field)); }};
}

}  // namespace

std::string to_string(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::vector<Colour> CaveLook::palette() const {
  return show_spawn ? std::vector{floor, wall, start, exit} : std::vector{floor, wall};
}

void CaveLook::draw(const Band& band, std::int64_t row, const std::optional<Spawn>& spawn, int scale,
                    std::uint8_t* pixels) const {
  draw_row(band.grid, row, scale, pixels);
  mark(band.top + row, spawn, scale, pixels);
}

void CaveLook::mark(std::int64_t y, const std::optional<Spawn>& spawn, int scale, std::uint8_t* pixels) const {
  if (!show_spawn || !spawn) return;
  if (spawn->start.y == y) std::fill_n(pixels + spawn->start.x * scale, scale, 2);
  if (spawn->exit.y == y) std::fill_n(pixels + spawn->exit.x * scale, scale, 3);
}

Settings settings_of(CaveLook& look) {
  return {switch_setting(key::show_spawn, look.show_spawn,
                         "Find a start and an exit as `spawn` does, and show them in pictures"),
          colour_setting("floor_color", look.floor,
                         "The colour of floor in pictures and tilesets; also as R,G,B or a name"),
          colour_setting("wall_color", look.wall, "The colour of wall"),
          colour_setting("start_color", look.start, "The colour of the start"),
          colour_setting("exit_color", look.exit, "The colour of the exit")};
}

Record record_of(CaveLook look) {
  CaveLook usual;
  const Record defaults = store(settings_of(usual));
  Record record = store(settings_of(look));
  std::erase_if(record, [&](const auto& entry) { return entry.second == lookup(defaults, entry.first); });
  return record;
}

void check(const CaveLook& look) {
  const std::vector<Colour> palette = look.palette();
  if (std::ranges::count(palette, look.wall) > 1) {
    refuse("`wall_color` is also the colour of {}, so the picture could not be read; change one of them",
           look.wall == look.floor   ? "floor"
           : look.wall == look.start ? "the start"
                                     : "the exit");
  }
}

}  // namespace doline
