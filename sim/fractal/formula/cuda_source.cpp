#include "sim/fractal/formula/cuda_source.h"

#include <fmt/format.h>

#include "sim/core/processor.h"

namespace phasor::fractal {
namespace {

using Kind = Operation::Kind;

constexpr std::string_view kSource = R"(#include "sim/fractal/{header}"
using namespace phasor::fractal;
using real = {real};

// z is x + iy, and c is cx + i cy.
struct Formula {{
  const double* letters;  // the sliders' values
  real cx, cy;

  // One iteration.
  __device__ void step(real& x, real& y) const {{
{step}  }}

  // Where z starts in the map of c.
  __device__ void start(real& x, real& y) const {{
{start}  }}
}};

{kernel})";

constexpr std::string_view kIterating = R"(// Each thread follows the orbits of a few pixels.
extern "C" __global__ void iterate(const __grid_constant__ Job job) {{
  constexpr int unroll = {unroll};
  constexpr bool escape_is_final = {final}, find_cycles = true;
  iterate_pixels<real, unroll, escape_is_final, find_cycles>(job, Formula{{job.letters}});
}}
)";

constexpr std::string_view kFollowing = R"(
extern "C" __global__ void iterate(const __grid_constant__ Job job, const __grid_constant__ Slice slice) {
  slice.follow<WatchedOrbit<real>>(job, Formula{job.letters}, blockIdx.x * blockDim.x + threadIdx.x);
}
)";

// In the order of Operation::Kind.
constexpr auto kForms = std::to_array<std::string_view>(
    {"x", "y", "cx", "cy", "real(letters[{2}])", "real({2})", "-{0}", "fabs({0})", "sqrt({0})", "exp({0})", "log({0})",
     "sin({0})", "cos({0})", "{0} + {1}", "{0} - {1}", "{0} * {1}", "{0} / {1}", "atan2({0}, {1})"});

std::string body_of(const FormulaProgram& program) {
  std::string body;
  std::vector<std::string> names;
  for (int temporaries = 0; const Operation& operation : program.operations) {
    const bool computed = operation.operands() > 0;
    const std::string value =
        fmt::format(fmt::runtime(kForms.at(static_cast<std::size_t>(operation.kind))),
                    computed ? names[operation.a] : "", computed ? names[operation.b] : "", operation.constant);
    names.push_back(computed ? fmt::format("t{}", ++temporaries) : value);
    if (computed) body += fmt::format("    const real {} = {};\n", names.back(), value);
  }
  std::string imaginary = names[program.imaginary];
  if (imaginary == "x") {
    imaginary = "old_x";
    body += "    const real old_x = x;\n";
  }
  return body + fmt::format("    x = {};\n    y = {};\n", names[program.real], imaginary);
}

std::string source_of(const Formula& formula, bool single_precision, std::string_view header, std::string_view kernel) {
  return fmt::format(kSource, fmt::arg("header", header), fmt::arg("real", single_precision ? "float" : "double"),
                     fmt::arg("step", body_of(formula.step())), fmt::arg("start", body_of(formula.start())),
                     fmt::arg("kernel", kernel));
}

}  // namespace

std::string cuda_source(const Formula& formula, bool single_precision, bool escape_is_final) {
  constexpr double kCostliestUnrolled = 4;
  return source_of(formula, single_precision, "cuda/pixel.cuh",
                   fmt::format(kIterating, fmt::arg("unroll", formula.cost() < kCostliestUnrolled ? kStride : 1),
                               fmt::arg("final", escape_is_final)));
}

std::string following_cuda_source(const Formula& formula, bool single_precision) {
  return source_of(formula, single_precision, "watched_orbit.h", kFollowing);
}

Compilation compile_formula(const std::string& source, int architecture) {
  if constexpr (kCudaBuilt) {
    const auto header = [](std::string_view path, std::string_view name) {
      return EmbeddedFile{path, embedded_bytes(formula_headers(), name)};
    };
    return compile_cuda(
        source,
        std::array{header("sim/core/portable.h", "portable"), header("sim/fractal/globe.h", "globe"),
                   header("sim/fractal/job.h", "job"), header("sim/fractal/component.h", "component"),
                   header("sim/fractal/slice.h", "slice"), header("sim/fractal/watched_orbit.h", "watched_orbit"),
                   header("sim/fractal/outcome.h", "outcome"), header("sim/fractal/cuda/pixel.cuh", "pixel")},
        architecture, {"--ftz=true"});
  }
  return {.log = "this build has no CUDA"};
}

}  // namespace phasor::fractal
