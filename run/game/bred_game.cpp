#include "run/game/bred_game.hpp"

#include "evolve/play/built_in.hpp"
#include "io/game/evolution_file.hpp"
#include "io/game/player_file.hpp"
#include "kernels/base/refuse.hpp"
#include "run/base/run_folder.hpp"

namespace doline {
namespace {

std::optional<BredGame> game_in(const Hdf5Reader& file, const std::string& player) {
  if (file.format() != evolution_format.name && file.format() != net_format.name) return std::nullopt;
  Game game;
  restore(settings_of(game), file.attributes());
  const Value arena = lookup(file.attributes(file.has("bred") ? "bred" : "/"), "arena");
  return BredGame{player,      game.board, game.line, to_text(arena) == cave_arena, read_rock(file, game.board),
                  game.variant};
}

}  // namespace

std::optional<BredGame> bred_game(const std::string& player) {
  std::error_code error;
  const std::string name = std::filesystem::exists(player, error) ? player : player.substr(0, player.rfind('@'));
  if (built_in_mind(lower(name))) return std::nullopt;
  std::optional<BredGame> game;
  if (std::filesystem::is_directory(name, error)) {
    read_newest_checkpoint(name, {}, [&](const Hdf5Reader& file) { game = game_in(file, player); });
  } else if (!std::filesystem::exists(name, error)) {
    if (const auto shipped = open_shipped_net(name)) game = game_in(*shipped, player);
  } else if (extension_of(name) == ".h5") {
    game = blame(name, [&] { return game_in(Hdf5Reader(name), player); });
  }
  return game;
}

}  // namespace doline
