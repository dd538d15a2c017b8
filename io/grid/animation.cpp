#include "io/grid/animation.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "io/base/png.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {

Animation::Animation(const Path& path, Extent size, int scale, const std::vector<Colour>& palette)
    : file_(path), scale_(scale) {
  if (std::max(size.width, size.height) * scale > UINT16_MAX) {
    refuse("{}: a GIF's side is at most 65535 pixels; use a smaller size or `scale`", path.string());
  }
  const auto write = [](GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)
        ->append(reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count));
    return count;
  };
  gif_ = EGifOpen(&pending_, write, nullptr);
  if (gif_ == nullptr) throw std::bad_alloc();
  std::vector<GifColorType> colours(std::bit_ceil(palette.size()));
  std::ranges::transform(palette, colours.begin(), [](Colour c) { return GifColorType{c.red, c.green, c.blue}; });
  const ColorMapObject map{static_cast<int>(colours.size()), std::countr_zero(colours.size()), false, colours.data()};
  EGifSetGifVersion(gif_, true);
  require(
      EGifPutScreenDesc(gif_, static_cast<int>(size.width * scale), static_cast<int>(size.height * scale), 8, 0, &map));
  require(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
  require(EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0"));
  require(EGifPutExtensionBlock(gif_, 3, "\1\0\0"));  // Loop for ever.
  require(EGifPutExtensionTrailer(gif_));
}

Animation::~Animation() {
  if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

void Animation::require(int status) const {
  if (status != GIF_OK) fail("cannot write {}: giflib failed", file_.path().string());
}

void Animation::add(const std::function<void(int, std::uint8_t*)>& draw, int hundredths_of_a_second) {
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_of_a_second, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  require(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  require(EGifPutImageDesc(gif_, 0, 0, gif_->SWidth, gif_->SHeight, false, nullptr));
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(gif_->SWidth));
  for (int y = 0; y < gif_->SHeight; ++y) {
    stop_if_interrupted();
    if (y % scale_ == 0) draw(y / scale_, pixels.data());
    require(EGifPutLine(gif_, pixels.data(), gif_->SWidth));
    file_.write(std::exchange(pending_, {}));
  }
}

void Animation::publish() {
  require(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
  file_.write(pending_);
  file_.publish();
}

}  // namespace doline
