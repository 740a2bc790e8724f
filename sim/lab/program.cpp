#include "sim/lab/program.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "sim/core/cuda/compiler.h"
#include "sim/core/processor.h"
#include "sim/core/text.h"
#include "sim/lab/guard/guard.h"
#include "sim/lab/messages.h"
#include "sim/lab/ptx/parser.h"

namespace phasor::lab {
namespace {

using Kind = Declaration::Kind;

Compilation run_compiler(const std::string& source, int architecture) {
  if constexpr (kCudaBuilt) {
    return compile_cuda(
        source, lab_headers(), architecture,
        {"--pre-include=prelude", "--device-as-default-execution-space", "--no-cache", "--generate-line-info"});
  }
  throw std::runtime_error("this Phasor was built without CUDA, so it has no compiler");
}

std::vector<std::string> entries_of(std::string_view ptx) {
  std::vector<std::string> symbols;
  for (const std::string_view line : lines_of(ptx)) {
    const std::size_t at = line.find(".entry ");
    if (line.starts_with('.') && at != kNotFound) symbols.emplace_back(line.substr(at + 7, line.find('(') - at - 7));
  }
  return symbols;
}

// The compiler writes "float const*".
Parameter parameter_of(std::string_view type) {
  Parameter parameter;
  parameter.is_array = type.ends_with('*');
  parameter.read_only = !parameter.is_array || type.find(" const") != kNotFound;
  parameter.base_type = type.substr(
      0, std::min({type.find(" const"), type.find(" volatile"), type.size() - (parameter.is_array ? 1 : 0)}));
  const std::optional<Element> element = Element::named(parameter.base_type);
  parameter.element = element.value_or(Element{});
  parameter.usable = element && std::ranges::count(type, '*') <= 1;
  parameter.type = parameter.usable && parameter.is_array
                       ? (parameter.read_only ? "const " : "") + parameter.base_type + "*"
                       : std::string(type);
  return parameter;
}

// From such as "void scale<float>(float const*, float)". The parameters are in its last bracket.
Kernel kernel_of(std::string_view signature) {
  Kernel kernel;
  std::vector<Parameter>& parameters = kernel.parameters;
  int depth = 0;
  std::size_t end = signature.rfind(')');
  for (std::size_t at = end; at != kNotFound && depth >= 0 && at > 0;) {
    const char letter = signature[--at];
    depth += (letter == ')' || letter == '>' ? 1 : 0) - (letter == '(' || letter == '<' ? 1 : 0);
    if (depth > 0 || (depth == 0 && letter != ',')) continue;
    if (end > at + 1)
      parameters.insert(parameters.begin(), parameter_of(trimmed(signature.substr(at + 1, end - at - 1))));
    end = at;
  }
  kernel.name = signature.substr(0, end);
  if (kernel.name.starts_with("void ")) kernel.name.erase(0, 5);
  return kernel;
}

// An extern "C" name has no types in it, but that of a template which is given its type has.
std::string signature_of_plain(const std::string& name, const std::string& source, int architecture) {
  const std::string probe = fmt::format(
      "{}\n\ntemplate <class> __global__ void phasor_probe() {{}}\n"
      "template __global__ void phasor_probe<decltype({})>();\n",
      source, name);
  for (const std::string& symbol : entries_of(run_compiler(probe, architecture).ptx)) {
    const std::string text = demangled(symbol);
    if (text.starts_with("void phasor_probe<")) return text.substr(0, text.rfind('>'));
  }
  return "(unknown)";
}

// Of several overloads, the one whose types read most like the compiler's.
const Declaration* declaration_of(const Kernel& kernel, const Outline& outline) {
  std::string plain = kernel.name.substr(0, kernel.name.find('<'));
  plain.erase(0, plain.rfind(':') + 1);
  const std::size_t declared = std::max<std::size_t>(1, kernel.parameters.size());  // () is read as one without a name
  const Declaration* best = nullptr;
  int most = -1;
  for (const Declaration& found : outline.declarations) {
    if (found.kind != Kind::kernel || found.name != plain || found.parameters.size() != declared) continue;
    int likeness = 0;
    for (std::size_t i = 0; const Parameter& compiled : kernel.parameters) {
      const std::string& type = found.parameters[i++].words;
      likeness += type.find(' ' + compiled.base_type + ' ') != kNotFound ? 1 : 0;
      likeness += (type.find('*') != kNotFound) == compiled.is_array ? 1 : 0;
    }
    if (likeness >= most) best = &found;  // a definition comes after its prototype
    most = std::max(most, likeness);
  }
  return best;
}

// In the order of the source. Overloads after the first are called name#2, and so on.
std::vector<Kernel> kernels_in(std::string_view ptx, const Outline& outline, int architecture) {
  std::multimap<int, Kernel> by_line;
  for (const std::string& symbol : entries_of(ptx)) {
    const std::string signature = demangled(symbol);
    Kernel kernel =
        kernel_of(signature == symbol ? signature_of_plain(symbol, outline.device_source, architecture) : signature);
    if (signature == symbol) kernel.name = symbol;
    kernel.symbol = symbol;
    const Declaration* found = declaration_of(kernel, outline);
    for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
      const std::string name = found ? found->parameters[i].name : "";
      kernel.parameters[i].name = name.empty() || Element::named(name) ? fmt::format("arg{}", i) : name;
    }
    by_line.emplace(found ? found->first_line : std::numeric_limits<int>::max(), std::move(kernel));
  }
  std::vector<Kernel> kernels;
  for (std::map<std::string, int> counts; auto& [line, kernel] : by_line) {
    if (const int count = ++counts[kernel.name]; count > 1) kernel.name += fmt::format("#{}", count);
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

}  // namespace

std::string Kernel::signature() const {
  std::vector<std::string> parts;
  for (const Parameter& parameter : parameters) parts.push_back(parameter.type + " " + parameter.name);
  return fmt::format("{}({})", name, fmt::join(parts, ", "));
}

Program compile(const std::string& source, int architecture) {
  const Outline outline = outline_of(source);
  Compilation made = run_compiler(outline.device_source, architecture);
  Program program{.messages = read_log(made.log),
                  .source = outline.device_source,
                  .ptx = made.ptx,
                  .listing = ptx::without_line_records(made.ptx),
                  .cubin = std::move(made.cubin)};
  if (!made.succeeded) {
    if (std::ranges::none_of(program.messages, &Message::is_error))
      program.messages.push_back({1, "error: " + made.log});
    add_advice(outline, program.messages);
    return program;
  }
  program.kernels = kernels_in(program.ptx, outline, architecture);
  std::ranges::copy(guard_refusals(program.ptx, program.kernels), std::back_inserter(program.messages));
  program.compiled = !program.kernels.empty();
  if (!program.compiled) program.messages.push_back(why_no_kernel(outline));
  return program;
}

}  // namespace phasor::lab
