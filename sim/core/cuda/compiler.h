#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/core/embedded.h"

namespace phasor {

struct Compilation {
  bool succeeded = false;
  std::string log;
  std::string ptx;
  std::string cubin;  // for a card that is newer than NVRTC, the PTX again
};

// Compiles CUDA with NVRTC, which needs no GPU. `headers` are all that the source can include, and `architecture` is
// such as 90. Throws if NVRTC cannot be opened.
Compilation compile_cuda(const std::string& source, std::span<const EmbeddedFile> headers, int architecture,
                         std::vector<const char*> options);

}  // namespace phasor
