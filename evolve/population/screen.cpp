#include "evolve/population/screen.hpp"

#include <algorithm>
#include <array>

namespace doline {
namespace {

constexpr std::size_t positions_per_game = 16;

}  // namespace

Screen::Screen(const Referee& referee, const Pairing& pairing)
    : referee_(referee), words_(static_cast<std::size_t>(divide_up(referee.game().cells(), 64))) {
  std::array<GameResult, 2> results{};
  std::array<Moves, 2> games;
  referee.play({&pairing, 1}, results, games);
  const std::vector<std::uint64_t> open = cells_with(referee.game().empty_board(pairing.key), Mark::empty);
  for (const Moves& moves : games) {
    std::array sets{std::vector<std::uint64_t>(words_), std::vector<std::uint64_t>(words_), open};
    // Spread evenly over the first two thirds, since the last moves seldom matter.
    const std::size_t first = std::min(static_cast<std::size_t>(referee.game().opening), moves.size() - 1);
    const std::size_t span = (2 * (moves.size() - first) + 2) / 3;
    for (std::size_t turn = 0, kept = 0; kept < positions_per_game; ++turn) {
      for (; kept < positions_per_game && first + kept * span / positions_per_game == turn; ++kept, ++count_) {
        for (const auto& set : sets) positions_.insert(positions_.end(), set.begin(), set.end());
      }
      const auto cell = static_cast<std::size_t>(moves[turn]);
      for (const std::size_t set : {0U, 2U}) sets.at(set)[cell / 64] ^= std::uint64_t{1} << (cell % 64);
      std::swap(sets[0], sets[1]);
    }
  }
}

std::vector<std::uint64_t> Screen::choices_of(const Player& player) const {
  std::vector<std::uint64_t> choices(count_ * words_);
  std::vector<PositionCode> positions(count_);
  for (std::size_t i = 0; i < count_; ++i) {
    const std::uint64_t* mine = &positions_[3 * i * words_];
    positions[i] = {mine, mine + words_, mine + 2 * words_, &choices[i * words_], nullptr};
  }
  referee_.best_cells(player, positions);
  return choices;
}

Player Screen::pick(const Player& parent, int tries, const std::function<Player()>& make_mutant) const {
  const std::vector<std::uint64_t> usual = choices_of(parent);
  for (; tries > 0; --tries) {
    Player mutant = make_mutant();
    if (mutant.policy().behaviour == parent.policy().behaviour) continue;
    const std::vector<std::uint64_t> choices = choices_of(mutant);
    std::size_t agreeing = 0;
    for (std::size_t first = 0; first < choices.size(); first += words_) {
      std::uint64_t common = 0;
      for (std::size_t i = first; i < first + words_; ++i) common |= choices[i] & usual[i];
      agreeing += common != 0 ? 1 : 0;
    }
    if (choices == usual ? mutant.policy().live_length < parent.policy().live_length : 2 * agreeing >= count_)
      return mutant;
  }
  return make_mutant();
}

}  // namespace doline
