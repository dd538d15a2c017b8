// The worst that can happen to a player on a small board: a proof of how beatable it is.
#pragma once

#include "evolve/play/referee.hpp"

namespace doline {

struct WorstCase {
  int margin = 0;  ///< The player's points less its opponent's.
  Moves moves{};   ///< A game from the empty board that ends so.
};

/// The least margin over every reply and every way in which the player may break its ties. The opponent never passes.
/// `seat` is 0 if the player moves first. Throws InputError if the board is too large to search.
[[nodiscard]] WorstCase worst_case(const Referee& referee, const Player& player, int seat, const Context& context = {});

}  // namespace doline
