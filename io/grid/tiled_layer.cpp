#include "io/grid/tiled_layer.hpp"

#include <charconv>
#include <cstring>

#include "io/base/encodings.hpp"
#include "kernels/base/interrupt.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

std::int64_t whole_attribute(pugi::xml_node node, const char* name, std::int64_t least) {
  return blame(name, [&] { return parse_integer(node.attribute(name).value(), least, INT32_MAX); });
}

void decode_csv(std::string_view text, const std::function<void(Gid)>& take) {
  constexpr std::string_view between = ", \t\r\n";
  for (std::size_t at = text.find_first_not_of(between); at != std::string_view::npos;) {
    Gid tile = 0;
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), tile);
    if (error != std::errc()) refuse("{} is not a tile", in_quotes(text.substr(at)));
    take(tile);
    at = text.find_first_not_of(between, static_cast<std::size_t>(end - text.data()));
  }
}

void decode_base64(std::string_view text, std::string_view compression, const std::function<void(Gid)>& take) {
  Gid tile = 0;
  std::size_t count = 0;
  const TextSink gather = [&](std::string_view bytes) {
    for (const char byte : bytes) {
      tile = tile >> 8 | Gid{static_cast<unsigned char>(byte)} << 24;
      if (++count % 4 == 0) take(tile);
    }
  };
  const std::string bytes = from_base64(text);
  if (compression.empty()) return gather(bytes);
  if (compression == "zlib" || compression == "gzip") return inflate_into(bytes, gather);
  if (compression == "zstd") return unzstd_into(bytes, gather);
  refuse("the compression {} is not known", in_quotes(compression));
}

struct TileEncoding {
  std::string name;
  std::string_view compression;
};

TileEncoding encoding_of(const TileLayer& layer) {
  const pugi::xml_node data = layer.element.child("data");
  return {lower(data.attribute("encoding").value()), data.attribute("compression").value()};
}

/// `holder` is the layer's data, or one of its chunks.
void read_tiles(const TileEncoding& encoding, pugi::xml_node holder, Area area, const TakeTile& take) {
  std::int64_t count = 0;
  const auto next = [&](Gid tile) {
    if (count == area.size.cells()) refuse("it is {}, but has more tiles", to_string(area.size));
    if (count % 65536 == 0) stop_if_interrupted();
    if ((tile & unflipped) != 0)
      take(area.corner + Point{count % area.size.width, count / area.size.width}, tile & unflipped);
    ++count;
  };
  if (encoding.name == "csv") {
    decode_csv(holder.text().get(), next);
  } else if (encoding.name == "base64") {
    decode_base64(holder.text().get(), encoding.compression, next);
  } else {
    if (!encoding.name.empty()) refuse("the encoding {} is not known", in_quotes(encoding.name));
    for (const pugi::xml_node tile : holder.children("tile")) next(tile.attribute("gid").as_uint());
  }
  if (count < area.size.cells()) refuse("it is {}, but has {}", to_string(area.size), counted(count, "tile"));
}

Extent size_of(pugi::xml_node node) { return {whole_attribute(node, "width", 1), whole_attribute(node, "height", 1)}; }

/// Calls `visit(holder, area)` for the layer's data, or for each of its chunks. A refusal names the layer.
template <class Visit>
void for_each_holder(const TileLayer& layer, Visit visit) {
  blame("the layer " + in_quotes(layer.element.attribute("name").value()), [&] {
    const pugi::xml_node data = layer.element.child("data");
    if (!layer.in_chunks) return visit(data, Area{{}, layer.size()});
    for (const pugi::xml_node chunk : data.children("chunk")) {
      const Point corner{whole_attribute(chunk, "x", INT32_MIN), whole_attribute(chunk, "y", INT32_MIN)};
      visit(chunk, Area{corner, size_of(chunk)});
    }
  });
}

}  // namespace

TileLayer::TileLayer(pugi::xml_node layer, bool infinite_map) : element(layer) {
  // Tiled gives an empty layer of an infinite map no chunk and no text.
  const pugi::xml_node data = layer.child("data");
  in_chunks = !data.child("chunk").empty() || (infinite_map && data.first_child().empty());
}

Extent TileLayer::size() const { return size_of(element); }

void TileLayer::for_each_tile(const TakeTile& take) const {
  const TileEncoding encoding = encoding_of(*this);
  for_each_holder(*this, [&](pugi::xml_node holder, Area area) { read_tiles(encoding, holder, area, take); });
}

void require_modest_expansion(std::span<const TileLayer> layers) {
  constexpr double bytes_per_base64_digit = 0.75;
  double packed = 0;
  double unpacked = 0;
  for (const TileLayer& layer : layers) {
    if (encoding_of(layer).compression.empty()) continue;
    for_each_holder(layer, [&](pugi::xml_node holder, Area area) {
      packed += bytes_per_base64_digit * static_cast<double>(std::strlen(holder.text().get()));
      unpacked += sizeof(Gid) * static_cast<double>(area.size.cells());
    });
  }
  require_modest_expansion(packed, unpacked, "in Tiled, set the map's tile layer format to CSV");
}

}  // namespace doline
