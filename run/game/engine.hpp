// Programs that take a seat, and are asked for each move through their standard input and output.
#pragma once

#include <map>

#include "evolve/player.hpp"
#include "settings/types.hpp"

namespace doline {

namespace key {
inline constexpr Key engine{"engine"};
}  // namespace key

struct EngineRequest {
  std::vector<std::string> engines{};  ///< Each is NAME=COMMAND.
  double seconds = 10;                 ///< For a move.
};

[[nodiscard]] Settings settings_of(EngineRequest& request);

/// By name. A command starts at its first move. It ends, with all that it started, when the last copy of its player
/// goes. Throws InputError if one is not well written, or is not among the `seated`.
[[nodiscard]] std::map<std::string, Player> engine_players(const EngineRequest& request,
                                                           const std::vector<std::string>& seated);

}  // namespace doline
