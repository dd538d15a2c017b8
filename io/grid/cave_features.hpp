// What lies on a cave besides its cells.
#pragma once

#include <optional>

#include "cave/make/outlines.hpp"
#include "cave/make/placement.hpp"
#include "io/base/json.hpp"

namespace doline {

struct CaveFeatures {
  std::vector<Placement> stamps{};
  std::vector<Placement> objects{};
  std::optional<std::vector<Outline>> outlines{};
};

/// The fields `stamps`, `objects` and `outlines`, if there are such.
void write_features(JsonWriter& json, const CaveFeatures& features);

/// Both in one object.
[[nodiscard]] std::string to_json(const Record& facts, const CaveFeatures& features);

}  // namespace doline
