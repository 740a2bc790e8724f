#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "sim/core/non_copyable.h"

namespace phasor {

// An open file or socket.
class Descriptor : NonCopyable {
 public:
  // Throws if the call that should have made it failed.
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) throw std::system_error(errno, std::generic_category(), "cannot open a channel");
  }
  ~Descriptor() { close(number_); }

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

}  // namespace phasor
