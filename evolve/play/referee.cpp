#include "evolve/play/referee.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "evolve/kind/policy.hpp"
#include "kernels/exec/parallel.hpp"

namespace doline {
namespace {

/// The pairings that one task plays, of a wave of `size`. A player that moves in all its games of a span at once gains
/// from long spans that hold them all.
std::int64_t span_length(std::int64_t size, std::int64_t grain, std::int64_t threads, bool in_step) {
  const bool grains_suit = grain >= 32 && grain <= max_pairs_at_once && size >= threads * grain;
  if (in_step && grains_suit) return grain;
  return std::min<std::int64_t>(max_pairs_at_once, divide_up(size, threads * (in_step ? 2 : 32)));
}

}  // namespace

Referee::Referee(const Game& game, const Context& context, std::vector<Moves> openings)
    : game_(resolved(game)),
      openings_(std::move(openings)),
      geometry_(geometry_of(game_)),
      kernels_(kernels_for<GameKernels>(context.isa)),
      open_(cells_with(game_.empty_board(), Mark::empty)) {
  const int width = static_cast<int>(game_.board.width);
  const int height = static_cast<int>(game_.board.height);
  const int mask_bytes = std::max(batch_bytes, 64 * static_cast<int>(open_.size()));
  masks_.resize(offset_count * static_cast<std::size_t>(mask_bytes) + 63);
  std::int8_t* const masks = masks_.data() + (-reinterpret_cast<std::uintptr_t>(masks_.data()) & 63);
  for (int dy = -max_offset; dy <= max_offset; ++dy) {
    for (int dx = -max_offset; dx <= max_offset; ++dx) {
      distances_.push_back(dy * width + dx);
      for (int i = 0; i < mask_bytes; ++i) {
        const int x = i % width + dx;
        const int y = i / width % height + dy;
        const bool on_board = x >= 0 && x < width && y >= 0 && y < height;
        masks[offset_number(dx, dy) * mask_bytes + i] = on_board ? -1 : 0;
        if (i < 64)
          sources_.push_back(static_cast<std::uint16_t>(source_unit * (on_board ? y * width + x : off_board)));
      }
    }
  }
  const auto [diagonals, gravity, win, exact_line] = game_.variant;
  code_ = {width,           height,    game_.line, game_.opening,     0,         masks, mask_bytes, distances_.data(),
           sources_.data(), diagonals, gravity,    win == Win::first, exact_line};
  for (int cell = 0; cell < std::min(game_.cells(), 64); ++cell) {
    if (cell % width + game_.line <= width) code_.window_starts |= std::uint64_t{1} << cell;
  }
}

void Referee::play(std::span<const Pairing> pairings, std::span<GameResult> results, std::span<Moves> moves) const {
  const std::size_t longest_game = 2 * static_cast<std::size_t>(game_.cells()) + 2;
  for (std::size_t first = 0; first < pairings.size(); first += max_pairs_at_once) {
    const std::size_t count = std::min<std::size_t>(max_pairs_at_once, pairings.size() - first);
    std::array<PairCode, max_pairs_at_once> pairs;
    std::vector<std::vector<std::uint64_t>> arenas;
    std::vector<std::int16_t> cells(moves.empty() ? 0 : 2 * count * longest_game);
    for (std::size_t i = 0; i < count; ++i) {
      const Pairing& pairing = pairings[first + i];
      pairs[i] = {
          {&code_of(*pairing.a), &code_of(*pairing.b)},      pairing.key,      open_.data(),         {},
          static_cast<std::uint32_t>(pairing.slip * 0x1p32), pairing.left_out, pairing.only_b_slips, pairing.counted};
      if (pairing.opening != nullptr) {
        pairs[i].opening = pairing.opening->empty() ? &no_cell : pairing.opening->data();
        pairs[i].opening_marks = static_cast<int>(pairing.opening->size());
      }
      if (game_.draw_arena)
        pairs[i].open = arenas.emplace_back(cells_with(game_.empty_board(pairing.key), Mark::empty)).data();
      for (std::size_t game = 0; game < 2 && !moves.empty(); ++game)
        pairs[i].moves[game] = &cells[(2 * i + game) * longest_game];
    }
    kernels_.play_pairs(code_, pairs.data(), static_cast<int>(count), &results[2 * first]);
    for (std::size_t game = 0; game < 2 * count && !moves.empty(); ++game) {
      if (pairs[game / 2].left_out == static_cast<int>(game % 2)) continue;
      const std::int16_t* start = &cells[game * longest_game];
      moves[2 * first + game].assign(start, start + results[2 * first + game].turns);
    }
  }
}

void Referee::play_all(std::int64_t count, const std::function<Pairing(std::int64_t)>& pairing,
                       const std::function<void(std::int64_t, std::span<const GameResult>)>& take,
                       const Context& context, std::int64_t grain, std::int64_t callers) const {
  if (count == 0) return;
  // A game costs about the square of its cells, and a wave should end within a second so that cancelling is prompt.
  const std::int64_t threads = divide_up(thread_count(), callers);
  const PlayerCode& typical = code_of(*pairing(0).a);
  const std::int64_t cost = std::int64_t{game_.cells()} * std::max({game_.cells(), 32, typical.effort});
  const std::int64_t wave = threads * std::max<std::int64_t>(2, (std::int64_t{1} << 26) / cost);
  for (std::int64_t done = 0; done < count; done += wave) {
    if (done > 0) context.poll({2 * done, 2 * count, "game"});
    const std::int64_t size = std::min(wave, count - done);
    const std::int64_t span = span_length(size, grain, threads, typical.in_step);
    parallel_each(divide_up(size, span), [&](std::int64_t index) {
      const std::int64_t first = done + index * span;
      const auto length = static_cast<std::size_t>(std::min(span, done + size - first));
      std::array<Pairing, max_pairs_at_once> pairings;
      std::array<GameResult, 2 * max_pairs_at_once> results;
      for (std::size_t i = 0; i < length; ++i) pairings[i] = pairing(first + static_cast<std::int64_t>(i));
      play({pairings.data(), length}, results);
      take(first, {results.data(), 2 * length});
    });
  }
}

TrainingBoard Referee::training_board() const {
  return {code_, kernels_.isa, [this](std::uint64_t key) {
            return game_.draw_arena ? cells_with(game_.empty_board(key), Mark::empty) : open_;
          }};
}

void Referee::best_cells(const Player& player, std::span<const PositionCode> positions) const {
  kernels_.best_cells(code_, code_of(player), positions.data(), static_cast<int>(positions.size()));
}

std::vector<std::uint64_t> Referee::best_on(const Player& player, const Board& board, Mark mine,
                                            std::int16_t* ratings) const {
  std::vector<std::uint64_t> best(open_.size());
  const CellSets sets(board, mine);
  best_cells(player, {sets.mine.data(), sets.theirs.data(), sets.empty.data(), best.data(), ratings});
  return best;
}

std::vector<std::int16_t> Referee::ratings(const Player& player, const Board& board, Mark mine) const {
  std::vector<std::int16_t> result(board.marks.size());
  std::ignore = best_on(player, board, mine, result.data());
  return result;
}

int Referee::choose(const Player& player, Memory& memory, const Board& board, Mark mine, std::uint64_t random) const {
  const auto landed = [&](int cell) { return cell == no_cell ? cell : landing_cell(board, cell, game_.variant); };
  if (code_of(player).remembers)
    return landed(player.policy().take_turn(geometry_, memory, CellSets(board, mine).view(), nullptr).cell);
  const std::vector<std::uint64_t> best = best_on(player, board, mine, nullptr);
  std::vector<int> cells = board.empty_cells();
  std::erase_if(cells, [&](int cell) { return ((best[static_cast<std::size_t>(cell / 64)] >> (cell % 64)) & 1) == 0; });
  return landed(cells[((random >> 32) * cells.size()) >> 32]);
}

}  // namespace doline
