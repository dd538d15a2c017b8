#include "io/base/json.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

using Json = nlohmann::json;

/// Plain values are written here, since making and dumping a Json for each took most of the time of a large sweep.
void append_number(std::string& text, double number) {
  if (!std::isfinite(number)) {
    text += "null";
    return;
  }
  const std::size_t start = text.size();
  fmt::format_to(std::back_inserter(text), FMT_COMPILE("{}"), number);
  if (text.find_first_of(".e", start) == std::string::npos) text += ".0";
}

bool needs_no_escape(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
}

std::string encode(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value); text != nullptr && needs_no_escape(*text))
    return '"' + *text + '"';
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  if (const auto* number = std::get_if<double>(&value)) {
    std::string text;
    append_number(text, *number);
    return text;
  }
  const Json json = std::visit(
      []<class Held>(const Held& held) {
        if constexpr (std::is_same_v<Held, std::monostate>) {
          return Json();
        } else {
          return Json(held);
        }
      },
      value);
  return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Value decode(const Json& json) {
  if (json.is_null()) return {};
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_unsigned()) return json.get<std::uint64_t>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_array() && !json.empty() && json[0].is_number()) return json.get<std::vector<std::int64_t>>();
  if (json.is_array()) return json.get<std::vector<std::string>>();
  return json.get<std::string>();
}

}  // namespace

void JsonWriter::begin_item(std::string_view key) {
  if (!std::exchange(first_, false)) sink_(", ");
  if (closers_.ends_with('}')) sink_(encode(std::string(key)) + ": ");
}

JsonWriter& JsonWriter::open(std::string_view key, char opener, char closer) {
  begin_item(key);
  sink_({&opener, 1});
  closers_ += closer;
  first_ = true;
  return *this;
}

JsonWriter& JsonWriter::end() {
  sink_({&closers_.back(), 1});
  closers_.pop_back();
  first_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view key, const Value& value) { return encoded(key, encode(value)); }

JsonWriter& JsonWriter::encoded(std::string_view key, std::string_view json) {
  begin_item(key);
  sink_(json);
  return *this;
}

JsonWriter& JsonWriter::numbers(std::string_view key, std::span<const double> numbers) {
  std::string text = "[";
  for (const double number : numbers) {
    if (text.size() > 1) text += ',';
    append_number(text, number);
  }
  return encoded(key, text += ']');
}

JsonWriter& JsonWriter::values(const Record& record) {
  for (const auto& [key, held] : record) value(key, held);
  return *this;
}

std::string to_json(const Record& record) {
  std::string text;
  JsonWriter([&](std::string_view piece) { text += piece; }).object().values(record).end();
  return text;
}

Record record_from_json(std::string_view text) {
  try {
    // An ordered object would search all its keys for each new one.
    std::vector<std::string> keys;
    const auto shallow = [&](int depth, Json::parse_event_t event, Json& parsed) {
      if (event == Json::parse_event_t::key && depth == 1) keys.push_back(parsed.get<std::string>());
      // At the end of each inner object, the parser would go through all that came before it.
      const bool inner_object = event == Json::parse_event_t::object_start && depth > 0;
      if (depth > 2 || inner_object) refuse("its stored settings are nested too deeply");
      return true;
    };
    const Json json = Json::parse(text, shallow);
    if (json.is_object() && keys.size() != json.size()) refuse("its settings are damaged: one of them appears twice");
    Record record;
    for (const std::string& key : keys) record.emplace_back(key, decode(json.at(key)));
    return record;
  } catch (const Json::exception&) {
    refuse("its settings are damaged: they are not a JSON object of plain values");
  }
}

}  // namespace doline
