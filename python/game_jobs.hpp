// The module's functions for matches, evolutions and studies.
#pragma once

#include <nanobind/nanobind.h>

namespace doline::python {

void define_game_jobs(nanobind::module_& module);

}  // namespace doline::python
