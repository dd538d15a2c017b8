#include "evolve/play/worth.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "evolve/kind/editor.hpp"
#include "evolve/play/kinds.hpp"
#include "evolve/play/mean_interval.hpp"

namespace doline {
namespace {

Worth loss_between(const std::vector<std::int8_t>& whole, const std::vector<std::int8_t>& reduced) {
  constexpr int most_halves = 4;
  std::array<std::int64_t, 2 * most_halves + 1> counts{};  // Of the pairs, by their losses from -1 to 1.
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const int place = whole[i] - reduced[i] + most_halves;
    ++counts.at(static_cast<std::size_t>(place));
    sum += whole[i] - reduced[i];
  }
  const double loss = static_cast<double>(sum) / static_cast<double>(whole.size()) / most_halves;
  const auto [low, high] = mean_interval(counts);
  return {loss, std::max(loss - (2 * low - 1), (2 * high - 1) - loss)};
}

Program without(Program program, const std::vector<ProgramPart>& units, const std::vector<bool>& gone) {
  for (std::size_t at = gone.size(); at-- > 0;) {
    for (int i = units[at].length; gone[at] && i-- > 0;) erase_instruction(program, units[at].first + i);
  }
  return program;
}

}  // namespace

std::vector<ProgramPart> units_of(const Program& program) {
  std::vector<ProgramPart> units;
  for (const ProgramPart& part : program_kind_of(program.kind).parts_of(program)) {
    if (!part.summary.empty()) units.push_back(part);
    for (int i = 0; part.summary.empty() && i < part.length; ++i) units.push_back({part.first + i, 1});
  }
  return units;
}

std::string unit_text(const Program& program, const ProgramPart& unit) {
  return unit.summary.empty() ? to_string(program.kind, program.code[static_cast<std::size_t>(unit.first)])
                              : unit.summary;
}

Appraiser::Appraiser(const Referee& referee, Program program, const Player& opponent, std::int64_t games,
                     const Context& context)
    : referee_(referee),
      context_(context),
      program_(std::move(program)),
      units_(units_of(program_)),
      pairs_(divide_up(games, 2)),
      opponent_(opponent.prepared_for(games)) {
  std::ignore = referee.code_of(opponent_);
}

Appraiser::Halves Appraiser::play(const Program& program, std::int64_t round) const {
  context_.stop_if_cancelled();
  const Player player = Player(program).prepared_for(2 * pairs_);
  std::ignore = referee_.code_of(player);
  Halves halves(static_cast<std::size_t>(pairs_));
  const auto pairing = [&](std::int64_t index) {
    return uncounted({&player, &opponent_, random_bits(0, Purpose::match, {index, round})[0]});
  };
  const auto take = [&](std::int64_t first, std::span<const GameResult> results) {
    for (std::size_t game = 0; game < results.size(); ++game) {
      std::int8_t& own = halves[static_cast<std::size_t>(first) + game / 2];
      own = static_cast<std::int8_t>(own + 1 + std::clamp(results[game].points[0] - results[game].points[1], -1, 1));
    }
  };
  referee_.play_all(pairs_, pairing, take, context_.only_cancelling());
  return halves;
}

std::vector<Worth> Appraiser::each_worth() const {
  const Halves whole = play(program_, 0);
  if (units_.size() == 1) return {loss_between(whole, Halves(whole.size()))};
  std::vector<Worth> worths;
  for (std::size_t at = 0; at < units_.size(); ++at) {
    context_.poll({static_cast<std::int64_t>(at), std::ssize(units_), "part"});
    std::vector<bool> gone(units_.size());
    gone[at] = true;
    worths.push_back(loss_between(whole, play(without(program_, units_, gone), 0)));
  }
  return worths;
}

Program Appraiser::reduced(const std::vector<Worth>& worths) const {
  std::vector<std::size_t> order(worths.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t at) { return worths[at].loss > worths[at].error; });
  std::ranges::stable_sort(order, {}, [&](std::size_t at) { return worths[at].loss; });
  const Halves whole = play(program_, 1);
  std::vector<bool> gone(worths.size());
  for (const std::size_t at : order) {
    if (std::ranges::count(gone, false) == 1) break;
    gone[at] = true;
    const Worth lost = loss_between(whole, play(without(program_, units_, gone), 1));
    gone[at] = lost.loss <= std::min(lost.error, 0.01);
  }
  return without(program_, units_, gone);
}

Worth Appraiser::fresh_worth(const Program& other) const { return loss_between(play(program_, 2), play(other, 2)); }

}  // namespace doline
