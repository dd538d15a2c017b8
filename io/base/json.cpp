#include "io/base/json.hpp"

#include <nlohmann/json.hpp>

#include "kernels/base/refuse.hpp"

namespace doline {
namespace {

using Json = nlohmann::json;

std::string encode(const Value& value) {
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
  return encoded(key, Json(std::vector(numbers.begin(), numbers.end())).dump());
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
    if (json.is_object() && keys.size() != json.size()) refuse("its settings are damaged: one is there twice");
    Record record;
    for (const std::string& key : keys) record.emplace_back(key, decode(json.at(key)));
    return record;
  } catch (const Json::exception&) {
    refuse("its settings are damaged: they are not a JSON object of plain values");
  }
}

}  // namespace doline
