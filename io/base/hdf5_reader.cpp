#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "io/base/hdf5_chunks.hpp"
#include "io/base/hdf5_library.hpp"
#include "io/base/input_file.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// Throws Unsupported if the call that has just failed met something that is whole, but that this HDF5 does not know.
void require_known_features() {
  std::string causes;
  const auto note = [](unsigned, const H5E_error2_t* error, void* text) -> herr_t {
    if (error->desc != nullptr) static_cast<std::string*>(text)->append(error->desc).append("\n");
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note, &causes);
  for (const std::string_view cause : split(causes, '\n')) {
    // A message is decoded only after its header has passed its checksum, so an unknown version there is no damage.
    if (cause.starts_with("bad version number for") && cause.ends_with("message")) {
      throw Unsupported(
          fmt::format("needs a newer HDF5 than the {}.{} of this doline; save it for that version, in h5py without "
                      "libver=\"latest\"",
                      H5_VERS_MAJOR, H5_VERS_MINOR));
    }
    if (cause.starts_with("required filter"))
      throw Unsupported("is compressed by a filter that this HDF5 lacks; save it with gzip, or uncompressed");
  }
}

std::int64_t intact(std::int64_t status) {
  if (status < 0) require_known_features();
  if (status < 0) refuse("is damaged or cut short");
  return status;
}

/// HDF5 notes this in the superblock, and then refuses the file without saying why.
bool is_open_for_writing(const Path& path) {
  std::string start(12, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.starts_with("\x89HDF") && start[8] == 3 && (start[11] == 1 || start[11] == 5);
}

template <class Number>
Number read_scalar(hid_t attribute, hid_t type) {
  Number number{};
  intact(H5Aread(attribute, type, &number));
  return number;
}

std::vector<std::string> read_texts(hid_t attribute, hid_t type, std::size_t count) {
  std::vector<std::string> texts;
  if (H5Tis_variable_str(type) > 0) {  // As h5py writes them.
    std::vector<char*> pointers(count);
    intact(H5Aread(attribute, type, pointers.data()));
    for (char* pointer : pointers) {
      texts.emplace_back(pointer == nullptr ? "" : pointer);
      H5free_memory(pointer);
    }
    return texts;
  }
  const std::size_t length = H5Tget_size(type);
  std::string bytes(length * count, '\0');
  intact(H5Aread(attribute, type, bytes.data()));
  for (std::size_t i = 0; i < count; ++i) texts.emplace_back(&bytes[i * length], strnlen(&bytes[i * length], length));
  return texts;
}

Value read_attribute(hid_t attribute) {
  const Hdf5Id type(intact(H5Aget_type(attribute)));
  const Hdf5Id space(intact(H5Aget_space(attribute)));
  const auto count = static_cast<std::size_t>(intact(H5Sget_simple_extent_npoints(space)));
  const H5T_class_t kind = H5Tget_class(type);
  if (kind == H5T_STRING && count > 0) {
    std::vector<std::string> texts = read_texts(attribute, type, count);
    return H5Sget_simple_extent_type(space) == H5S_SCALAR ? Value(texts.front()) : Value(texts);
  }
  if (kind == H5T_INTEGER && count > 1) {
    std::vector<std::int64_t> numbers(count);
    intact(H5Aread(attribute, H5T_NATIVE_INT64, numbers.data()));
    return numbers;
  }
  if (count != 1) return {};
  if (kind == H5T_FLOAT) return read_scalar<double>(attribute, H5T_NATIVE_DOUBLE);
  if (kind == H5T_ENUM) return read_scalar<std::int8_t>(attribute, bool_type()) != 0;
  if (kind != H5T_INTEGER) return {};
  if (H5Tget_sign(type) == H5T_SGN_NONE) return read_scalar<std::uint64_t>(attribute, H5T_NATIVE_UINT64);
  return read_scalar<std::int64_t>(attribute, H5T_NATIVE_INT64);
}

/// In memory, each row is followed by a gap of so many elements.
void read_box(hid_t dataset, Element element, const Shape& start, const Shape& size, void* target, std::int64_t gap) {
  const auto select = [&](hid_t space, const Shape& corner) {
    intact(H5Sselect_hyperslab(space, H5S_SELECT_SET, dimensions(corner).data(), nullptr, dimensions(size).data(),
                               nullptr));
  };
  const Hdf5Id in_file(intact(H5Dget_space(dataset)));
  select(in_file, start);
  Shape room = size;
  room.back() += gap;
  const Hdf5Id in_memory(intact(H5Screate_simple(static_cast<int>(room.size()), dimensions(room).data(), nullptr)));
  select(in_memory, Shape(size.size()));
  intact(H5Dread(dataset, type_of(element), in_memory, in_file, H5P_DEFAULT, target));
}

}  // namespace

