// A cave's surface as binary glTF 2.0. There Y is up, so the cave's y and z change places.
#include <nlohmann/json.hpp>

#include <algorithm>

#include "io/base/json.hpp"
#include "io/grid/byte_writer.hpp"
#include "io/grid/formats.hpp"
#include "io/grid/surface.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

template <class Item>
std::string_view view_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

/// That exchange is a mirroring, so the triangles go round the other way.
std::vector<std::uint32_t> turn_upright(Surface& surface) {
  for (auto* vectors : {&surface.corners, &surface.normals}) {
    for (Surface::Vector& vector : *vectors) std::swap(vector[1], vector[2]);
  }
  std::vector<std::uint32_t> triangles;
  triangles.reserve(6 * surface.faces.size());
  for (const auto& [a, b, c, d] : surface.faces) triangles.insert(triangles.end(), {a, c, b, a, d, c});
  return triangles;
}

/// The buffer has the corners, their normals and the triangles, in that order.
void describe_mesh(nlohmann::json& scene, const Surface& surface, const std::vector<std::uint32_t>& triangles,
                   Colour rock) {
  constexpr int of_floats = 5126;
  constexpr int of_integers = 5125;
  constexpr int for_vertices = 34962;
  constexpr int for_indices = 34963;
  Surface::Vector least = surface.corners[0];
  Surface::Vector most = least;
  for (const Surface::Vector& corner : surface.corners) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], corner[axis]);
      most[axis] = std::max(most[axis], corner[axis]);
    }
  }
  std::size_t offset = 0;
  const auto add = [&](std::size_t bytes, int target, int component, std::size_t count, const char* type) {
    scene["accessors"].push_back(
        {{"bufferView", scene["bufferViews"].size()}, {"componentType", component}, {"count", count}, {"type", type}});
    scene["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes}, {"target", target}});
    offset += bytes;
  };
  add(view_of(surface.corners).size(), for_vertices, of_floats, surface.corners.size(), "VEC3");
  add(view_of(surface.normals).size(), for_vertices, of_floats, surface.normals.size(), "VEC3");
  add(view_of(triangles).size(), for_indices, of_integers, triangles.size(), "SCALAR");
  scene["accessors"][0].update({{"min", least}, {"max", most}});
  scene["buffers"][0]["byteLength"] = offset;
  const auto linear = [](double part) { return part * part / (255 * 255); };
  scene["materials"][0] = {
      {"name", "rock"},
      {"pbrMetallicRoughness",
       {{"baseColorFactor", {linear(rock.red), linear(rock.green), linear(rock.blue), 1}}, {"metallicFactor", 0}}}};
  scene["meshes"][0]["primitives"][0] = {
      {"attributes", {{"POSITION", 0}, {"NORMAL", 1}}}, {"indices", 2}, {"material", 0}};
  scene["nodes"][0]["mesh"] = 0;
}

class GlbWriter : public WholeGridWriter {
 public:
  using WholeGridWriter::WholeGridWriter;

  void close(const Tally& /*tally*/) override {
    const bool walled = to_text(lookup(header_.facts, "edge")) == "wall" && !is_inverted(header_.facts);
    Surface surface = (header_.smooth ? smooth_surface : blocky_surface)(grid_, walled);
    const std::vector<std::uint32_t> triangles = turn_upright(surface);
    nlohmann::json scene{{"asset", {{"version", "2.0"}, {"generator", "doline"}}}, {"scene", 0}};
    scene["scenes"][0]["nodes"][0] = 0;
    scene["nodes"][0] = {{"name", "cave"}, {"extras", nlohmann::json::parse(to_json(header_.facts))}};
    if (!triangles.empty()) describe_mesh(scene, surface, triangles, header_.look.rock());

    std::string text = scene.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::array parts{view_of(surface.corners), view_of(surface.normals), view_of(triangles)};
    const std::size_t numbers = parts[0].size() + parts[1].size() + parts[2].size();
    const std::size_t total = 20 + text.size() + (numbers == 0 ? 0 : 8 + numbers);
    if (total > UINT32_MAX)
      refuse("{}: the mesh would take over 4 GiB, which glTF cannot hold; use a smaller size", file_.path().string());
    const auto length = [](std::size_t bytes) { return raw_bytes(static_cast<std::uint32_t>(bytes)); };
    file_.write("glTF" + length(2) + length(total) + length(text.size()) + "JSON" + text);
    if (numbers > 0) file_.write(length(numbers) + std::string("BIN\0", 4));
    for (const std::string_view part : parts) file_.write(part);
    file_.close();
  }
};

}  // namespace

std::unique_ptr<GridWriter> open_glb_writer(const Path& path, const GridHeader& header) {
  return std::make_unique<GlbWriter>(path, header);
}

}  // namespace doline
