// A match's page: its first games, move by move, with the mover's ratings.
#pragma once

#include "io/base/page.hpp"
#include "run/game/match_run.hpp"

namespace doline {

/// The most games that a page shows: 100, or fewer on a board of over 200 cells.
[[nodiscard]] std::int64_t games_on_page(const Game& game);

/// Gives a page the data of the kind `match`.
void add_match(Page& page, const MatchOutcome& outcome, const std::vector<std::string>& names, const Context& context);

/// Of a match between two players of those names.
[[nodiscard]] std::string match_page(const MatchOutcome& outcome, const std::vector<std::string>& names,
                                     const Context& context);

}  // namespace doline
