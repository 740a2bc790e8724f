#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/lab/host_arguments.h"
#include "app/lab/host_code.h"

namespace phasor::lab {
namespace {

using Passing = Parameter::Passing;

// A struct of several types is a record.
std::string dtype_of(const Element& element) {
  if (element.is_uniform()) return "np." + element.lane().numpy_name();
  std::vector<std::string> names;
  std::vector<std::string> formats;
  std::vector<std::size_t> offsets;
  for (const Field& field : element.members) {
    names.push_back(fmt::format("{:?}", field.name));
    formats.push_back("np." + field.numpy_name());
    offsets.push_back(field.offset);
  }
  return fmt::format("dict(names=[{}], formats=[{}], offsets=[{}], itemsize={})", fmt::join(names, ", "),
                     fmt::join(formats, ", "), fmt::join(offsets, ", "), element.size());
}

std::string numpy_array(const HostArgument& argument) {
  std::vector<std::size_t> axes = argument.array.shape;
  const Element& element = argument.array.element;
  const int lanes = element.is_uniform() ? element.lanes : 1;
  if (lanes > 1) axes.push_back(lanes);
  const std::string shape = axes.size() == 1 ? std::to_string(axes[0]) : fmt::format("({})", fmt::join(axes, ", "));
  std::string made = fmt::format(
      "np.array([{}], {})",
      argument.is_file() || argument.typed.find(':') != std::string::npos ? "" : argument.numbers(), dtype_of(element));
  if (argument.is_file()) made = fmt::format("np.ascontiguousarray(np.load({:?}))", argument.typed);
  if (argument.is("zeros") || argument.is("ones"))
    made = fmt::format("np.{}({})", argument.is("ones") ? "ones" : "zeros", shape);
  if (argument.is("random"))
    made = fmt::format("np.random.{}{})", element.lane().is_real() ? "random(" : "randint(100, size=", shape);
  if (argument.is("range")) {
    made = fmt::format("np.arange({})", argument.array.count());
    if (axes.size() > 1) made += fmt::format(".repeat({}).reshape({})", lanes, shape);
  }
  return fmt::format("{} = {}{}\n", argument.on_host(), made,
                     made.starts_with("np.array(") ? "" : ".astype(" + dtype_of(element) + ")");
}

// The parts of the script, in their order.
struct PythonMain {
  std::string data, allocate, copy, structs, back;
  std::vector<std::string> passed;

  // Returns what stands for it in the launch.
  std::string value_of(const HostArgument& each) {
    const std::string type = dtype_of(each.array.element);
    if (!each.parameter.is_array()) {
      const std::string value = each.counts_steps ? "step" : each.array.text(0);
      return each.array.element.lanes > 1 ? fmt::format("np.array({}, {})", value, type)
                                          : fmt::format("{}({})", type, value);
    }
    data += numpy_array(each);
    if (each.parameter.passing == Passing::value) return each.on_host();
    allocate += fmt::format("{} = cuda.mem_alloc({}.nbytes)\n", each.on_gpu(), each.on_host());
    copy += fmt::format("cuda.memcpy_htod({}, {})\n", each.on_gpu(), each.on_host());
    if (each.is_copied_back)
      back += fmt::format("cuda.memcpy_dtoh({0}, {1})\nprint({0})\n", each.on_host(), each.on_gpu());
    return each.array.first > 0 ? fmt::format("np.uintp(int({}) + {})", each.on_gpu(), each.array.bytes_before())
                                : each.on_gpu();
  }

  void add(const HostArgument& each) {
    const Parameter& parameter = each.parameter;
    const std::string value = value_of(each);
    const std::string bytes = (parameter.is_pointer() ? fmt::format("np.uintp(int({}))", value) : value) + ".tobytes()";
    if (parameter.is_variable()) {
      const std::string place = fmt::format("module.get_global({:?})[0] + {}", parameter.variable, parameter.offset);
      copy += fmt::format("cuda.memcpy_htod({}, {})\n", place, bytes);
      if (each.is_copied_back && !parameter.is_pointer())
        back += fmt::format("cuda.memcpy_dtoh({0}, {1})\nprint({0})\n", value, place);
    } else if (const std::size_t dot = parameter.name.find('.'); dot == std::string::npos) {
      passed.at(parameter.slot) = value;
    } else {
      structs += fmt::format("{}[{}:{}] = list({})\n", parameter.name.substr(0, dot), parameter.offset,
                             parameter.offset + (parameter.is_pointer() ? 8 : each.array.bytes.size()), bytes);
    }
  }
};

}  // namespace

std::string pycuda_host_code(const Program& program, const Kernel& kernel, const Settings& settings,
                             const Launch& launch) {
  if (std::ranges::count(kernel.parameters, Passing::texture, &Parameter::passing) > 0)
    return "# PyCUDA has no texture objects. The program in CUDA C++ shows how to make one.\n";
  PythonMain parts;
  std::vector<std::string> types;
  for (const Slot& slot : kernel.slots) {
    parts.passed.push_back(slot.name);
    types.push_back(slot.type);
    if (std::ranges::count(kernel.parameters, slot.name, &Parameter::name) == 0)
      parts.structs +=
          fmt::format("{} = np.zeros({}, np.uint8)  # the bytes of a {}\n", slot.name, slot.bytes, slot.type);
  }
  const std::vector<HostArgument> arguments = host_arguments(kernel, settings, launch);
  for (const HostArgument& each : arguments) parts.add(each);
  const auto [grid, block] = launch.layout;
  std::string call =
      fmt::format("kernel({}{}\n       grid=({}, {}, {}), block=({}, {}, {}){})\n", fmt::join(parts.passed, ", "),
                  parts.passed.empty() ? "" : ",", grid.x, grid.y, grid.z, block.x, block.y, block.z,
                  launch.shared_bytes > 0 ? fmt::format(", shared={}", launch.shared_bytes) : "");
  for (std::size_t i = 1; i < launch.swapped.size(); ++i)
    call += fmt::format("    {0}, {1} = {1}, {0}\n", arguments[launch.swapped[i - 1]].on_gpu(),
                        arguments[launch.swapped[i]].on_gpu());
  if (!settings.steps.empty() || !launch.counters.empty())
    call = fmt::format("for step in range({}):\n    {}", launch.steps, call);
  // SourceModule wraps its source in extern "C", which a template, a namespace or a header cannot bear.
  std::string source = bare_source(program);
  const bool plain = kernel.name.find_first_of(":<#") == std::string::npos &&
                     source.find("template") == std::string::npos && source.find("#include") == std::string::npos;
  if (kernel.name.ends_with('>') && source.find("template __global__") == std::string::npos)
    source += fmt::format("\ntemplate __global__ void {}({});", kernel.name, fmt::join(types, ", "));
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
{}{}
# Copy back.
{})py",
                     source, plain ? "" : ", no_extern_c=True", plain ? kernel.name : kernel.symbol, parts.data,
                     parts.allocate, parts.copy, parts.structs, call, parts.back);
}

}  // namespace phasor::lab
