#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/lab/host_arguments.h"
#include "app/lab/host_code.h"

namespace phasor::lab {
namespace {

using Passing = Parameter::Passing;

std::string type_of(const HostArgument& argument) {
  const std::string& type = argument.parameter.base_type;
  return type == "void" || type == "bool" ? "char" : type;
}

// Of one element, from its lanes.
std::string element_text(const HostArgument& argument, const std::vector<std::string>& lanes) {
  const Element& element = argument.array.element;
  if (element.lanes == 1 && element.members.empty())
    return Element::named(argument.parameter.base_type) ? lanes[0] : fmt::format("{}({})", type_of(argument), lanes[0]);
  return fmt::format("{}{{{}}}", type_of(argument), fmt::join(lanes, ", "));
}

std::string element_at(const HostArgument& argument, std::size_t index) {
  const Element& element = argument.array.element;
  std::vector<std::string> lanes;
  for (int lane = 0; lane < element.lanes; ++lane)
    lanes.push_back(element.lane(lane).text(&argument.array.bytes[index * element.size()]));
  return element_text(argument, lanes);
}

std::string host_array(const HostArgument& argument) {
  const Element& element = argument.array.element;
  const std::string name = argument.on_host();
  std::string code = fmt::format("  std::vector<{}> {}({});\n", type_of(argument), name, argument.array.count());
  if (argument.is("zeros")) return code;
  if (argument.is_file()) return code + "  // Read its values from your file here.\n";
  std::vector<std::string> parts;
  if (!argument.is("random") && !argument.is("range") && !argument.is("ones")) {
    for (std::size_t i = 0; i < argument.array.count(); ++i) parts.push_back(element_at(argument, i));
    return fmt::format("  std::vector<{}> {}{{{}}};\n", type_of(argument), name, fmt::join(parts, ", "));
  }
  std::string fill;
  for (int lane = 0; lane < element.lanes; ++lane) {
    const Field field = element.lane(lane);
    const std::string member =
        element.members.empty() ? (element.lanes > 1 ? std::string{'.', "xyzw"[lane % 4]} : "") : '.' + field.name;
    const char* random = field.is_real() ? "rand() / (RAND_MAX + 1.0)" : "rand() % 100";
    fill += fmt::format("    {}[i]{} = {};\n", name, member,
                        argument.is("random") ? random : (argument.is("ones") ? "1" : "i"));
  }
  return code + fmt::format("  for (size_t i = 0; i < {}.size(); ++i) {{\n{}  }}\n", name, fill);
}

std::string texture_code(const HostArgument& argument) {
  const Array& array = argument.array;
  const int axes = argument.parameter.texture_axes;
  const std::string name = argument.on_gpu();
  std::string code = fmt::format("  cudaResourceDesc {0}_in{{}};\n  auto {0}_format = cudaCreateChannelDesc<{1}>();\n",
                                 name, type_of(argument));
  if (axes == 0) {
    code += fmt::format("  {0}_in.resType = cudaResourceTypeLinear;\n  {0}_in.res.linear = {{{0}, {0}_format, {1}}};\n",
                        name, array.bytes.size());
  } else {
    const std::size_t width = axes == 1 ? array.count() : array.width();
    const std::size_t rows = axes == 1 ? 1 : (axes == 2 ? array.height() : array.rows_in_layer());
    code += fmt::format(R"(  cudaMalloc3DArray(&{0}_in.res.array.array, &{0}_format, {{{1}, {2}, {3}}});
  cudaMemcpy3DParms {0}_copy{{}};
  {0}_copy.srcPtr = {{{0}, {4}, {1}, {5}}};
  {0}_copy.dstArray = {0}_in.res.array.array;
  {0}_copy.extent = {{{1}, {5}, {6}}};
  {0}_copy.kind = cudaMemcpyDeviceToDevice;
  cudaMemcpy3D(&{0}_copy);
)",
                        name, width, axes > 1 ? rows : 0, axes > 2 ? array.layers() : 0, width * array.element.size(),
                        rows, array.count() / width / rows);
  }
  constexpr std::array kEdges{"Clamp", "Wrap", "Mirror", "Border"};
  return code + fmt::format(R"(  cudaTextureDesc {0}_how{{}};
  for (auto& edge : {0}_how.addressMode) edge = cudaAddressMode{1};
  {0}_how.filterMode = cudaFilterMode{2};
  {0}_how.normalizedCoords = {3};
  cudaTextureObject_t {0}_texture;
  cudaCreateTextureObject(&{0}_texture, &{0}_in, &{0}_how, nullptr);
)",
                            name, kEdges.at(static_cast<std::size_t>(array.sampling.edge)),
                            array.sampling.linear ? "Linear" : "Point", array.sampling.normalized);
}

