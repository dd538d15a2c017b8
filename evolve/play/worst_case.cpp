#include "evolve/play/worst_case.hpp"

#include <array>
#include <bit>
#include <climits>
#include <map>
#include <utility>

#include "evolve/kind/policy.hpp"
#include "evolve/solve/windows.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/random/mix.hpp"

namespace doline {
namespace {

/// Tens of millions of keys, at a fifth of the memory that `std::unordered_set` takes. A table that forgot some would
/// make the search exponential.
class KeySet {
 public:
  /// Returns whether the key is new.
  bool insert(std::uint64_t key) {
    if (4 * size_ > 3 * slots_.size()) {
      require_memory(16.0 * static_cast<double>(slots_.size()), "searching this player's games", "use a smaller board");
      for (const std::uint64_t old : std::exchange(slots_, std::vector(2 * slots_.size(), vacant))) {
        if (old != vacant) slot_of(old) = old;
      }
    }
    const bool added = std::exchange(slot_of(key), key) == vacant;
    size_ += added ? 1 : 0;
    return added;
  }

 private:
  static constexpr std::uint64_t vacant = UINT64_MAX;

  std::uint64_t& slot_of(std::uint64_t key) {
    for (std::uint64_t at = mix(key);; ++at) {
      std::uint64_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == key || slot == vacant) return slot;
    }
  }

  std::vector<std::uint64_t> slots_ = std::vector(1024, vacant);
  std::size_t size_ = 0;
};

using MemoryKey = std::array<std::uint32_t, sizeof(Memory) / 4>;

/// Ties and replies both go against the player, so this is a search for one least game: branch and bound.
class Search {
 public:
  Search(const Referee& referee, const Player& player, const Context& context)
      : referee_(referee),
        player_(player),
        context_(context),
        windows_(referee.geometry()),
        remembers_(referee.code_of(player).remembers) {}

  WorstCase run(int seat) {
    const Standing start{0, 0, cells_with(referee_.game().empty_board(), Mark::empty)[0]};
    visit(start, seat == 0, {});
    return worst_;
  }

 private:
  bool first_visit(const Standing& standing, bool players_turn, const Memory& memory) {
    // A player's memory is part of the position. Each distinct one gets a number, above the board's 42 bits.
    std::uint64_t number = 0;
    if (remembers_) number = memories_.try_emplace(std::bit_cast<MemoryKey>(memory), memories_.size()).first->second;
    if (number >> 20 != 0)
      refuse("this program reaches over a million states, too many to search; use a smaller board");
    return seen_.insert((2 * number + (players_turn ? 1 : 0)) << position_bits | windows_.key(standing));
  }

  void visit(const Standing& standing, bool players_turn, Memory memory) {
    const MarginBounds bounds = windows_.bounds(standing, remembers_);
    const int least = players_turn ? bounds.least : -bounds.most;
    if (least >= worst_.margin || !first_visit(standing, players_turn, memory)) return;
    if (standing.empty == 0) {
      worst_ = {least, moves_};
      return;
    }
    if (++visits_ % 4096 == 0 && context_.is_cancelled()) throw Interrupted();

    std::uint64_t choices = windows_.moves(standing);
    if (players_turn && remembers_) {
      const WideView view{&standing.mine, &standing.theirs, &standing.empty};
      const int cell = player_.policy().take_turn(referee_.geometry(), memory, view, nullptr).cell;
      return follow(standing, cell, false, memory);
    }
    if (players_turn)
      referee_.best_cells(player_, {&standing.mine, &standing.theirs, &standing.empty, &choices, nullptr});
    std::array<std::uint64_t, max_solved_falling_cells> moves;
    const int count = windows_.order_moves(standing, choices, moves.data());
    for (int i = 0; i < count; ++i) {
      // Good replies and poor ties first, to find a bad game soon.
      follow(standing, std::countr_zero(moves[static_cast<std::size_t>(players_turn ? count - 1 - i : i)]),
             !players_turn, memory);
    }
  }

  void follow(const Standing& standing, int cell, bool players_turn, const Memory& memory) {
    const std::uint64_t move = cell == no_cell ? 0 : windows_.landing(standing, std::uint64_t{1} << cell);
    moves_.push_back(cell == no_cell ? cell : std::countr_zero(move));
    visit(windows_.after(standing, move), players_turn, memory);
    moves_.pop_back();
  }

  const Referee& referee_;
  const Player& player_;
  const Context& context_;
  Windows windows_;
  bool remembers_;
  KeySet seen_;
  std::map<MemoryKey, std::uint64_t> memories_;
  std::int64_t visits_ = 0;
  Moves moves_;
  WorstCase worst_{INT_MAX};
};

}  // namespace

WorstCase worst_case(const Referee& referee, const Player& player, int seat, const Context& context) {
  return Search(referee, player, context).run(seat);
}

}  // namespace doline
