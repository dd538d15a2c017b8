// Grids as rows of numbers with commas, which .csv, .json and .tmx all hold.
#pragma once

#include "io/grid/grid_file.hpp"

namespace doline {

struct Punctuation {
  char floor;  ///< Wall is the next digit.
  std::string_view row_start;
  std::string_view row_end;
  std::string_view between_rows;
};

class NumberWriter : public GridFileWriter {
 public:
  NumberWriter(const Path& path, Punctuation punctuation, std::string_view head, std::string tail);

  void write(const Band& band) override;
  void close(const Tally& tally) override;

 private:
  Punctuation punctuation_;
  std::string tail_;
};

}  // namespace doline
