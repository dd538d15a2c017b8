// What the library throws. Each message is one sentence: what is at fault, why, and how to mend it.
#pragma once

#include <stdexcept>

namespace doline {

/// The work failed through no fault of the request, such as on a full disk.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A setting or an input file is wrong.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Nothing is wrong with the input, but it needs more memory than there is, or a newer doline.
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
