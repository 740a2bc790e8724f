#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/core/embedded.h"
#include "sim/lab/header_lines.h"
#include "sim/lab/kernel.h"
#include "sim/lab/source/source.h"

namespace phasor {

// Made by the build.
std::span<const EmbeddedFile> lab_headers();

}  // namespace phasor

namespace phasor::lab {

// With no GPU to compile for, the CPU stands in for an H100.
inline constexpr int kNoGpu = 0;
inline constexpr int kCpuArchitecture = 90;

struct Message {
  int line = 0;      // in the user's text
  std::string text;  // starts with "error", "warning" or "note"

  [[nodiscard]] bool is_error() const { return text.starts_with("error"); }
  void transfer(auto& archive) { archive(line, text); }
};

struct Program {
  bool compiled = false;
  std::vector<Message> messages{};
  std::vector<Kernel> kernels{};
  std::string source{};  // its device code
  std::string ptx{};     // with the user's lines; see line_records.h
  std::string cubin{};   // never launched, since it has no guard
  std::vector<int> return_lines{};
  HeaderLines header_lines{};

  // Null if there is none of that name.
  [[nodiscard]] const Kernel* find_kernel(std::string_view name) const;
  void transfer(auto& archive) { archive(compiled, messages, kernels, source, ptx, cubin, return_lines, header_lines); }
};

// It needs no GPU. `architecture` is such as 90, or kNoGpu. Throws if there is no NVRTC.
Program compile(const Source& source, int architecture);

// The same from what a compiler has made already: PTX with line records, and PTX that was compiled with -G.
Program program_of(const Source& source, std::string_view ptx, std::string_view debug_ptx);

}  // namespace phasor::lab
