// Something that lies on a cave.
#pragma once

#include <string>

#include "kernels/geometry.hpp"

namespace doline {

struct Placement {
  std::string name;
  Area area;
};

}  // namespace doline