// The parts of main(), in their order.
struct CudaMain {
  std::string data, allocate, copy, structs, back, release;
  std::vector<std::string> passed;

  // Returns what stands for it in the launch.
  std::string add_array(const HostArgument& each) {
    data += host_array(each);
    if (each.parameter.passing == Passing::value) return each.on_host() + ".data()";
    const std::string bytes = fmt::format("{} * sizeof({})", each.array.count(), type_of(each));
    allocate += fmt::format("  {0}* {1};\n  cudaMalloc(&{1}, {2});\n", type_of(each), each.on_gpu(), bytes);
    copy += fmt::format("  cudaMemcpy({}, {}.data(), {},\n             cudaMemcpyHostToDevice);\n", each.on_gpu(),
                        each.on_host(), bytes);
    if (each.is_copied_back)
      back += fmt::format("  cudaMemcpy({}.data(), {}, {},\n             cudaMemcpyDeviceToHost);\n", each.on_host(),
                          each.on_gpu(), bytes);
    release += fmt::format("  cudaFree({});\n", each.on_gpu());
    if (each.parameter.passing == Passing::texture) {
      copy += texture_code(each);
      return each.on_gpu() + "_texture";
    }
    if (each.array.first > 0) return fmt::format("{} + {}", each.on_gpu(), each.array.first);
    const std::vector<std::size_t>& rows = each.parameter.shape;
    if (!rows.empty()) return fmt::format("({}(*)[{}]){}", type_of(each), fmt::join(rows, "]["), each.on_gpu());
    if (each.parameter.type.ends_with('&')) return '*' + each.on_gpu();
    return each.parameter.base_type == "bool" ? "(bool*)" + each.on_gpu() : each.on_gpu();
  }

  void add(const HostArgument& each) {
    const Parameter& parameter = each.parameter;
    const bool is_in_place = parameter.is_array() && parameter.passing == Passing::value;
    const std::string value =
        parameter.is_array() ? add_array(each) : (each.counts_steps ? "step" : element_at(each, 0));
    const std::size_t dot = parameter.name.find('.');
    if (parameter.is_variable()) {
      const std::string symbol = parameter.name.substr(0, dot);
      const std::string own = each.on_host() + "_value";
      if (!is_in_place) copy += fmt::format("  {} {} = {};\n", parameter.type, own, value);
      const std::string place = fmt::format(
          "{}, {}", is_in_place ? each.array.bytes.size() : (parameter.is_array() ? 8 : each.array.bytes.size()),
          parameter.offset);
      copy += fmt::format("  cudaMemcpyToSymbol({}, {}, {});\n", symbol, is_in_place ? value : '&' + own, place);
      if (is_in_place && each.is_copied_back)
        back += fmt::format("  cudaMemcpyFromSymbol({}, {}, {});\n", value, symbol, place);
    } else if (dot == std::string::npos) {
      passed.at(parameter.slot) = value;
    } else {
      structs += is_in_place ? fmt::format("memcpy(&{}, {}, {});\n  ", parameter.name, value, each.array.bytes.size())
                             : fmt::format("{} = {};\n  ", parameter.name, value);
    }
  }
};

}  // namespace

std::string cuda_host_code(const Program& program, const Kernel& kernel, const Settings& settings,
                           const Launch& launch) {
  CudaMain parts;
  for (const Slot& slot : kernel.slots) {
    parts.passed.push_back(slot.name);
    if (std::ranges::count(kernel.parameters, slot.name, &Parameter::name) == 0)
      parts.data += fmt::format("  {} {}{{}};\n", slot.type, slot.name);
  }
  const std::vector<HostArgument> arguments = host_arguments(kernel, settings, launch);
  for (const HostArgument& each : arguments) parts.add(each);
  std::string call = fmt::format(
      "{}{}<<<dim3({}), dim3({}){}>>>({});\n", parts.structs, kernel.name.substr(0, kernel.name.find('#')),
      launch.layout.grid.text(), launch.layout.block.text(),
      launch.shared_bytes > 0 ? fmt::format(", {}", launch.shared_bytes) : "", fmt::join(parts.passed, ", "));
  for (std::size_t i = 1; i < launch.swapped.size(); ++i)
    call += fmt::format("    std::swap({}, {});\n", arguments[launch.swapped[i - 1]].on_gpu(),
                        arguments[launch.swapped[i]].on_gpu());
  if (!settings.steps.empty() || !launch.counters.empty())
    call = fmt::format("for (int step = 0; step < {}; ++step) {{\n    {}  }}\n", launch.steps, call);
  return fmt::format(R"(#include <cassert>
#include <cfloat>
#include <cstdint>
#include <cstdio>
#include <vector>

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
                     bare_source(program), parts.data, parts.allocate, parts.copy, call, parts.back, parts.release);
}

}  // namespace phasor::lab
