#include "io/base/hdf5_library.hpp"

#include <bit>
#include <numeric>

namespace doline {

bool Hdf5Id::close() {
  const hid_t id = std::exchange(id_, -1);
  return id < 0 || (H5Iget_type(id) == H5I_FILE ? H5Fclose(id) : H5Idec_ref(id)) >= 0;
}

bool hdf5_takes_threads() {
  hbool_t safe = false;
  return H5is_library_threadsafe(&safe) >= 0 && safe;
}

Hdf5Id file_access() {
  H5dont_atexit();  // Or 1.10.8 crashes at exit after a close has failed.
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Hdf5Id access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110);  // The first with checksums on all metadata.
  H5Pset_file_locking(access, false, true);                        // A published file never changes.
  return access;
}

hid_t type_of(Element element) {
  if (element.kind == Element::Kind::real) return element.bytes == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
  const bool whole = element.kind == Element::Kind::whole;
  switch (element.bytes) {
    case 1: return whole ? H5T_NATIVE_INT8 : H5T_NATIVE_UINT8;
    case 2: return whole ? H5T_NATIVE_INT16 : H5T_NATIVE_UINT16;
    case 4: return whole ? H5T_NATIVE_INT32 : H5T_NATIVE_UINT32;
    default: return whole ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64;
  }
}

std::int64_t row_length(const Shape& shape) {
  return std::accumulate(shape.begin() + 1, shape.end(), std::int64_t{1}, std::multiplies());
}

Hdf5Id bool_type() {
  Hdf5Id type(H5Tenum_create(H5T_NATIVE_INT8));
  for (std::int8_t value = 0; value < 2; ++value) H5Tenum_insert(type, value == 0 ? "FALSE" : "TRUE", &value);
  return type;
}

}  // namespace doline
