#include "evolve/play/kinds.hpp"

#include <array>

#include "evolve/classic/classic.hpp"
#include "evolve/net/net_kind.hpp"
#include "evolve/rater/rater.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

std::span<const PlayerKind* const> player_kinds() {
  static const auto table = std::to_array<const PlayerKind*>({&classic_kind(), &rater_kind(), &net_kind()});
  return table;
}

const PlayerKind& kind_of(Kind kind) {
  const std::span<const PlayerKind* const> table = player_kinds();
  const auto row = static_cast<std::size_t>(kind);
  if (row >= table.size()) refuse("there is no kind of player number {}", static_cast<int>(kind));
  return *table[row];
}

const ProgramKind& program_kind_of(Kind kind) {
  const ProgramKind* programs = kind_of(kind).as_programs();
  if (programs == nullptr) refuse("{} are not programs", kind_of(kind).plural);
  return *programs;
}

std::vector<std::string> kind_names(bool (*wanted)(const PlayerKind&)) {
  std::vector<std::string> names;
  for (const PlayerKind* kind : player_kinds()) {
    if (wanted == nullptr || wanted(*kind)) names.emplace_back(kind->name);
  }
  return names;
}

}  // namespace doline
