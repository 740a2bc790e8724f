#pragma once

#include <stdexcept>

namespace phasor {

// Something that the user wrote is wrong; the message says what would be right.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace phasor
