// Players that have no text, in HDF5: a net's own file, and one within a checkpoint. docs/files.md gives the layout.
#pragma once

#include <optional>

#include "evolve/player.hpp"
#include "io/base/hdf5.hpp"

namespace doline {

inline constexpr Format net_format{"doline.net", 1};

/// Writes its facts and its genome into a group, which may be "/".
void write_player(Hdf5Writer& file, const std::string& group, const Player& player);

/// Checks every weight, and the digest. Throws InputError, to which the caller adds the file's name.
[[nodiscard]] Player read_player(const Hdf5Reader& file, const std::string& group);

/// `bred` tells of the run that it came from.
void write_net(const Path& path, const Player& player, const Record& bred);

/// A net from players/, by its name without `.h5`, such as `net-8x8`; else nothing.
[[nodiscard]] std::optional<Hdf5Reader> open_shipped_net(std::string_view name);

}  // namespace doline
