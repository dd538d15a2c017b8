// MagicaVoxel's files. Each wall is a voxel. A model has at most 256 cells a side, so a larger cave is a group of them.
#include <fmt/format.h>

#include <algorithm>

#include "io/grid/byte_writer.hpp"
#include "io/grid/formats.hpp"
#include "kernels/base/interrupt.hpp"

namespace doline {
namespace {

constexpr std::int64_t model_side = 256;

template <class... Numbers>
std::string vox_numbers(Numbers... numbers) {
  return raw_bytes(static_cast<std::int32_t>(numbers)...);
}

std::string vox_chunk(std::string_view name, const std::string& content) {
  return std::string(name) + vox_numbers(content.size(), 0) + content;
}

/// A node that moves its child. An empty translation is none.
std::string vox_transform(std::int64_t node, std::int64_t child, const std::string& translation) {
  const std::string frame =
      translation.empty() ? vox_numbers(0) : vox_numbers(1, 2) + "_t" + vox_numbers(translation.size()) + translation;
  return vox_chunk("nTRN", vox_numbers(node, 0, child, -1, node == 0 ? -1 : 0, 1) + frame);
}

class VoxWriter : public WholeGridWriter {
 public:
  using WholeGridWriter::WholeGridWriter;

  void close(const Tally& /*tally*/) override {
    const std::vector<Area> all = models();
    const std::string tail = scene(all) + palette();
    const std::int64_t head_bytes = std::ssize(model({}));
    file_.write("VOX " + vox_numbers(150) + "MAIN" +
                vox_numbers(0, std::ssize(all) * head_bytes + 4 * tally(grid_, best_isa()).walls + std::ssize(tail)));
    for (const Area& area : all) file_.write(model(area));
    file_.write(tail);
    file_.close();
  }

 private:
  [[nodiscard]] std::vector<Area> models() const {
    const Extent size = grid_.size();
    std::vector<Area> all;
    for (std::int64_t z = 0; z < size.depth; z += model_side) {
      for (std::int64_t y = 0; y < size.height; y += model_side) {
        for (std::int64_t x = 0; x < size.width; x += model_side) {
          all.push_back({{x, y, z},
                         {std::min(model_side, size.width - x), std::min(model_side, size.height - y),
                          std::min(model_side, size.depth - z)}});
        }
      }
    }
    return all;
  }

  [[nodiscard]] std::string model(Area area) const {
    std::string voxels;
    for (std::int64_t z = 0; z < area.size.depth; ++z) {
      stop_if_interrupted();
      for (std::int64_t y = 0; y < area.size.height; ++y) {
        for (std::int64_t x = 0; x < area.size.width; ++x) {
          if (grid_.wall(area.corner + Point{x, y, z}))
            voxels += {static_cast<char>(x), static_cast<char>(y), static_cast<char>(z), 1};
        }
      }
    }
    return vox_chunk("SIZE", vox_numbers(area.size.width, area.size.height, area.size.depth)) +
           vox_chunk("XYZI", vox_numbers(voxels.size() / 4) + voxels);
  }

  /// A model is placed by its middle. The whole stands on the ground, about the origin.
  [[nodiscard]] std::string scene(const std::vector<Area>& all) const {
    std::string children;
    std::string nodes;
    for (std::int64_t number = 0; const auto& [corner, size] : all) {
      const Point middle = corner + Point{size.width / 2, size.height / 2, size.depth / 2} -
                           Point{grid_.size().width / 2, grid_.size().height / 2};
      const std::int64_t node = 2 + 2 * number;
      children += vox_numbers(node);
      nodes += vox_transform(node, node + 1, fmt::format("{} {} {}", middle.x, middle.y, middle.z));
      nodes += vox_chunk("nSHP", vox_numbers(node + 1, 0, 1, number++, 0));
    }
    return vox_transform(0, 1, "") + vox_chunk("nGRP", vox_numbers(1, 0, all.size()) + children) + nodes;
  }

  [[nodiscard]] std::string palette() const {
    const Colour rock = header_.look.rock();
    std::string colours;
    for (int i = 0; i < 256; ++i) colours += raw_bytes(rock.red, rock.green, rock.blue, std::uint8_t{255});
    return vox_chunk("RGBA", colours);
  }
};

}  // namespace

std::unique_ptr<GridWriter> open_vox_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<VoxWriter>(path, header);
}

}  // namespace doline