Hdf5Reader::Hdf5Reader(const Path& path) {
  require_readable(path);
  const Hdf5Id access = file_access();
  H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
  // HDF5 refuses a file that the process has open by the same driver with other locking, as h5py may.
  H5Pset_fapl_stdio(access);
  errno = 0;
  file_ = Hdf5Id(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  if (file_ < 0 && (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == EACCES))
    throw Unsupported("cannot be read: " + std::generic_category().message(errno));
  if (file_ < 0 && is_open_for_writing(path))
    throw Unsupported(
        "is open for writing in another program, or was not closed properly; close it there, or use h5clear -s");
  if (file_ < 0) refuse("is not an HDF5 file, or is damaged or cut short");
}

Hdf5Reader Hdf5Reader::of_image(std::string_view bytes) {
  const Hdf5Id access = file_access();
  intact(H5Pset_fapl_core(access, bytes.size(), false));
  intact(H5Pset_file_image(access, const_cast<char*>(bytes.data()), bytes.size()));
  Hdf5Reader reader;
  // HDF5 refuses the name of a file that exists, and none can lie below this one.
  reader.file_ = Hdf5Id(intact(H5Fopen("/dev/null/image", H5F_ACC_RDONLY, access)));
  return reader;
}

std::string Hdf5Reader::format() const {
  std::string name = to_text(lookup(attributes(), "format"));
  if (!name.starts_with("doline.")) refuse("is an HDF5 file, but not one of doline's");
  return name;
}

void Hdf5Reader::require_format(Format wanted) const {
  if (const std::string name = format(); name != wanted.name) refuse("holds {}, not {}", in_quotes(name), wanted.name);
  const std::int64_t version = lookup_integer(attributes(), "format_version", 1);
  if (version > wanted.version) {
    throw Unsupported(fmt::format("is {} version {}, and this doline reads up to version {}; use a newer doline",
                                  wanted.name, version, wanted.version));
  }
}

bool Hdf5Reader::has(const std::string& name) const { return intact(H5Lexists(file_, name.c_str(), H5P_DEFAULT)) > 0; }

Record Hdf5Reader::attributes(const std::string& group) const {
  const Hdf5Id owner(intact(H5Oopen(file_, group.c_str(), H5P_DEFAULT)));
  std::vector<std::string> names;
  const auto note = [](hid_t, const char* name, const H5A_info_t*, void* list) -> herr_t {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  // In any other order 1.10.8 first builds a table, and crashes freeing it if the attributes are damaged.
  intact(H5Aiterate2(owner, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, note, &names));
  std::ranges::sort(names);
  Record record;
  for (const std::string& name : names) {
    record.emplace_back(name, read_attribute(Hdf5Id(intact(H5Aopen(owner, name.c_str(), H5P_DEFAULT)))));
  }
  return record;
}

Shape Hdf5Reader::shape(const std::string& dataset) const {
  const Hdf5Id id(H5Dopen2(file_, dataset.c_str(), H5P_DEFAULT));
  if (id < 0) require_known_features();
  if (id < 0) refuse("its dataset {} is missing or damaged", dataset);
  const Hdf5Id space(intact(H5Dget_space(id)));
  std::vector<hsize_t> sizes(static_cast<std::size_t>(intact(H5Sget_simple_extent_ndims(space))));
  if (sizes.empty()) refuse("its dataset {} has the wrong shape", dataset);
  intact(H5Sget_simple_extent_dims(space, sizes.data(), nullptr));
  return {sizes.begin(), sizes.end()};
}

std::int64_t Hdf5Reader::checked_row_length(const std::string& dataset, const Shape& expected, std::int64_t rows,
                                            int bytes) const {
  if (shape(dataset) != expected) refuse("its dataset {} has the wrong shape", dataset);
  auto needed = static_cast<double>(rows) * bytes;
  for (std::size_t i = 1; i < expected.size(); ++i) needed *= static_cast<double>(expected[i]);
  require_memory(needed, "its dataset " + dataset, "use a larger machine");
  return row_length(expected);
}

void Hdf5Reader::read_rows(const std::string& dataset, Element element, const Shape& expected, std::int64_t first,
                           std::int64_t count, void* target, std::int64_t stride) const {
  const std::int64_t length = checked_row_length(dataset, expected, 0, element.bytes);
  if (count == 0) return;
  Shape start(expected.size());
  Shape size = expected;
  start[0] = first;
  size[0] = count;
  read_box(Hdf5Id(intact(H5Dopen2(file_, dataset.c_str(), H5P_DEFAULT))), element, start, size, target,
           stride - length);
}

void Hdf5Reader::read_area(const std::string& dataset, const Shape& expected, Area area, void* target,
                           std::int64_t stride) const {
  if (shape(dataset) != expected) refuse("its dataset {} has the wrong shape", dataset);
  const Hdf5Id id(intact(H5Dopen2(file_, dataset.c_str(), H5P_DEFAULT)));
  if (read_chunks(id, area, static_cast<char*>(target), stride)) return;
  read_box(id, Element::of<std::uint8_t>(), {area.corner.y, area.corner.x}, {area.size.height, area.size.width}, target,
           stride - area.size.width);
}

}  // namespace doline
