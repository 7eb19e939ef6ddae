#pragma once

#include <stdexcept>

namespace dudo {

/// Bad input. The message names the value and what is allowed.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A move that the rules forbid. Nothing has changed when it is thrown.
class IllegalMoveError : public InputError {
 public:
  using InputError::InputError;
};

/// A file that is missing or damaged, or is not what it should be. The message names it.
class FileError : public InputError {
 public:
  using InputError::InputError;
};

/// Work that is refused because it would not fit in time or memory.
class TooLargeError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace dudo
