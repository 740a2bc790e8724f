#include "sim/lab/source/toolkit.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <set>

#include "sim/core/platform/process.h"
#include "sim/core/text.h"
#include "sim/lab/source/source.h"
#include "sim/lab/source/tokens.h"

namespace phasor::lab {
namespace {

constexpr std::array kSimpleHeaders{"cuda_fp16.h", "cuda_bf16.h", "cuComplex.h", "math_constants.h"};
// Or the starts of their names.
constexpr std::array kLargerHeaders{
    "cooperative_groups", "curand_kernel.h", "cuda_fp8.h",    "mma.h",          "cuda/",        "cub/block/",
    "cub/warp/",          "cub/thread/",     "thrust/pair.h", "thrust/tuple.h", "cuda_pipeline"};

struct Implied {
  std::string_view word;    // or the start of one
  std::string_view header;  // that the source must name too, if any
  std::string_view lines;
};

constexpr auto kImplied = std::to_array<Implied>({
    {"__half", "", "#include <cuda_fp16.h>"},
    {"__float2half", "", "#include <cuda_fp16.h>"},
    {"curand", "curand_kernel.h", "#include <curand_kernel.h>"},
    {"curandState", "", "#include <curand_kernel.h>"},
    {"cuFloatComplex", "", "#include <cuComplex.h>"},
    {"cuDoubleComplex", "", "#include <cuComplex.h>"},
    {"cufft", "<cufft.h>",
     "#include <cuComplex.h>\nusing cufftComplex = float2; using cufftDoubleComplex = double2;\n"
     "using cufftReal = float; using cufftDoubleReal = double;"},
    {"CUDART_", "", "#if __has_include(<math_constants.h>)\n#include <math_constants.h>\n#endif"},
    {"numeric_limits", "<limits>", "#include <cuda/std/limits>\nnamespace std { using cuda::std::numeric_limits; }"},
    {"is_", "<type_traits>", "#include <cuda/std/type_traits>\nnamespace std { using namespace cuda::std; }"},
    {"enable_if", "<type_traits>", "#include <cuda/std/type_traits>\nnamespace std { using namespace cuda::std; }"},
    {"complex", "<pycuda-complex.hpp>", "#include <cuda/std/complex>\nnamespace pycuda { using cuda::std::complex; }"},
    // Thrust's own needs the host's headers.
    {"complex", "thrust/complex.h",
     "#include <cuda/std/complex>\nnamespace thrust { using cuda::std::complex, cuda::std::abs, cuda::std::arg, "
     "cuda::std::conj, cuda::std::cos, cuda::std::exp, cuda::std::log, cuda::std::norm, cuda::std::polar, "
     "cuda::std::pow, cuda::std::sin, cuda::std::sqrt; }"},
    {"complex", "<cupy/complex.cuh>", "#include <cuda/std/complex>\nusing cuda::std::complex;"},
});

// "BlockReduce" is in cub/block/block_reduce.cuh.
std::string cub_header_of(std::string_view word) {
  if (!word.starts_with("Block") && !word.starts_with("Warp")) return {};
  std::string name;
  for (const char letter : word) name += (letter <= 'Z' && !name.empty() ? "_" : "") + lowercase({&letter, 1});
  return fmt::format("#if __has_include(<cub/{0}/{1}.cuh>)\n#include <cub/{0}/{1}.cuh>\n#endif",
                     name.substr(0, name.find('_')), name);
}

bool is_larger(std::string_view name) {
  return std::ranges::any_of(kLargerHeaders, [&](const char* start) { return name.starts_with(start); });
}

}  // namespace

// cuRAND's takes a second to read, and often only the host needs it, so it is implied instead.
bool is_toolkit_header(std::string_view name) {
  return (is_larger(name) && name != "curand_kernel.h") || std::ranges::count(kSimpleHeaders, name) > 0;
}

std::vector<std::string> toolkit_folders() {
  std::error_code ignored;
  const std::filesystem::path own = std::filesystem::canonical(own_program(), ignored).parent_path();
  std::vector<std::filesystem::path> places{own / "include", own / "../share/phasor/include"};
  if (const char* installed = std::getenv("CUDA_PATH")) places.push_back(std::filesystem::path(installed) / "include");
  places.emplace_back("/usr/local/cuda/include");
  std::vector<std::string> folders;
  for (const std::filesystem::path& place : places) {
    for (const std::filesystem::path& folder : {place, place / "cccl"}) {
      if (is_directory(folder, ignored)) folders.push_back(folder.string());
    }
  }
  return folders;
}

std::string implied_includes(std::string_view device_source, std::string_view whole_source) {
  std::set<std::string> parts;
  const bool wants_cub = whole_source.find("cub/cub.cuh") != kNotFound;
  for (const Token& token : tokens_of(device_source)) {
    if (token.kind != Token::Kind::word) continue;
    if (wants_cub) parts.insert(cub_header_of(token.text));
    for (const Implied& each : kImplied) {
      if (token.text.starts_with(each.word) && whole_source.find(each.header) != kNotFound) parts.emplace(each.lines);
    }
  }
  std::string lines;
  for (const std::string& part : parts) lines += part + '\n';
  return lines;
}

bool uses_cccl(std::string_view source) {
  return std::ranges::any_of(lines_of(source), [](std::string_view line) { return is_larger(included_by(line)); });
}

}  // namespace phasor::lab
