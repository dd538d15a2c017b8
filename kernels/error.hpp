// What the library throws. Each message is one message: what is at fault, why, and how to mend it.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace doline {

/// How a front end writes a setting, such as `min_fill`, with a value or an empty one.
using Spelling = std::string (*)(std::string_view name, std::string_view value);

/// A message with the settings that are marked in it written out: by default as `min_fill` or `min_fill=3`.
[[nodiscard]] std::string spelled(std::string_view marked, Spelling spelling = nullptr);

/// The work failed through no fault of the request, such as on a full disk.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& marked);
  explicit Error(const char* message) : Error(std::string(message)) {}

  /// `what()` before its settings were spelled.
  [[nodiscard]] const std::string& marked() const { return *marked_; }

 private:
  std::shared_ptr<const std::string> marked_;  ///< Shared, so that copying cannot throw.
};

/// A setting or an input file is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Nothing is wrong with the input, but it needs more memory than there is, or another version of doline.
class Unsupported : public InputError {
 public:
  using InputError::InputError;
};

/// `Context::cancelled` returned true.
class Interrupted : public Error {
 public:
  Interrupted() : Error("interrupted") {}
};

}  // namespace doline
