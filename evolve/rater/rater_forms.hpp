// The instructions of raters. docs/programs.md says what they do.
#pragma once

#include <array>

#include "evolve/kind/instruction_form.hpp"

namespace doline {

inline constexpr std::array<Form, 9> rater_forms{{
    {Op::set, "set", "ak"},
    {Op::add, "add", "abc"},
    {Op::sub, "sub", "abc"},
    {Op::mul, "mul", "abc"},
    {Op::min, "min", "abc"},
    {Op::max, "max", "abc"},
    {Op::look_plane, "look", "apxy"},
    {Op::shift, "shift", "abxy"},
    {Op::addshift, "addshift", "abcxy"},
}};

}  // namespace doline
