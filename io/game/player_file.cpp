#include "io/game/player_file.hpp"

#include <algorithm>
#include <span>

#include "evolve/play/kinds.hpp"
#include "io/game/arena_file.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

std::string code_in(const std::string& group) { return group == "/" ? "code" : group + "/code"; }

}  // namespace

void write_player(Hdf5Writer& file, const std::string& group, const Player& player) {
  const PlayerKind& kind = kind_of(player.policy().kind().value());
  file.set_attributes(group, {{"players", std::string(kind.name)}});
  file.set_attributes(group, player.policy().facts());
  file.write(code_in(group), kind.pack(player.policy()), {player.policy().length, kind.genome_width});
}

Player read_player(const Hdf5Reader& file, const std::string& group) {
  const Record facts = file.attributes(group);
  const PlayerKind& kind = kind_of(static_cast<Kind>(parse_choice(to_text(lookup(facts, "players")), kind_names())));
  const Genome genome = file.read<std::int16_t>(code_in(group), {file.shape(code_in(group))[0], kind.genome_width});
  Player player = kind.unpack(genome, kind.defaults());
  if (lookup(player.policy().facts(), "digest") != lookup(facts, "digest"))
    refuse("its weights do not match its digest");
  return player;
}

void write_net(const Path& path, const Player& player, const Record& bred) {
  Hdf5Writer file(path, net_format);
  write_player(file, "/", player);
  const Game game = player.game().value();
  write_rock(file, game);
  if (game.in_caves) file.set_attributes("/", {{"arena", std::string(cave_arena)}});
  if (!bred.empty()) file.set_attributes("bred", bred);
  file.publish();
}

Player read_net(const Hdf5Reader& file) {
  file.require_format(net_format);
  const Player net = read_player(file, "/");
  Game game = net.game().value();
  // Version 1 names its caves only among the settings of its run.
  read_arena(file, file.has("bred") ? "bred" : "/", game);
  return net.with_game(game);
}

std::optional<Hdf5Reader> open_shipped_net(std::string_view name) {
#include "shipped_nets.inc"
  for (const auto& [own_name, words] : nets) {
    if (own_name != lower(name)) continue;
    // The build wrote each eight bytes as one number, from its highest digits down.
    std::string image;
    for (const std::uint64_t word : words) {
      for (int shift = 56; shift >= 0; shift -= 8) image += static_cast<char>(word >> shift);
    }
    return Hdf5Reader::of_image(image);
  }
  return std::nullopt;
}

}  // namespace doline
