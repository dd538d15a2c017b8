// Throwing the errors of error.hpp with a formatted sentence.
#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "kernels/error.hpp"

namespace doline {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> sentence, Args&&... args) {
  throw InputError(fmt::format(sentence, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> sentence, Args&&... args) {
  throw Error(fmt::format(sentence, std::forward<Args>(args)...));
}

/// Runs `work`, and puts `culprit` (a flag, a file) in front of any refusal.
template <class Work>
decltype(auto) blame(std::string_view culprit, Work&& work) {
  try {
    return work();
  } catch (const Unsupported& error) {
    throw Unsupported(fmt::format("{}: {}", culprit, error.what()));
  } catch (const InputError& error) {
    refuse("{}: {}", culprit, error.what());
  }
}

}  // namespace doline
