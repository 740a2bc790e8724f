#include "sim/core/cuda/compiler.h"

#include <fmt/format.h>
#include <nvrtc.h>

#include <memory>

#include "sim/core/platform/system.h"

namespace phasor {
namespace {

// NVRTC is opened at first use, so that Phasor starts where it is missing.
#define PHASOR_NVRTC(function) reinterpret_cast<decltype(&(function))>(library_function("nvrtc", 13, #function))

void check_nvrtc(nvrtcResult result) {
  if (result != NVRTC_SUCCESS)
    throw std::runtime_error(fmt::format("NVRTC failed: {}", PHASOR_NVRTC(nvrtcGetErrorString)(result)));
}

std::string output_of(nvrtcProgram program, nvrtcResult (*measure)(nvrtcProgram, std::size_t*),
                      nvrtcResult (*fetch)(nvrtcProgram, char*)) {
  std::size_t size = 0;
  check_nvrtc(measure(program, &size));
  std::string bytes(size, '\0');
  check_nvrtc(fetch(program, bytes.data()));
  return bytes;
}

// The newest architecture that NVRTC knows and this card can run.
int nearest_known(int architecture) {
  int count = 0;
  check_nvrtc(PHASOR_NVRTC(nvrtcGetNumSupportedArchs)(&count));
  std::vector<int> known(count);
  check_nvrtc(PHASOR_NVRTC(nvrtcGetSupportedArchs)(known.data()));
  std::erase_if(known, [&](int each) { return each > architecture; });
  return known.empty() ? architecture : known.back();
}

std::string without_terminator(std::string text) {
  std::erase(text, '\0');
  return text;
}

}  // namespace

Compilation compile_cuda(const std::string& source, std::span<const EmbeddedFile> headers, int architecture,
                         std::vector<const char*> options, const CompileRequests& requests) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const EmbeddedFile& header : headers) {
    names.push_back(header.name.data());   // NOLINT(bugprone-suspicious-stringview-data-usage): both end in a zero
    texts.push_back(header.bytes.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
  }
  nvrtcProgram program = nullptr;
  check_nvrtc(PHASOR_NVRTC(nvrtcCreateProgram)(&program, source.c_str(), "kernel.cu", static_cast<int>(headers.size()),
                                               texts.data(), names.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&program,
                                                                            PHASOR_NVRTC(nvrtcDestroyProgram));
  for (const std::string& instance : requests.instances)
    check_nvrtc(PHASOR_NVRTC(nvrtcAddNameExpression)(program, instance.c_str()));
  const int known = nearest_known(architecture);
  const bool assembles = requests.wants_cubin && known == architecture;
  const std::string target = fmt::format("--gpu-architecture={}_{}", assembles ? "sm" : "compute", known);
  options.insert(options.end(), {target.c_str(), "--std=c++20"});
  const nvrtcResult result =
      PHASOR_NVRTC(nvrtcCompileProgram)(program, static_cast<int>(options.size()), options.data());
  Compilation made{.succeeded = result == NVRTC_SUCCESS,
                   .log = without_terminator(
                       output_of(program, PHASOR_NVRTC(nvrtcGetProgramLogSize), PHASOR_NVRTC(nvrtcGetProgramLog)))};
  if (result == NVRTC_ERROR_COMPILATION) return made;
  check_nvrtc(result);
  made.ptx = without_terminator(output_of(program, PHASOR_NVRTC(nvrtcGetPTXSize), PHASOR_NVRTC(nvrtcGetPTX)));
  made.cubin = assembles ? output_of(program, PHASOR_NVRTC(nvrtcGetCUBINSize), PHASOR_NVRTC(nvrtcGetCUBIN)) : made.ptx;
  for (const std::string& instance : requests.instances) {
    const char* symbol = nullptr;
    check_nvrtc(PHASOR_NVRTC(nvrtcGetLoweredName)(program, instance.c_str(), &symbol));
    made.symbols.emplace_back(symbol);
  }
  return made;
}

}  // namespace phasor
