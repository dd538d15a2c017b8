// Evolutions and programs in files. docs/files.md gives the layout.
#pragma once

#include "evolve/population/evolution.hpp"
#include "io/base/hdf5.hpp"
#include "io/files.hpp"

namespace doline {

/// Version 2 adds nets, slips and the ladder. In version 3, a program's text names its game, and a run has its
/// ancestry.
inline constexpr Format evolution_format{"doline.evolution", 3};
inline constexpr std::size_t max_program_bytes = 1 << 20;

/// As files and reports have it. It is empty if no games were played.
[[nodiscard]] Record record_of(Gauge gauge);

[[nodiscard]] Record record_of(const Change& change);

/// A checkpoint's attributes. `sources` says where the sparring partner, the arena and any given programs came from.
[[nodiscard]] Record evolution_facts(const Evolution& state, const Record& sources);

/// `run` is as for a snapshot.
void write_evolution(const Path& path, const Evolution& state, const Record& sources, const Record& run);

/// Checks every program, and the digest. Throws InputError, to which the caller adds the file's name.
[[nodiscard]] Evolution read_evolution(const Hdf5Reader& file);

/// Without any player, and so quickly. If it has a champion, that is a blank one.
[[nodiscard]] Evolution read_evolution_facts(const Hdf5Reader& file);

/// Of a checkpoint, or the net of a net's own file, with its game. Throws likewise.
[[nodiscard]] Player read_champion(const Hdf5Reader& file);

}  // namespace doline
