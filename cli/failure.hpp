// An error that is held back until the work before it has been reported.
#pragma once

#include <exception>
#include <string>

#include "cli/console.hpp"
#include "kernels/error.hpp"

namespace doline::cli {

/// What standard error will say of it. It must hold an Error.
[[nodiscard]] inline std::string message_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    return spelled(error.marked(), as_flag);
  }
}

}  // namespace doline::cli
