#include "io/base/png_facts.hpp"

#include <png.h>

#include <optional>

#include "io/base/encodings.hpp"
#include "io/base/json.hpp"
#include "io/base/png.hpp"
#include "kernels/base/refuse.hpp"
#include "kernels/base/text.hpp"

namespace doline {
namespace {

/// Takes off the field that ends at the next NUL.
std::string_view take_png_field(std::string_view& data) {
  const std::string_view field = data.substr(0, data.find('\0'));
  data.remove_prefix(std::min(field.size() + 1, data.size()));
  return field;
}

/// The text of a chunk, if it is one of the three kinds of text and has doline's keyword.
std::optional<std::string> own_text(std::string_view kind, std::string_view data) {
  constexpr std::size_t most_bytes = 8'000'000;  // As libpng reads, and more than a contact sheet stores.
  if (kind != "tEXt" && kind != "zTXt" && kind != "iTXt") return std::nullopt;
  if (lower(take_png_field(data)) != png_keyword) return std::nullopt;
  bool compressed = kind == "zTXt";
  if (kind == "zTXt") take_png_field(data);  // The method of compression, which is always 0.
  if (kind == "iTXt") {
    compressed = data.starts_with('\1');
    data.remove_prefix(std::min<std::size_t>(2, data.size()));  // That flag, and the method.
    take_png_field(data);                                       // The language.
    take_png_field(data);                                       // The keyword in that language.
  }
  if (!compressed) return std::string(data);
  std::string text;
  inflate_into(data, [&](std::string_view piece) {
    text += piece;
    if (text.size() > most_bytes) refuse("its stored settings expand beyond the limit of {} bytes", most_bytes);
  });
  return text;
}

}  // namespace

Record png_facts(std::string_view bytes) {
  constexpr std::size_t signature_bytes = 8;
  constexpr std::size_t head_bytes = 8;  // A chunk's length and kind.
  constexpr std::size_t checksum_bytes = 4;
  if (!bytes.starts_with("\x89PNG")) return {};
  std::optional<std::string> text;
  for (std::size_t at = signature_bytes; at + head_bytes <= bytes.size();) {
    const std::size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(&bytes[at]));
    const std::string_view kind = bytes.substr(at + 4, 4);
    if (kind == "IEND") break;
    const std::size_t end = at + head_bytes + length + checksum_bytes;
    if (end > bytes.size()) refuse("is damaged or cut short");
    if (!text) text = own_text(kind, bytes.substr(at + head_bytes, length));
    at = end;
  }
  return text ? record_from_json(*text) : Record();
}

}  // namespace doline
