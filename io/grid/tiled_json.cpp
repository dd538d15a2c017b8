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

/// Tiled has written them as a list since version 1.2. Before that, they were an object with their names as keys.
void translate_properties(const nlohmann::json& properties, pugi::xml_node element) {
  for (const auto& [key, item] : properties.items()) {
    pugi::xml_node property = element.append_child("property");
    property.append_attribute("name") = (properties.is_object() ? key : plain_text(item.at("name"))).c_str();
    property.append_attribute("value") = plain_text(properties.is_object() ? item : item.at("value")).c_str();
  }
}

const char* element_of_layer(const nlohmann::json& layer) {
  const std::string type = layer.value("type", "");
  return type == "tilelayer" ? "layer" : type == "objectgroup" ? "objectgroup" : "group";
}

void translate(const nlohmann::json& object, pugi::xml_node element, int depth) {
  constexpr int most_depth = 100;  // Keeps the recursion within the stack.
  if (depth > most_depth) refuse("its layers are nested too deeply");
  for (const auto& [key, value] : object.items()) {
    if (value.is_primitive() && key != "data") element.append_attribute(key.c_str()) = plain_text(value).c_str();
  }
  const auto items = [&](const char* key) -> const nlohmann::json& {
    static const nlohmann::json none = nlohmann::json::array();
    return object.contains(key) ? object.at(key) : none;
  };
  if (depth == 0) translate_properties(items("properties"), element.append_child("properties"));
  for (const auto& item : items("tilesets")) translate(item, element.append_child("tileset"), depth + 1);
  for (const auto& [key, item] : items("tiles").items()) {
    pugi::xml_node tile = element.append_child("tile");
    if (items("tiles").is_object()) tile.append_attribute("id") = key.c_str();  // As before Tiled 1.2.
    translate(item, tile, depth + 1);
  }
  for (const auto& item : items("objects")) translate(item, element.append_child("object"), depth + 1);
  for (const auto& item : items("layers")) translate(item, element.append_child(element_of_layer(item)), depth + 1);
  if (std::string_view(element.name()) == "chunk") set_tiles(items("data"), element);
  if (std::string_view(element.name()) != "layer") return;
  pugi::xml_node data = element.append_child("data");
  data.append_attribute("encoding") = element.attribute("encoding").as_string("csv");
  data.append_attribute("compression") = element.attribute("compression").value();
  if (object.contains("data")) set_tiles(items("data"), data);
  for (const auto& item : items("chunks")) translate(item, data.append_child("chunk"), depth + 1);
}

}  // namespace

void translate_json(std::string_view text, const char* root, pugi::xml_document& document) {
  require_memory(20.0 * static_cast<double>(text.size()), "reading it", "save the map as .tmx");
  try {
    translate(nlohmann::json::parse(text), document.append_child(root), 0);
  } catch (const nlohmann::json::exception& error) {
    refuse("is not a complete {} from Tiled ({})", root, printable(error.what()));
  }
}

bool is_json_map(std::string_view text) {
  return text.find("\"layers\"") != std::string_view::npos && text.find("\"tilesets\"") != std::string_view::npos;
}

StoredGrid parse_json_map(std::string_view text, const Path& folder) {
  pugi::xml_document document;
  translate_json(text, "map", document);
  return read_map(document, folder);
}

}  // namespace doline
