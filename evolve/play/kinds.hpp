// The table of the kinds of player. Code outside a kind's folder asks its row, and never which kind it is.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "evolve/kind/program_kind.hpp"

namespace doline {

/// In the order of `Kind`.
[[nodiscard]] std::span<const PlayerKind* const> player_kinds();

/// These throw InputError if there is no such row.
[[nodiscard]] const PlayerKind& kind_of(Kind kind);
[[nodiscard]] const ProgramKind& program_kind_of(Kind kind);

/// Of all kinds, or of those for which `wanted` holds.
[[nodiscard]] std::vector<std::string> kind_names(bool (*wanted)(const PlayerKind&) = nullptr);

}  // namespace doline
