// Reading a map that Tiled has saved. Its JSON has the same parts as its XML, and is turned into that.
#pragma once

#include <pugixml.hpp>

#include "io/grid/grid_file.hpp"

namespace doline {

/// Tilesets in files of their own are looked for from `folder`. Throws InputError.
[[nodiscard]] StoredGrid read_map(const pugi::xml_document& document, const Path& folder);

/// Fills the document, which then refers to `text`. Throws InputError.
void parse_xml(std::string& text, pugi::xml_document& document);

/// Fills the document from the JSON of a map, or of a tileset. Throws InputError.
void translate_json(std::string_view text, const char* root, pugi::xml_document& document);

}  // namespace doline
