#include "app/lab/host_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

struct Argument {
  const Parameter& parameter;
  const Array& array;
  std::string typed;
  bool counts_steps = false;

  [[nodiscard]] bool is(std::string_view kind) const { return lowercase(typed).starts_with(fmt::format("{}:", kind)); }
  [[nodiscard]] std::string on_gpu() const { return "d_" + parameter.name; }
  [[nodiscard]] std::string on_host() const { return "h_" + parameter.name; }
};

std::vector<Argument> arguments_of(const Kernel& kernel, const Settings& settings, const Launch& launch) {
  std::vector<Argument> all;
  for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
    all.push_back({parameter, launch.arguments[i], std::string(trimmed(settings.values.at(parameter.name))),
                   std::ranges::count(launch.counters, i) > 0});
    ++i;
  }
  return all;
}

// Without the lab's own lines, or the gaps that host code left.
std::string bare_source(const Program& program) {
  std::string source;
  for (const std::string_view line : lines_of(program.source)) {
    if (trimmed(line).starts_with("//>") || (trimmed(line).empty() && (source.empty() || source.ends_with("\n\n"))))
      continue;
    source.append(trimmed(line).empty() ? "" : line).append("\n");
  }
  return std::string(trimmed(source));
}

std::string cuda_array(const Argument& argument) {
  const Element element = argument.array.element;
  std::string code =
      fmt::format("  std::vector<{}> {}({});\n", element.kind == 'b' ? "char" : argument.parameter.base_type,
                  argument.on_host(), argument.array.count());
  if (argument.is("zeros")) return code;
  if (!argument.is("random") && !argument.is("range")) return code + "  // Read its values from your file here.\n";
  std::string value = element.kind == 'f' ? "rand() / (RAND_MAX + 1.0)" : "rand() % 100";
  if (argument.is("range")) value = "i";
  if (element.lanes > 1)
    value =
        fmt::format("make_{}({})", argument.parameter.base_type, fmt::join(std::vector(element.lanes, value), ", "));
  return code +
         fmt::format("  for (size_t i = 0; i < {0}.size(); ++i)\n    {0}[i] = {1};\n", argument.on_host(), value);
}

std::string python_array(const Argument& argument) {
  std::vector<std::size_t> axes = argument.array.shape;
  const Element element = argument.array.element;
  if (element.lanes > 1) axes.push_back(element.lanes);
  const std::string shape = axes.size() == 1 ? std::to_string(axes[0]) : fmt::format("({})", fmt::join(axes, ", "));
  std::string made = fmt::format("np.ascontiguousarray(np.load({:?}))", argument.typed);
  if (argument.is("zeros")) made = fmt::format("np.zeros({})", shape);
  if (argument.is("random"))
    made = fmt::format("np.random.{}{})", element.kind == 'f' ? "random(" : "randint(100, size=", shape);
  if (argument.is("range")) {
    made = fmt::format("np.arange({})", argument.array.count());
    if (axes.size() > 1) made += fmt::format(".repeat({}).reshape({})", element.lanes, shape);
  }
  return fmt::format("{} = {}.astype(np.{})\n", argument.on_host(), made, element.numpy_name());
}

}  // namespace

