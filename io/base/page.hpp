// A web page in one file, which fetches nothing. pages/ has the markup and the script of each kind.
#pragma once

#include "io/base/json.hpp"
#include "kernels/bit_grid.hpp"

namespace doline {

class Page {
 public:
  /// `cave`, `sweep`, `like`, `match` or `run`. A page of another kind may follow it.
  explicit Page(std::string kind, std::string followed_by = "");
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;

  /// Inside the object that the script knows as `data`.
  [[nodiscard]] JsonWriter& data() { return writer_; }

  /// These add to what it knows as `bytes`, and return where they start. A grid's rows take whole bytes.
  std::int64_t pack(std::string_view bytes);
  std::int64_t pack(const BitGrid& grid);

  [[nodiscard]] std::string text() const;

 private:
  std::string kind_;
  std::string followed_by_;
  std::string json_;
  JsonWriter writer_;
  std::string bytes_;
};

}  // namespace doline
