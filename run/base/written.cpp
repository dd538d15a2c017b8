#include "run/base/written.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "kernels/base/refuse.hpp"
#include "kernels/random/streams.hpp"

namespace doline {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

Settings machine_settings(int& threads, Isa& isa) {
  return {
      integer_setting("threads", threads, 1, max_threads, "Threads to use; the result is the same with any"),
      {"isa", "NAME", "Instruction set: scalar, sse2, avx2, avx512 or neon; the result is the same with any",
       [&](std::string_view text) { isa = parse_isa(text); }, [&] { return Value(to_string(isa)); }},
  };
}

std::vector<std::string> values_of_list(const Setting& setting, const std::vector<std::string>& items) {
  const auto is_number = [](const std::string& item) {
    return item.find_first_not_of("0123456789.") == std::string::npos;
  };
  const bool numbers = !items.empty() && std::ranges::all_of(items, is_number);
  if (setting.repeats() && !(numbers && setting.placeholder == "RULE")) return items;
  return {fmt::format("{}", fmt::join(items, numbers && setting.placeholder == "WxH" ? "x" : ","))};
}

Given apply_written(const Settings& settings, const std::vector<WrittenSettings>& sources) {
  Given given;
  for (const bool presets : {true, false}) {
    for (const WrittenSettings& source : sources) {
      for (const Setting& setting : settings) {
        const auto written = source.find(setting.name);
        if (written == source.end() || setting.preset != presets) continue;
        for (const std::string& value : written->second.values)
          blame(written->second.place, [&] { setting.set(value); });
        if (setting.get() != Value(false)) given.insert(setting.name);
      }
    }
  }
  for (const Setting& setting : settings) {
    if (setting.name == "seed" && !given.contains("seed")) setting.set(std::to_string(fresh_seed()));
  }
  return given;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices, std::string_view otherwise) {
  const auto distance = [&](const std::string& choice) { return edit_distance(lower(word), choice); };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest == choices.end() || distance(*nearest) > 2) return std::string(otherwise);
  return fmt::format("did you mean {}?", *nearest);
}

}  // namespace doline
