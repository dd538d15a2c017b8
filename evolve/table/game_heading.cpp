#include "evolve/table/game_heading.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

BitGrid parse_rock_rows(std::string_view text) {
  const std::vector<std::string_view> rows = split(text, '/');
  BitGrid rock({std::max<std::int64_t>(std::ssize(rows.front()), 1), std::ssize(rows)});
  for (std::int64_t y = 0; const std::string_view row : rows) {
    if (std::ssize(row) != rock.width() || row.find_first_not_of("01") != std::string_view::npos)
      refuse("{} is not an arena; write cave, none, or rows of equal length with 1 for rock, as in 000/010/000",
             in_quotes(text));
    for (std::int64_t x = 0; const char cell : row) rock.set({x++, y}, cell == '1');
    ++y;
  }
  return rock;
}

std::string rock_rows(const BitGrid& rock) {
  std::string text;
  for (std::int64_t y = 0; y < rock.height(); ++y) {
    if (y > 0) text += '/';
    for (std::int64_t x = 0; x < rock.width(); ++x) text += rock.wall({x, y}) ? '1' : '0';
  }
  return text;
}

Setting rock_setting(Game& game) {
  return {key::arena,
          ValueType::text,
          "ROWS",
          "",
          [&](std::string_view text) {
            game.in_caves = text == cave_arena;
            game.arena = game.in_caves || text == "none" ? BitGrid() : parse_rock_rows(text);
          },
          [&] {
            if (game.in_caves) return Value(std::string(cave_arena));
            return game.arena.empty() ? Value() : Value(rock_rows(game.arena));
          }};
}

}  // namespace

Settings heading_settings(Game& game) {
  return without(settings_of(game), {key::game, key::opening}) + Settings{rock_setting(game)};
}

std::string game_heading(Game game) {
  Variant original;
  const Record unsaid = store(settings_of(original));
  std::vector<std::string> words;
  for (const auto& [name, value] : store(heading_settings(game))) {
    if (value != lookup(unsaid, name)) words.push_back(fmt::format("{}={}", name, to_text(value)));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace doline
