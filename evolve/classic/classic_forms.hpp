// The instructions of classic programs. docs/programs.md says what they do.
#pragma once

#include <array>

#include "evolve/kind/instruction_form.hpp"

namespace doline {

inline constexpr std::array<Form, 14> classic_forms{{
    {Op::set, "set", "ak"},
    {Op::inc, "inc", "ak"},
    {Op::add, "add", "abc"},
    {Op::sub, "sub", "abc"},
    {Op::mul, "mul", "abc"},
    {Op::div, "div", "abc"},
    {Op::mod, "mod", "abc"},
    {Op::jeq, "jeq", "abl"},
    {Op::jne, "jne", "abl"},
    {Op::jlt, "jlt", "abl"},
    {Op::jmp, "jmp", "l"},
    {Op::size, "size", "ab"},
    {Op::look, "look", "abc"},
    {Op::place, "place", "ab"},
}};

}  // namespace doline
