// JSON, written as it is produced, so that a long result is never held whole.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "io/base/output_file.hpp"
#include "settings/types.hpp"

namespace doline {

/// Inside a list, and at the top, keys are left empty.
class JsonWriter {
 public:
  explicit JsonWriter(TextSink sink) : sink_(std::move(sink)) {}

  JsonWriter& object(std::string_view key = {}) { return open(key, '{', '}'); }
  JsonWriter& list(std::string_view key = {}) { return open(key, '[', ']'); }

  /// Ends the innermost object or list.
  JsonWriter& end();

  JsonWriter& value(std::string_view key, const Value& value);

  /// A value that is JSON already.
  JsonWriter& encoded(std::string_view key, std::string_view json);
  JsonWriter& numbers(std::string_view key, std::span<const double> numbers);
  JsonWriter& values(const Record& record);

 private:
  JsonWriter& open(std::string_view key, char opener, char closer);
  void begin_item(std::string_view key);

  TextSink sink_;
  std::string closers_;
  bool first_ = true;
};

[[nodiscard]] std::string to_json(const Record& record);

/// Reads what `to_json` wrote. Throws InputError.
[[nodiscard]] Record record_from_json(std::string_view text);

}  // namespace doline
