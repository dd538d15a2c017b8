// HDF5 files, under the rules in docs/files.md.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "io/base/deflate.hpp"
#include "io/base/output_file.hpp"
#include "kernels/error.hpp"
#include "kernels/geometry.hpp"
#include "settings/types.hpp"

namespace doline {

struct Format {
  std::string_view name;
  int version = 0;  ///< The one that is written, and the newest that is read.
};

using Shape = std::vector<std::int64_t>;

struct Element {
  enum class Kind { whole, natural, real } kind;
  int bytes;

  template <class Number>
  static constexpr Element of() {
    return {std::is_floating_point_v<Number> ? Kind::real
            : std::is_signed_v<Number>       ? Kind::whole
                                             : Kind::natural,
            sizeof(Number)};
  }
};

/// Whether the library was built so that several threads may use it at once.
[[nodiscard]] bool hdf5_takes_threads();

/// Owns an HDF5 identifier.
class Hdf5Id {
 public:
  explicit Hdf5Id(std::int64_t id = -1) : id_(id) {}
  Hdf5Id(Hdf5Id&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Hdf5Id& operator=(Hdf5Id&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Hdf5Id() { close(); }

  operator std::int64_t() const { return id_; }

  /// Returns false on failure: this is where a full disk shows.
  bool close();

 private:
  std::int64_t id_;
};

/// Failures throw Error, naming the file.
class Hdf5Writer {
 public:
  /// Starts the file with its format, the format's version and the program's.
  Hdf5Writer(const Path& path, Format format);

  /// Adds attributes to "/", or to a group, which is made if need be.
  void set_attributes(const std::string& group, const Record& record);

  /// Starts a dataset, to be filled by `append`, and returns its number.
  std::size_t add_dataset(const std::string& name, Element element, const Shape& shape);

  /// Adds one row, a step in the first dimension. Rows are gathered into chunks, which are compressed in parallel.
  void append(std::size_t dataset, const void* row);

  /// A whole dataset.
  template <class Number>
  void write(const std::string& name, const std::vector<Number>& numbers, Shape shape = {}) {
    if (shape.empty()) shape = {std::ssize(numbers)};
    const std::size_t dataset = add_dataset(name, Element::of<Number>(), shape);
    for (std::int64_t row = 0; row < shape[0]; ++row)
      append(dataset, numbers.data() + row * (std::ssize(numbers) / shape[0]));
  }

  /// As for OutputFile.
  void close();
  void publish();

 private:
  struct Dataset {
    Hdf5Id id;
    Shape shape;
    Shape chunk;
    std::int64_t row_bytes = 0;
    std::int64_t piece_bytes = 0;  ///< Of a row within one chunk.
    std::int64_t batch_rows = 0;
    std::int64_t written = 0;
    std::int64_t stored_chunks = 0;
    std::string pending{};
    CompressionQueue queue{};
  };

  std::int64_t checked(std::int64_t status) const;
  void flush(Dataset& dataset);

  OutputFile output_;
  Hdf5Id file_;
  std::vector<Dataset> datasets_;
};

/// Failures throw InputError, to which the caller adds the file's name.
class Hdf5Reader {
 public:
  explicit Hdf5Reader(const Path& path);

  /// A file's bytes, which it copies.
  [[nodiscard]] static Hdf5Reader of_image(std::string_view bytes);

  /// The name in the `format` attribute. Refuses a file that doline did not write.
  [[nodiscard]] std::string format() const;

  /// Refuses any other format. Throws Unsupported for a later version.
  void require_format(Format wanted) const;

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] Record attributes(const std::string& group = "/") const;
  [[nodiscard]] Shape shape(const std::string& dataset) const;

  /// Reads some rows, `stride` elements apart in memory. The dataset must have the shape `expected`.
  void read_rows(const std::string& dataset, Element element, const Shape& expected, std::int64_t first,
                 std::int64_t count, void* target, std::int64_t stride) const;

  /// Reads a part of a dataset of bytes in two dimensions, and only the chunks that hold it.
  void read_area(const std::string& dataset, const Shape& expected, Area area, void* target, std::int64_t stride) const;

  template <class Number>
  [[nodiscard]] std::vector<Number> read(const std::string& dataset, const Shape& expected, std::int64_t first = 0,
                                         std::int64_t count = -1) const {
    if (count < 0) count = expected[0] - first;
    const std::int64_t width = checked_row_length(dataset, expected, count, sizeof(Number));
    std::vector<Number> numbers(static_cast<std::size_t>(count * width));
    read_rows(dataset, Element::of<Number>(), expected, first, count, numbers.data(), width);
    return numbers;
  }

 private:
  Hdf5Reader() = default;

  [[nodiscard]] std::int64_t checked_row_length(const std::string& dataset, const Shape& expected, std::int64_t rows,
                                                int bytes) const;

  Hdf5Id file_;
};

}  // namespace doline
