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
  std::string cubin;                   // for a card that is newer than NVRTC, the PTX again
  std::vector<std::string> symbols{};  // of the instances
};

struct CompileRequests {
  std::vector<std::string> instances{};  // of templates, such as "fill<32>"
  bool wants_cubin = true;
};

// Compiles CUDA with NVRTC, which needs no GPU. The source can include `headers`, and `architecture` is
// such as 90. Throws if NVRTC cannot be opened.
Compilation compile_cuda(const std::string& source, std::span<const EmbeddedFile> headers, int architecture,
                         std::vector<const char*> options, const CompileRequests& requests = {});

}  // namespace phasor