std::string cuda_host_code(const Program& program, const Kernel& kernel, const Settings& settings,
                           const Launch& launch) {
  std::string data;
  std::string allocate;
  std::string copy;
  std::string back;
  std::string release;
  std::vector<std::string> passed;
  const std::vector<Argument> arguments = arguments_of(kernel, settings, launch);
  for (const Argument& each : arguments) {
    if (!each.parameter.is_array) {
      const std::string maker = each.array.element.lanes > 1 ? "make_" + each.parameter.base_type : "";
      passed.push_back(each.counts_steps ? "step" : maker + each.array.text(0));
      continue;
    }
    const std::string bytes = fmt::format("{} * sizeof({})", each.array.count(), each.parameter.base_type);
    passed.push_back(each.on_gpu());
    data += cuda_array(each);
    allocate += fmt::format("  {0}* {1};\n  cudaMalloc(&{1}, {2});\n", each.parameter.base_type, each.on_gpu(), bytes);
    copy += fmt::format("  cudaMemcpy({}, {}.data(), {},\n             cudaMemcpyHostToDevice);\n", each.on_gpu(),
                        each.on_host(), bytes);
    if (!each.parameter.read_only || !launch.swapped.empty())
      back += fmt::format("  cudaMemcpy({}.data(), {}, {},\n             cudaMemcpyDeviceToHost);\n", each.on_host(),
                          each.on_gpu(), bytes);
    release += fmt::format("  cudaFree({});\n", each.on_gpu());
  }
  std::string call = fmt::format(
      "{}<<<dim3({}), dim3({}){}>>>({});\n", kernel.name, launch.layout.grid.text(), launch.layout.block.text(),
      launch.shared_bytes > 0 ? fmt::format(", {}", launch.shared_bytes) : "", fmt::join(passed, ", "));
  for (std::size_t i = 1; i < launch.swapped.size(); ++i)
    call += fmt::format("    std::swap({}, {});\n", arguments[launch.swapped[i - 1]].on_gpu(),
                        arguments[launch.swapped[i]].on_gpu());
  if (!settings.steps.empty() || !launch.counters.empty())
    call = fmt::format("for (int step = 0; step < {}; ++step) {{\n    {}  }}\n", launch.steps, call);
  return fmt::format(R"(#include <cfloat>

{}

int main() {{
{}
  // Allocate on the GPU.
{}
  // Copy to it.
{}
  // Launch.
  {}  cudaDeviceSynchronize();
  puts(cudaGetErrorString(cudaGetLastError()));

  // Copy back.
{}{}}}
)",
                     bare_source(program), data, allocate, copy, call, back, release);
}

std::string pycuda_host_code(const Program& program, const Kernel& kernel, const Settings& settings,
                             const Launch& launch) {
  std::string data;
  std::string allocate;
  std::string copy;
  std::string back;
  std::string passed;
  const std::vector<Argument> arguments = arguments_of(kernel, settings, launch);
  for (const Argument& each : arguments) {
    const std::string type = each.array.element.numpy_name();
    const std::string value = each.counts_steps ? "step" : each.array.text(0);
    if (!each.parameter.is_array) {
      passed += each.array.element.lanes > 1 ? fmt::format("np.array({}, np.{}), ", value, type)
                                             : fmt::format("np.{}({}), ", type, value);
      continue;
    }
    passed += each.on_gpu() + ", ";
    data += python_array(each);
    allocate += fmt::format("{} = cuda.mem_alloc({}.nbytes)\n", each.on_gpu(), each.on_host());
    copy += fmt::format("cuda.memcpy_htod({}, {})\n", each.on_gpu(), each.on_host());
    if (!each.parameter.read_only || !launch.swapped.empty())
      back += fmt::format("cuda.memcpy_dtoh({0}, {1})\nprint({0})\n", each.on_host(), each.on_gpu());
  }
  const auto [grid, block] = launch.layout;
  std::string call = fmt::format("kernel({}\n       grid=({}, {}, {}), block=({}, {}, {}){})\n", trimmed(passed),
                                 grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                 launch.shared_bytes > 0 ? fmt::format(", shared={}", launch.shared_bytes) : "");
  for (std::size_t i = 1; i < launch.swapped.size(); ++i)
    call += fmt::format("    {0}, {1} = {1}, {0}\n", arguments[launch.swapped[i - 1]].on_gpu(),
                        arguments[launch.swapped[i]].on_gpu());
  if (!settings.steps.empty() || !launch.counters.empty())
    call = fmt::format("for step in range({}):\n    {}", launch.steps, call);
  // SourceModule wraps its source in extern "C", which a template or a namespace cannot bear.
  const bool plain =
      kernel.name.find_first_of(":<") == std::string::npos && program.source.find("template") == std::string::npos;
  return fmt::format(R"py(import numpy as np
import pycuda.autoinit
import pycuda.driver as cuda
from pycuda.compiler import SourceModule

module = SourceModule(r"""
{}
"""{})
kernel = module.get_function("{}")

{}
# Allocate on the GPU.
{}
# Copy to it.
{}
# Launch.
{}
# Copy back.
{})py",
                     bare_source(program), plain ? "" : ", no_extern_c=True", plain ? kernel.name : kernel.symbol, data,
                     allocate, copy, call, back);
}

}  // namespace phasor::lab
