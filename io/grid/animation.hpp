// Caves as the frames of a looping GIF.
#pragma once

#include "io/base/output_file.hpp"
#include "kernels/bit_grid.hpp"

struct GifFileType;

namespace doline {

class Animation {
 public:
  /// Throws InputError if a side is over 65535 pixels, or the file cannot be written.
  Animation(const Path& path, Extent size, int scale);
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;
  ~Animation();

  void add(const BitGrid& cave, int hundredths_of_a_second);
  void publish();

 private:
  void require(int status) const;

  OutputFile file_;
  int scale_;
  std::string pending_;  ///< giflib cannot pass an exception on, so it writes here.
  GifFileType* gif_ = nullptr;
};

}  // namespace doline
