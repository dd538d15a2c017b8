// Players that have no text, in HDF5: a net's own file, and one within a checkpoint. docs/files.md gives the layout.
#pragma once

#include <optional>

#include "evolve/player.hpp"
#include "io/base/hdf5.hpp"

namespace doline {

/// Version 2 adds the arena.
inline constexpr Format net_format{"doline.net", 2};

/// Writes its facts and its genome into a group, which may be "/".
void write_player(Hdf5Writer& file, const std::string& group, const Player& player);

/// Checks every weight, and the digest. Throws InputError, to which the caller adds the file's name.
[[nodiscard]] Player read_player(const Hdf5Reader& file, const std::string& group);

/// `bred` tells of the run that it came from.
void write_net(const Path& path, const Player& player, const Record& bred);

/// With its game. Throws as `read_player` does.
[[nodiscard]] Player read_net(const Hdf5Reader& file);

/// A net from players/, by its name without `.h5`, such as `net-8x8`; else nothing.
[[nodiscard]] std::optional<Hdf5Reader> open_shipped_net(std::string_view name);

}  // namespace doline
