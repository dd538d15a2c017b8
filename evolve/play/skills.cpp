#include "evolve/play/skills.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// A game under way, with the empty cells at which each side would complete a line.
class Threats {
 public:
  Threats(Board start, const Game& game) : board_(std::move(start)), game_(game), empty_(board_.count(Mark::empty)) {
    for (int cell = 0; game.line == 1 && cell < game.cells(); ++cell) {
      if (board_[cell] == Mark::empty) cells_[0].insert(cell);
    }
    cells_[1] = cells_[0];
  }

  void place(int cell, std::size_t seat) {
    board_[cell] = mark_of(static_cast<int>(seat));
    --empty_;
    for (std::set<int>& cells : cells_) cells.erase(cell);
    // Only the cells at the two ends of a run through it can have become threats.
    const Point place = board_.place_of(cell);
    for (const Point step : directions()) {
      for (const Point way : {step, Point() - step}) {
        const int ahead = run_from(place, way, board_[cell]) + 1;
        const Point end{place.x + ahead * way.x, place.y + ahead * way.y};
        if (mark_at(end) != Mark::empty) continue;
        // Where lines must be exact, a threat may also have ended.
        cells_.at(seat).erase(number_of(end));
        if (completes(end, board_[cell])) cells_.at(seat).insert(number_of(end));
      }
    }
  }

  /// Counts a turn, if that seat has a threat on which a mark can land.
  void count(Skill& skill, std::size_t seat, int move) const {
    const std::set<int>& cells = cells_.at(seat);
    const auto playable =
        std::ranges::count_if(cells, [&](int cell) { return landing_cell(board_, cell, game_.variant) == cell; });
    if (playable == 0) return;
    const std::int64_t moves = game_.variant.gravity ? std::ssize(landing_cells(board_, game_.variant)) : empty_;
    ++skill.turns;
    skill.taken += cells.contains(move) ? 1 : 0;
    skill.by_chance += static_cast<double>(playable) / static_cast<double>(moves);
  }

 private:
  [[nodiscard]] std::span<const Point> directions() const {
    static constexpr std::array<Point, 4> all{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
    return std::span(all).first(game_.variant.diagonals ? 4 : 2);
  }

  [[nodiscard]] bool completes(Point place, Mark mark) const {
    return std::ranges::any_of(directions(), [&](Point way) {
      const int length = 1 + run_from(place, way, mark) + run_from(place, Point() - way, mark);
      return game_.variant.exact_line ? length == game_.line : length >= game_.line;
    });
  }

  [[nodiscard]] int number_of(Point place) const {
    return static_cast<int>((place.y - 1) * board_.size.width + place.x - 1);
  }

  [[nodiscard]] Mark mark_at(Point place) const {
    const bool inside = place.x >= 1 && place.x <= board_.size.width && place.y >= 1 && place.y <= board_.size.height;
    return inside ? board_[number_of(place)] : Mark::rock;
  }

  /// The marks in a row beyond that place.
  [[nodiscard]] int run_from(Point place, Point way, Mark mark) const {
    int run = 0;
    for (place = place + way; mark_at(place) == mark; place = place + way) ++run;
    return run;
  }

  Board board_;
  const Game& game_;
  std::int64_t empty_;
  std::array<std::set<int>, 2> cells_;  ///< For x and for o.
};

}  // namespace

void add_game(std::array<Skills, 2>& skills, const GameRecord& record, const Game& game) {
  Threats threats(record.start, game);
  for (std::size_t turn = 0; const int move : record.moves) {
    const std::size_t seat = turn % 2;
    if (std::cmp_greater_equal(turn++, record.opening)) {
      Skills& own = skills.at(seat ^ static_cast<std::size_t>(record.first));
      threats.count(own.completes, seat, move);
      threats.count(own.blocks, seat ^ 1, move);
    }
    if (move != no_cell) threats.place(move, seat);
  }
}

std::int64_t games_for_skills(const Referee& referee, const Player& a, const Player& b) {
  const std::int64_t cells = referee.game().cells();
  const auto turn = std::max<std::int64_t>({cells, referee.code_of(a).effort, referee.code_of(b).effort});
  return 2 * std::clamp<std::int64_t>((std::int64_t{1} << 26) / (cells * turn), 1, 1000);
}

Skills skills_against_random(const Referee& referee, const Player& player, std::int64_t games, Seed seed,
                             const Context& context) {
  const Player random;
  std::array<Skills, 2> skills{};
  record_match(
      referee, player, random, std::min(games, games_for_skills(referee, player, random)), seed,
      [&](const GameRecord& record) { add_game(skills, record, referee.game()); }, context.only_cancelling());
  return skills[0];
}

Record record_of(const Skills& skills) {
  Record record;
  for (const auto& [name, skill] : {std::pair("completes", skills.completes), std::pair("blocks", skills.blocks)}) {
    if (skill.turns == 0) continue;
    assign(record, name, skill.share());
    assign(record, fmt::format("{}_by_chance", name), skill.chance());
  }
  return record;
}

std::string skills_text(const Record& skills) {
  std::vector<std::string> parts;
  for (const auto& [name, what] : {std::pair("completes", "its lines"), std::pair("blocks", "threats")}) {
    const Value share = lookup(skills, name);
    const Value chance = lookup(skills, fmt::format("{}_by_chance", name));
    if (!std::holds_alternative<double>(share) || !std::holds_alternative<double>(chance)) continue;
    parts.push_back(fmt::format("{} {:.0f}% of {} (by chance {:.0f}%)", name, 100 * std::get<double>(share), what,
                                100 * std::get<double>(chance)));
  }
  return parts.empty() ? "" : listed(parts, "and");
}

}  // namespace doline
