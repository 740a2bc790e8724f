#pragma once

#include <stdexcept>
#include <string>

namespace phasor {

// Something that the user wrote is wrong; the message says what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The same, where it would be right with more memory.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

// A call to the GPU has failed: it is full, or gone.
class GpuError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The same as InputError, where the place in a typed text is known.
class Mistake : public InputError {
 public:
  // Bytes of the text. At its end, there may be none.
  struct Place {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  Mistake(const std::string& message, Place where) : InputError(message), place(where) {}

  Place place;
};

// Does the work, and puts `what` before the message of any InputError.
template <class Work>
auto blaming(const std::string& what, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(what + ": " + error.what());
  }
}

}  // namespace phasor
