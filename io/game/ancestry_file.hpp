// The parts of an evolution's file that tell where its members came from.
#pragma once

#include <map>

#include "evolve/population/evolution.hpp"
#include "io/base/hdf5.hpp"

namespace doline {

using AncestorsById = std::map<std::int64_t, AncestorPtr>;

/// The groups /ancestors and /families.
void write_ancestry(Hdf5Writer& file, const Evolution& state);

/// Empty for a file without them. These throw InputError.
[[nodiscard]] AncestorsById read_ancestors(const Hdf5Reader& file, const PlayerKind& kind);
[[nodiscard]] std::vector<FamilyShare> read_families(const Hdf5Reader& file);

/// Null for -1.
[[nodiscard]] AncestorPtr stored_ancestor(const AncestorsById& ancestors, std::int64_t id);

}  // namespace doline
