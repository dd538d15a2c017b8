// Games and matches as fields of a JSON object. docs/game.md lists them.
#pragma once

#include "evolve/play/matches.hpp"
#include "evolve/play/skills.hpp"
#include "evolve/play/sprt.hpp"
#include "io/base/json.hpp"

namespace doline {

void write_result(JsonWriter& json, const MatchResult& result);

/// The key "moves": each `[x, y]`, or null for a pass.
void write_moves(JsonWriter& json, const Board& board, const Moves& moves);

/// An item of the list "records".
void write_record(JsonWriter& json, const GameRecord& game);

/// `completes` and `blocks`, each with its `_by_chance`, as the first player's and the second's.
void write_skills(JsonWriter& json, const std::array<Skills, 2>& skills);

/// The object `sprt`.
void write_sprt(JsonWriter& json, const Sprt& test, const MatchResult& result);

}  // namespace doline
