#include "run/game/game_picture.hpp"

#include <algorithm>

#include "evolve/play/referee.hpp"
#include "io/grid/animation.hpp"
#include "io/grid/contact_sheet.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

enum Paint : std::uint8_t { page, outline, plain_cell, rock_cell, x_mark, o_mark, x_line, o_line, coldest };
constexpr int heats = 24;

/// Heat goes from cream through orange to dark red, and darkens all the way, so it reads in grey too.
std::vector<Colour> game_palette() {
  std::vector<Colour> palette{{255, 255, 255}, {0, 0, 0},    {232, 232, 232}, {110, 110, 110},
                              {0, 80, 170},    {0, 120, 80}, {175, 205, 245}, {170, 225, 195}};
  for (int i = 0; i < heats; ++i) {
    const double t = static_cast<double>(i) / (heats - 1);
    palette.push_back({static_cast<std::uint8_t>(255 - 75 * t * t * t), static_cast<std::uint8_t>(246 - 216 * t),
                       static_cast<std::uint8_t>(30 + 190 * (1 - t) * (1 - t))});
  }
  return palette;
}

/// A board as its mover saw it, and the cell that it took.
struct Scene {
  Board board;
  std::vector<std::int16_t> ratings{};
  int chosen = no_cell;
  std::string caption{};
};

/// Draws scenes of one size, a row of pixels at a time.
class ScenePainter {
 public:
  explicit ScenePainter(const Game& game)
      : game_(game), side_(std::max(game.board.width, game.board.height) <= 16 ? 20 : 10) {}

  [[nodiscard]] Extent size() const {
    const std::int64_t caption_width = 4 * dot * longest_caption;
    return {std::max(game_.board.width * side_, caption_width) + 2 * rim,
            game_.board.height * side_ + 2 * rim + 6 * dot};
  }

  [[nodiscard]] std::vector<std::uint8_t> paint(const Scene& scene) const {
    const Extent whole = size();
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(whole.cells()), page);
    const auto at = [&](std::int64_t x, std::int64_t y) { return pixels.data() + (rim + y) * whole.width + rim + x; };
    const std::vector<std::uint8_t> geometries = geometries_of(scene);
    for (int cell = 0; cell < game_.cells(); ++cell) {
      const Point place = scene.board.place_of(cell) - Point{1, 1};
      for (int y = 0; y < side_ - 1; ++y) {
        for (int x = 0; x < side_ - 1; ++x)
          *at(place.x * side_ + x, place.y * side_ + y) = ink_at({x, y}, scene.board[cell], cell == scene.chosen)
                                                              .value_or(geometries[static_cast<std::size_t>(cell)]);
      }
    }
    for (int y = 0; y < 5 * dot; ++y)
      draw_caption_row(std::string_view(scene.caption).substr(0, longest_caption), y / dot, dot, outline,
                       at(0, game_.board.height * side_ + dot + y));
    return pixels;
  }

 private:
  static constexpr int rim = 6;
  static constexpr int dot = 2;
  static constexpr int longest_caption = 10;

  [[nodiscard]] std::vector<std::uint8_t> geometries_of(const Scene& scene) const {
    const std::vector<bool> in_line = score(scene.board, game_.line, game_.variant).in_line;
    int lowest = INT16_MAX;
    int highest = INT16_MIN;
    const std::vector<int> rated =
        scene.ratings.empty() ? std::vector<int>() : landing_cells(scene.board, game_.variant);
    for (const int cell : rated) {
      lowest = std::min<int>(lowest, scene.ratings[static_cast<std::size_t>(cell)]);
      highest = std::max<int>(highest, scene.ratings[static_cast<std::size_t>(cell)]);
    }
    std::vector<std::uint8_t> geometries(in_line.size(), plain_cell);
    for (std::size_t cell = 0; cell < geometries.size(); ++cell) {
      const Mark mark = scene.board.marks[cell];
      if (mark == Mark::rock) geometries[cell] = rock_cell;
      if (in_line[cell]) geometries[cell] = mark == Mark::x ? x_line : o_line;
      if (std::ranges::binary_search(rated, static_cast<int>(cell)))
        geometries[cell] = static_cast<std::uint8_t>(coldest + (heats - 1) * (scene.ratings[cell] - lowest) /
                                                                   std::max(highest - lowest, 1));
    }
    return geometries;
  }

  /// Of a pixel in a cell: a cross, a ring, or the frame of the chosen cell.
  [[nodiscard]] std::optional<std::uint8_t> ink_at(Point pixel, Mark mark, bool chosen) const {
    const std::int64_t half = side_ / 2 - 1;
    const std::int64_t x = std::abs(pixel.x - half);
    const std::int64_t y = std::abs(pixel.y - half);
    const std::int64_t reach = 2 * half / 3;
    if (chosen && std::max(x, y) > half - side_ / 10) return outline;
    if (mark == Mark::x && std::abs(x - y) <= side_ / 20 && std::max(x, y) <= reach) return x_mark;
    const std::int64_t hole = reach - side_ / 10;
    if (mark == Mark::o && x * x + y * y <= reach * (reach + 1) && x * x + y * y > hole * (hole + 1)) return o_mark;
    return std::nullopt;
  }

  const Game& game_;
  int side_;
};

