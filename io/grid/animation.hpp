// Caves, or any paletted pictures, as the frames of a looping GIF.
#pragma once

#include "io/base/png.hpp"

struct GifFileType;

namespace doline {

class Animation {
 public:
  /// Throws InputError if a side is over 65535 pixels, or the file cannot be written.
  Animation(const Path& path, Extent size, int scale, const std::vector<Colour>& palette);
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;
  ~Animation();

  /// `draw(y, pixels)` writes a row, a byte a pixel. It is called once for each `scale` rows.
  void add(const std::function<void(int, std::uint8_t*)>& draw, int hundredths_of_a_second);
  void publish();

 private:
  void require(int status) const;

  OutputFile file_;
  int scale_;
  std::string pending_;  ///< giflib cannot pass an exception on, so it writes here.
  GifFileType* gif_ = nullptr;
};

}  // namespace doline
