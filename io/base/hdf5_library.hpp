// What the HDF5 reader and writer share.
#pragma once

#include <hdf5.h>

#include "io/base/hdf5.hpp"

namespace doline {

/// Sets the library up, and returns a file access list. It must come before any other HDF5 call.
[[nodiscard]] Hdf5Id file_access();

[[nodiscard]] hid_t type_of(Element element);

[[nodiscard]] inline std::vector<hsize_t> dimensions(const Shape& shape) { return {shape.begin(), shape.end()}; }

/// Of all dimensions but the first.
[[nodiscard]] std::int64_t row_length(const Shape& shape);

/// The enumeration that h5py takes for a bool.
[[nodiscard]] Hdf5Id bool_type();

}  // namespace doline
