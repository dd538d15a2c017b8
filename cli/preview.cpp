#include "cli/preview.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace doline::cli {
namespace {

/// A character is two cells, one above the other, so that cells are about square.
class Preview : public GridWriter {
 public:
  Preview(Extent size, Extent shown, Console& console) : size_(size), shown_(shown), console_(console) {}

  void write(const Band& band) override {
    const std::int64_t rows = std::min(band.rows, shown_.height() - band.top);
    if (rows > 0) shown_.paste(band.grid, {{}, {shown_.width(), rows}}, {0, band.top});
  }

  void publish() override {
    constexpr std::array floor_halves{" ", "▀", "▄", "█"};
    const bool coloured = wants_colour();
    std::string text;
    for (std::int64_t y = 0; y < shown_.height(); y += 2) {
      if (coloured) text += "\x1b[38;5;226;48;5;16m";
      for (std::int64_t x = 0; x < shown_.width(); ++x) {
        const bool lower_floor = y + 1 < shown_.height() && !shown_.wall({x, y + 1});
        text += floor_halves.at((shown_.wall({x, y}) ? 0U : 1U) + (lower_floor ? 2U : 0U));
      }
      text += coloured ? "\x1b[0m\n" : "\n";
    }
    console_.answer(text);
    if (shown_.size() != size_) {
      console_.say(fmt::format("This shows the top left {}. Use -o cave.png to write the whole cave.",
                               to_string(shown_.size())));
    }
  }

 private:
  Extent size_;
  BitGrid shown_;
  Console& console_;
};

}  // namespace

std::unique_ptr<GridWriter> open_preview(Extent size, Console& console) {
  if (isatty(STDOUT_FILENO) == 0) return nullptr;
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0) window = {24, 80, 0, 0};
  const Extent room{window.ws_col, 2 * std::max<std::int64_t>(window.ws_row - 4, 1)};
  return std::make_unique<Preview>(size, Extent{std::min(size.width, room.width), std::min(size.height, room.height)},
                                   console);
}

}  // namespace doline::cli
