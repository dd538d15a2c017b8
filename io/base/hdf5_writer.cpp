#include <algorithm>
#include <cerrno>

#include "io/base/hdf5_chunks.hpp"
#include "io/base/hdf5_library.hpp"
#include "io/base/version.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/geometry.hpp"

namespace doline {
namespace {

constexpr std::int64_t chunk_bytes = deflate_piece_bytes;

/// An attribute's value, laid out for HDF5.
struct Encoded {
  Hdf5Id type;
  Hdf5Id space{H5Screate(H5S_SCALAR)};
  std::string bytes{};
};

/// Text has a fixed length: text of variable length is kept in a heap that has no checksum.
Encoded encode_text(const std::vector<std::string>& items) {
  std::size_t length = 1;
  for (const std::string& item : items) length = std::max(length, item.size());
  Encoded result{Hdf5Id(H5Tcopy(H5T_C_S1))};
  H5Tset_size(result.type, length);
  H5Tset_strpad(result.type, H5T_STR_NULLPAD);
  H5Tset_cset(result.type, H5T_CSET_UTF8);
  for (const std::string& item : items) result.bytes += item + std::string(length - item.size(), '\0');
  return result;
}

template <class Held>
Encoded encode_attribute(const Held& held) {
  if constexpr (std::is_same_v<Held, std::string>) {
    return encode_text({held});
  } else if constexpr (std::is_same_v<Held, std::vector<std::string>>) {
    Encoded result = encode_text(held);
    const hsize_t count = held.size();
    result.space = Hdf5Id(H5Screate_simple(1, &count, nullptr));
    return result;
  } else if constexpr (std::is_same_v<Held, std::vector<std::int64_t>>) {
    const hsize_t count = held.size();
    return {Hdf5Id(H5Tcopy(H5T_NATIVE_INT64)), Hdf5Id(H5Screate_simple(1, &count, nullptr)),
            std::string(reinterpret_cast<const char*>(held.data()), 8 * held.size())};
  } else {
    Encoded result{std::is_same_v<Held, bool> ? bool_type() : Hdf5Id(H5Tcopy(type_of(Element::of<Held>())))};
    result.bytes.assign(reinterpret_cast<const char*>(&held), sizeof(held));
    return result;
  }
}

Hdf5Id timeless_list(hid_t kind) {
  Hdf5Id list(H5Pcreate(kind));
  H5Pset_obj_track_times(list, false);
  return list;
}

}  // namespace

std::int64_t Hdf5Writer::checked(std::int64_t status) const {
  if (status >= 0) return status;
  if (errno != ENOSPC && errno != EFBIG && errno != EDQUOT) errno = EIO;
  output_.failed();
}

Hdf5Writer::Hdf5Writer(const Path& path, Format format) : output_(path) {
  const Hdf5Id access = file_access();
  file_ =
      Hdf5Id(checked(H5Fcreate(output_.temporary().c_str(), H5F_ACC_TRUNC, timeless_list(H5P_FILE_CREATE), access)));
  set_attributes("/", {{"format", std::string(format.name)},
                       {"format_version", std::int64_t{format.version}},
                       {"doline_version", std::string(version())}});
}

void Hdf5Writer::set_attributes(const std::string& group, const Record& record) {
  Hdf5Id owner(
      checked(group == "/" || H5Lexists(file_, group.c_str(), H5P_DEFAULT) > 0
                  ? H5Oopen(file_, group.c_str(), H5P_DEFAULT)
                  : H5Gcreate2(file_, group.c_str(), H5P_DEFAULT, timeless_list(H5P_GROUP_CREATE), H5P_DEFAULT)));
  for (const auto& [name, value] : record) {
    if (value == Value()) continue;
    const Encoded encoded = std::visit([](const auto& held) { return encode_attribute(held); }, value);
    Hdf5Id attribute(checked(H5Acreate2(owner, name.c_str(), encoded.type, encoded.space, H5P_DEFAULT, H5P_DEFAULT)));
    checked(H5Awrite(attribute, encoded.type, encoded.bytes.data()));
    checked(attribute.close() ? 0 : -1);
  }
  checked(owner.close() ? 0 : -1);
}

std::size_t Hdf5Writer::add_dataset(const std::string& name, Element element, const Shape& shape) {
  Dataset dataset{Hdf5Id(), shape, shape, row_length(shape) * element.bytes};
  if (shape.size() == 2) dataset.chunk[1] = divide_up(shape[1], divide_up(dataset.row_bytes, chunk_bytes));
  dataset.piece_bytes = row_length(dataset.chunk) * element.bytes;
  dataset.chunk[0] = std::min(shape[0], std::max<std::int64_t>(1, chunk_bytes / dataset.piece_bytes));
  // Columns come many to a file, so each gathers only one chunk.
  const std::int64_t gathered_bytes = shape.size() == 1 ? 0 : chunk_bytes * pieces_in_batch();

  const Hdf5Id list = timeless_list(H5P_DATASET_CREATE);
  const auto rank = static_cast<int>(shape.size());
  if (shape[0] > 0) {
    dataset.batch_rows =
        dataset.chunk[0] * std::max<std::int64_t>(1, gathered_bytes / (dataset.chunk[0] * dataset.row_bytes));
    checked(H5Pset_chunk(list, rank, dimensions(dataset.chunk).data()));
    checked(H5Pset_deflate(list, 1));
    checked(H5Pset_fletcher32(list));
  }
  const Hdf5Id space(checked(H5Screate_simple(rank, dimensions(shape).data(), nullptr)));
  dataset.id =
      Hdf5Id(checked(H5Dcreate2(file_, name.c_str(), type_of(element), space, H5P_DEFAULT, list, H5P_DEFAULT)));
  datasets_.push_back(std::move(dataset));
  return datasets_.size() - 1;
}

void Hdf5Writer::append(std::size_t dataset, const void* row) {
  Dataset& into = datasets_[dataset];
  const std::int64_t full = std::min(into.batch_rows, into.shape[0] - into.written) * into.row_bytes;
  if (into.pending.empty()) into.pending.reserve(static_cast<std::size_t>(full));
  into.pending.append(static_cast<const char*>(row), static_cast<std::size_t>(into.row_bytes));
  if (std::ssize(into.pending) == full) flush(into);
}

void Hdf5Writer::flush(Dataset& dataset) {
  const std::int64_t rows = std::ssize(dataset.pending) / dataset.row_bytes;
  const std::int64_t across = divide_up(dataset.row_bytes, dataset.piece_bytes);
  const bool packed_bits = dataset.piece_bytes == row_length(dataset.chunk);
  const std::int64_t size = dataset.chunk[0] * dataset.piece_bytes;
  const auto compress = [&](std::int64_t i, std::string& target) {
    const std::int64_t top = i / across * dataset.chunk[0];
    const std::int64_t left = i % across * dataset.piece_bytes;
    if (across == 1 && top + dataset.chunk[0] <= rows)
      return encode_chunk({dataset.pending.data() + i * size, static_cast<std::size_t>(size)}, packed_bits, target);
    std::string chunk(static_cast<std::size_t>(size), '\0');
    for (std::int64_t y = top; y < std::min(rows, top + dataset.chunk[0]); ++y) {
      std::copy_n(dataset.pending.data() + y * dataset.row_bytes + left,
                  std::min(dataset.piece_bytes, dataset.row_bytes - left),
                  chunk.data() + (y - top) * dataset.piece_bytes);
    }
    encode_chunk(chunk, packed_bits, target);
  };
  const auto write_chunk = [&](std::string_view chunk) {
    Shape offset(dataset.shape.size());
    offset[0] = dataset.stored_chunks / across * dataset.chunk[0];
    if (across > 1) offset[1] = dataset.stored_chunks % across * dataset.chunk[1];
    checked(H5Dwrite_chunk(dataset.id, H5P_DEFAULT, 0, dimensions(offset).data(), chunk.size(), chunk.data()));
    ++dataset.stored_chunks;
    output_.note_written(chunk.size());
  };
  dataset.queue.add_batch(across * divide_up(rows, dataset.chunk[0]), dataset.written + rows == dataset.shape[0],
                          compress, write_chunk);
  dataset.written += rows;
  dataset.pending.clear();
  if (dataset.written == dataset.shape[0]) dataset.pending.shrink_to_fit();
}

void Hdf5Writer::close() {
  for (Dataset& dataset : datasets_) {
    if (dataset.written != dataset.shape[0]) fail("a dataset of {} was left unfinished", output_.path().string());
    checked(dataset.id.close() ? 0 : -1);
  }
  checked(file_.close() ? 0 : -1);
  output_.close();
}

void Hdf5Writer::publish() {
  close();
  output_.publish();
}

}  // namespace doline
