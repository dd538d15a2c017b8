#include "io/grid/cave_features.hpp"

#include "kernels/base/interrupt.hpp"

namespace doline {
namespace {

void write_placements(JsonWriter& json, const char* key, const std::vector<Placement>& all, bool with_size) {
  if (all.empty()) return;
  json.list(key);
  for (const auto& [name, area] : all) {
    json.object().values({{"name", name}, {"x", area.corner.x}, {"y", area.corner.y}});
    if (area.size.is_3d()) json.value("z", area.corner.z);
    if (with_size) json.values({{"width", area.size.width}, {"height", area.size.height}});
    if (with_size && area.size.is_3d()) json.value("depth", area.size.depth);
    json.end();
  }
  json.end();
}

}  // namespace

void write_features(JsonWriter& json, const CaveFeatures& features) {
  write_placements(json, "stamps", features.stamps, true);
  write_placements(json, "objects", features.objects, false);
  if (!features.outlines) return;
  json.list("outlines");
  for (const Outline& outline : *features.outlines) {
    json.list();
    for (const auto& corner : outline) {
      stop_if_interrupted();
      json.numbers({}, corner);
    }
    json.end();
  }
  json.end();
}

std::string to_json(const Record& facts, const CaveFeatures& features) {
  std::string text;
  JsonWriter json([&](std::string_view piece) { text += piece; });
  write_features(json.object().values(facts), features);
  json.end();
  return text;
}

}  // namespace doline
