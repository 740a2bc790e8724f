#pragma once

#include "sim/core/backend.h"
#include "sim/lab/worker.h"

// What `kernel` and `mark` share.
namespace phasor::cli {

struct KernelFile {
  std::string name;  // as the user gave it
  std::string text;
  std::optional<std::filesystem::path> folder;  // none for an example

  // From a file's path, or an example's name. Throws InputError.
  static KernelFile named(const std::string& name);
  [[nodiscard]] lab::Source source() const;
  // Each starts with FILE:LINE. Throws them as an InputError if the program cannot be used.
  [[nodiscard]] std::vector<std::string> messages_of(const lab::Program& program) const;
};

}  // namespace phasor::cli
