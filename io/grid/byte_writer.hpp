// A format that has a byte for each cell, 1 for wall, between a head and a tail.
#pragma once

#include "io/grid/grid_file.hpp"

namespace doline {

class ByteWriter : public GridFileWriter {
 public:
  ByteWriter(const Path& path, std::string_view head, std::string tail) : GridFileWriter(path), tail_(std::move(tail)) {
    file_.write(head);
  }

  void write(const Band& band) override {
    std::string row(static_cast<std::size_t>(band.grid.width()), '\0');
    for (std::int64_t y = 0; y < band.rows; ++y) {
      draw_row(band.grid, y, 1, reinterpret_cast<std::uint8_t*>(row.data()));
      file_.write(row);
    }
  }

  void close(const Tally& /*tally*/) override {
    file_.write(tail_);
    file_.close();
  }

 private:
  std::string tail_;
};

/// Numbers as they lie in memory, which is lowest byte first.
template <class... Numbers>
[[nodiscard]] std::string raw_bytes(Numbers... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof(numbers)), ...);
  return bytes;
}

}  // namespace doline