/// Hands over that many of the turns after the opening, and then the end.
void for_each_scene(const Referee& referee, const std::array<const Player*, 2>& players, const GameRecord& game,
                    std::int64_t wanted, const std::function<void(const Scene&)>& take) {
  const std::int64_t opening = std::min<std::int64_t>(game.opening, std::ssize(game.moves));
  Board board = game.start;
  std::int64_t shown = 0;
  for (int turn = 0; const int cell : game.moves) {
    const Mark mine = mark_of(turn % 2);
    if (shown < wanted && turn == opening + shown * (std::ssize(game.moves) - opening) / wanted) {
      const Player& mover = *players.at(static_cast<std::size_t>((turn + game.first) % 2));
      take({board, referee.code_of(mover).rates ? referee.ratings(mover, board, mine) : std::vector<std::int16_t>(),
            cell, fmt::format("{} {}", turn + 1, mine == Mark::x ? 'x' : 'o')});
      ++shown;
    }
    if (cell != no_cell) board[cell] = mine;
    ++turn;
  }
  const auto [x, o] = score(board, referee.game().line, referee.game().variant).points;
  take({board, {}, no_cell, fmt::format("x{}-o{}", x, o)});
}

}  // namespace

void write_game_picture(const Path& path, const Referee& referee, const Player& a, const Player& b,
                        const GameRecord& game) {
  const ScenePainter painter(referee.game());
  const Extent size = painter.size();
  const std::int64_t turns = std::max<std::int64_t>(std::ssize(game.moves) - game.opening, 0);
  if (extension_of(path) == ".gif") {
    Animation animation(path, size, 1, game_palette());
    std::int64_t left = turns;
    for_each_scene(referee, {&a, &b}, game, turns, [&](const Scene& scene) {
      const std::vector<std::uint8_t> pixels = painter.paint(scene);
      const auto draw = [&](int y, std::uint8_t* row) { std::copy_n(pixels.data() + y * size.width, size.width, row); };
      animation.add(draw, left-- == 0 ? 400 : turns > 100 ? 10 : 70);
    });
    return animation.publish();
  }
  const std::int64_t count = std::min<std::int64_t>(turns, 99) + 1;
  std::int64_t columns = 1;
  while (columns * columns < count) ++columns;
  const Extent whole{columns * size.width, divide_up(count, columns) * size.height};
  std::vector<std::uint8_t> sheet(static_cast<std::size_t>(whole.cells()), page);
  std::int64_t number = 0;
  for_each_scene(referee, {&a, &b}, game, count - 1, [&](const Scene& scene) {
    const std::vector<std::uint8_t> pixels = painter.paint(scene);
    std::uint8_t* const corner =
        sheet.data() + number / columns * size.height * whole.width + number % columns * size.width;
    for (std::int64_t y = 0; y < size.height; ++y)
      std::copy_n(pixels.data() + y * size.width, size.width, corner + y * whole.width);
    ++number;
  });
  OutputFile file(path);
  PngWriter png(file, whole, game_palette(), {});
  for (std::int64_t y = 0; y < whole.height; ++y) png.write_row(sheet.data() + y * whole.width);
  png.close();
  file.publish();
}

}  // namespace doline
