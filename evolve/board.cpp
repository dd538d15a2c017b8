#include "evolve/board.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

constexpr std::string_view mark_letters = ".xo#";

/// How a board's text is laid out.
struct Drawing {
  bool left_bar = true;  ///< Every row with bars has one at this end.
  bool right_bar = true;
  bool has_dots = false;
};

/// A line between rows. One of bars and blanks alone is a row of empty cells.
bool is_ruled(std::string_view line) {
  return line.find_first_not_of("-+=:| \t") == std::string_view::npos &&
         line.find_first_of("-+=") != std::string_view::npos;
}

Drawing drawing_of(std::string_view text) {
  Drawing drawing{.has_dots = text.find('.') != std::string_view::npos};
  Lines lines(text);
  for (std::string_view line; lines.next(line);) {
    if (is_ruled(line) || line.find('|') == std::string_view::npos) continue;
    drawing.left_bar = drawing.left_bar && line.starts_with('|');
    drawing.right_bar = drawing.right_bar && line.ends_with('|');
  }
  return drawing;
}

void add_marks(std::string_view text, const Drawing& drawing, std::vector<Mark>& row) {
  std::optional<std::size_t> usual_gap;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t mark = mark_letters.find(text[at] == '0' ? 'o' : lower(text.substr(at, 1))[0]);
    if (mark == std::string_view::npos)
      refuse("{} is not a cell; write x, o, . for empty or # for rock", in_quotes(first_character(text.substr(at))));
    row.push_back(static_cast<Mark>(mark));
    const std::size_t next = text.find_first_not_of(" \t", at + 1);
    if (next == std::string_view::npos) return;
    if (!drawing.has_dots && usual_gap.value_or(next - at) != next - at)
      refuse("its marks are unevenly spaced, but spaces are not cells; write . for each empty one");
    usual_gap = next - at;
    at = next;
  }
}

/// A blank between two bars is an empty cell.
std::vector<Mark> row_of(std::string_view line, const Drawing& drawing) {
  const std::vector<std::string_view> fields = split(line, '|');
  const bool barred = fields.size() > 1;
  std::vector<Mark> row;
  for (std::size_t i = barred && drawing.left_bar ? 1 : 0; i + (barred && drawing.right_bar ? 1 : 0) < fields.size();
       ++i)
    add_marks(fields[i].empty() ? "." : fields[i], drawing, row);
  return row;
}

bool is_on_board(Point cell, Extent size) {
  return cell.x >= 0 && cell.x < size.width && cell.y >= 0 && cell.y < size.height;
}

/// Calls `visit(first, step)`, with cells counted from 0.
template <class Visit>
void for_each_window(Extent size, int line, Variant variant, Visit visit) {
  constexpr std::array<Point, 4> steps{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  for (int cell = 0; cell < size.cells(); ++cell) {
    const Point first{cell % size.width, cell / size.width};
    for (const Point step : std::span(steps).first(variant.diagonals ? 4 : 2)) {
      if (is_on_board(first + Point{(line - 1) * step.x, (line - 1) * step.y}, size)) visit(first, step);
    }
  }
}

}  // namespace

int Board::count(Mark mark) const { return static_cast<int>(std::ranges::count(marks, mark)); }

std::vector<int> Board::empty_cells() const {
  std::vector<int> cells;
  for (int cell = 0; cell < size.cells(); ++cell) {
    if ((*this)[cell] == Mark::empty) cells.push_back(cell);
  }
  return cells;
}

int landing_cell(const Board& board, int cell, Variant variant) {
  const auto width = static_cast<int>(board.size.width);
  while (variant.gravity && cell + width < board.size.cells() && board[cell + width] == Mark::empty) cell += width;
  return cell;
}

std::vector<int> landing_cells(const Board& board, Variant variant) {
  std::vector<int> cells = board.empty_cells();
  std::erase_if(cells, [&](int cell) { return landing_cell(board, cell, variant) != cell; });
  return cells;
}

std::vector<std::vector<int>> windows_of(Extent size, int line, Variant variant) {
  std::vector<std::vector<int>> windows;
  for_each_window(size, line, variant, [&](Point first, Point step) {
    std::vector<int>& window = windows.emplace_back();
    for (int i = 0; i < line; ++i, first = first + step)
      window.push_back(static_cast<int>(first.y * size.width + first.x));
  });
  return windows;
}

std::vector<std::vector<int>> window_ends_of(Extent size, int line, Variant variant) {
  std::vector<std::vector<int>> all;
  for_each_window(size, line, variant, [&](Point first, Point step) {
    std::vector<int>& ends = all.emplace_back();
    for (const Point end : {first - step, first + Point{line * step.x, line * step.y}}) {
      if (is_on_board(end, size)) ends.push_back(static_cast<int>(end.y * size.width + end.x));
    }
  });
  return all;
}

Score score(const Board& board, int line, Variant variant) {
  if (line < 1) refuse("`line={}` is less than 1", line);
  if (std::ssize(board.marks) != board.size.cells())
    refuse("a board of {} cannot have {}", to_string(board.size), counted(std::ssize(board.marks), "mark"));
  Score result{.in_line = std::vector<bool>(board.marks.size())};
  const auto ends = variant.exact_line ? window_ends_of(board.size, line, variant) : std::vector<std::vector<int>>();
  std::size_t next = 0;
  for (const std::vector<int>& window : windows_of(board.size, line, variant)) {
    const std::size_t number = next++;
    const Mark mark = board[window[0]];
    if (mark != Mark::x && mark != Mark::o) continue;
    const auto has_mark = [&](int cell) { return board[cell] == mark; };
    if (!std::ranges::all_of(window, has_mark)) continue;
    if (variant.exact_line && std::ranges::any_of(ends[number], has_mark)) continue;
    int& points = result.points.at(mark == Mark::x ? 0 : 1);
    points = variant.win == Win::first ? 1 : points + 1;
    for (const int cell : window) result.in_line[static_cast<std::size_t>(cell)] = true;
  }
  return result;
}

Board parse_board(std::string_view text) {
  const Drawing drawing = drawing_of(text);
  Board board{};
  Lines lines(text);
  for (std::string_view line; lines.next(line);) {
    if (is_ruled(line)) continue;
    const std::vector<Mark> row = blame(fmt::format("line {}", lines.number()), [&] { return row_of(line, drawing); });
    const std::int64_t width = std::ssize(row);
    if (board.size.height > 0 && width != board.size.width) {
      refuse("line {} has {}, but the rows above have {}; make them equal, with . for empty", lines.number(),
             counted(width, "cell"), board.size.width);
    }
    board.marks.insert(board.marks.end(), row.begin(), row.end());
    board.size = {width, board.size.height + 1};
    if (std::max(width, board.size.height) > max_board_side)
      refuse("line {}: a board is at most 64x64", lines.number());
  }
  if (board.marks.empty()) refuse("is empty; write one row per line, with x, o, . for empty and # for rock");
  return board;
}

char letter_of(Mark mark) { return mark_letters.at(static_cast<std::size_t>(mark)); }

std::string to_string(const Board& board) {
  std::string text;
  for (std::int64_t cell = 0; cell < board.size.cells(); ++cell) {
    text += letter_of(board[cell]);
    text += (cell + 1) % board.size.width == 0 ? '\n' : ' ';
  }
  return text;
}

}  // namespace doline
