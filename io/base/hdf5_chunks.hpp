// The chunks of a dataset as HDF5's deflate and Fletcher-32 filters store them. HDF5 runs its filters on one thread
// and with zlib, so doline does their work itself.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/base/hdf5.hpp"

namespace doline {

/// `packed_bits` tells that the chunk holds cells, and not numbers.
void encode_chunk(std::string_view chunk, bool packed_bits, std::string& target);

/// Reads an area of a two-dimensional dataset of bytes on all threads, with its rows `stride` bytes apart. Returns
/// false if it is stored in any other way than doline's, or is damaged: HDF5 then reads it, or says what is wrong.
[[nodiscard]] bool read_chunks(const Hdf5Id& dataset, Area area, char* target, std::int64_t stride);

}  // namespace doline
