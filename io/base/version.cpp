#include "io/base/version.hpp"

namespace doline {

const char* version() { return DOLINE_VERSION; }

}  // namespace doline
