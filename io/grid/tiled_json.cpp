#include <nlohmann/json.hpp>

#include "io/grid/formats.hpp"
#include "io/grid/tiled_map.hpp"
#include "kernels/base/memory.hpp"
#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

std::string plain_text(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>() : value.is_primitive() ? value.dump() : "";
}

void set_tiles(const nlohmann::json& data, pugi::xml_node element) {
  std::string text = plain_text(data);
  for (std::size_t i = 0; data.is_array() && i < data.size(); ++i) text += plain_text(data[i]) + ',';
  element.text() = text.c_str();
}

void translate(const nlohmann::json& object, pugi::xml_node element) {
  for (const auto& [key, value] : object.items()) {
    if (value.is_primitive() && key != "data") element.append_attribute(key.c_str()) = plain_text(value).c_str();
  }
  const auto items = [&](const char* key) -> const nlohmann::json& {
    static const nlohmann::json none = nlohmann::json::array();
    return object.contains(key) ? object.at(key) : none;
  };
  for (const auto& item : items("properties"))
    translate(item,
              (element.child("properties").empty() ? element.append_child("properties") : element.child("properties"))
                  .append_child("property"));
  for (const auto& item : items("tilesets")) translate(item, element.append_child("tileset"));
  for (const auto& item : items("tiles")) translate(item, element.append_child("tile"));
  for (const auto& item : items("layers"))
    translate(item, element.append_child(item.value("type", "") == "tilelayer" ? "layer" : "group"));
  if (std::string_view(element.name()) == "chunk") set_tiles(items("data"), element);
  if (std::string_view(element.name()) != "layer") return;
  pugi::xml_node data = element.append_child("data");
  data.append_attribute("encoding") = element.attribute("encoding").as_string("csv");
  data.append_attribute("compression") = element.attribute("compression").value();
  if (object.contains("data")) set_tiles(items("data"), data);
  for (const auto& item : items("chunks")) translate(item, data.append_child("chunk"));
}

}  // namespace

void translate_json(std::string_view text, const char* root, pugi::xml_document& document) {
  require_memory(20.0 * static_cast<double>(text.size()), "reading it", "save the map as .tmx");
  const auto shallow = [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) {
    if (depth > 100) refuse("its layers are nested too deeply");
    return true;
  };
  try {
    translate(nlohmann::json::parse(text, shallow), document.append_child(root));
  } catch (const nlohmann::json::exception& error) {
    refuse("is not a whole {} from Tiled ({})", root, printable(error.what()));
  }
}

bool is_json_map(std::string_view text) {
  return text.find("\"tilelayer\"") != std::string_view::npos && text.find("\"tilesets\"") != std::string_view::npos;
}

StoredGrid parse_json_map(std::string_view text, const Path& folder) {
  pugi::xml_document document;
  translate_json(text, "map", document);
  return read_map(document, folder);
}

}  // namespace doline
