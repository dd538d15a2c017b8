// Named values, as files store them and faces print them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/values.hpp"

namespace doline {

[[nodiscard]] std::string to_text(const Value& value);

/// Each item of a list of texts, or else the value as one text, if there is a value.
[[nodiscard]] std::vector<std::string> texts_of(const Value& value);

/// The value called `name`, or `std::monostate`.
[[nodiscard]] Value lookup(const Record& record, std::string_view name);

/// Like `lookup`, but throws InputError unless the value is a whole number in the range.
[[nodiscard]] std::int64_t lookup_integer(const Record& record, std::string_view name, std::int64_t least = 0,
                                          std::int64_t most = INT64_MAX);

/// Replaces the value called `name`, or adds it.
void assign(Record& record, std::string_view name, Value value);

}  // namespace doline
