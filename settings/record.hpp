// Named values, as files store them and front ends print them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace doline {

/// A value as it is stored or reported. `std::monostate` means that there is none.
using Value = std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string,
                           std::vector<std::string>, std::vector<std::int64_t>>;

/// Named values, in order.
using Record = std::vector<std::pair<std::string, Value>>;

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
