// Sentences, and throwing the errors of error.hpp with one.
//
// A message names a setting in backticks, as `min_fill` or `min_fill={}`, and the front end that shows it spells that
// as a flag or a keyword. Only the pattern is searched for backticks, so a user's text stays as it is.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>

#include "kernels/error.hpp"

namespace doline {

/// Stands before and after a setting in a message. No argument of a command and no file's name can hold it.
inline constexpr char setting_mark = '\0';

/// Our own text, with marks for its backticks.
[[nodiscard]] std::string marked(std::string_view text);

/// A setting whose name is known only at run time, marked.
[[nodiscard]] std::string named(std::string_view setting);

[[nodiscard]] std::string format_marked(fmt::string_view pattern, fmt::format_args args);

/// A message, or a part of one, with its settings marked.
template <class... Args>
[[nodiscard]] std::string phrase(fmt::format_string<Args...> pattern, Args&&... args) {
#if FMT_VERSION >= 100000  // fmt 12 deprecates the conversion, and fmt 9 has no `get`.
  return format_marked(pattern.get(), fmt::make_format_args(args...));
#else
  return format_marked(pattern, fmt::make_format_args(args...));
#endif
}

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> pattern, Args&&... args) {
  throw InputError(phrase(pattern, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) {
  throw Error(phrase(pattern, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `culprit` (a file, or a setting that is `named`) in front of any refusal.
template <class Work>
decltype(auto) blame(std::string_view culprit, Work&& work) {
  try {
    return work();
  } catch (const Unsupported& error) {
    throw Unsupported(phrase("{}: {}", culprit, error.marked()));
  } catch (const InputError& error) {
    refuse("{}: {}", culprit, error.marked());
  }
}

}  // namespace doline
