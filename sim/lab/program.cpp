#include "sim/lab/program.h"

#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "sim/core/cuda/compiler.h"
#include "sim/core/processor.h"
#include "sim/core/text.h"
#include "sim/lab/outline.h"

namespace phasor::lab {
namespace {

using Kind = Declaration::Kind;

constexpr std::size_t kNowhere = std::string_view::npos;

Compilation run_compiler(const std::string& source, int architecture) {
  if constexpr (kCudaBuilt) {
    return compile_cuda(source, lab_headers(), architecture,
                        {"--pre-include=prelude", "--device-as-default-execution-space", "--no-cache"});
  }
  throw std::runtime_error("this Phasor was built without CUDA, so it has no compiler");
}

// NVRTC writes "kernel.cu(12): error: ...", and quotes the line below that.
std::vector<Message> read_log(std::string_view log) {
  constexpr std::string_view kStart = "kernel.cu(";
  std::vector<Message> messages;
  for (std::string_view line : lines_of(log)) {
    Message message{1, {}};
    if (line.starts_with(kStart)) {
      std::from_chars(std::to_address(line.begin() + kStart.size()), std::to_address(line.end()), message.line);
      line = line.substr(line.find(':') + 1);
    } else if (line.starts_with(' ') || line.find("error") == kNowhere || line.find(':') == kNowhere) {
      continue;
    }
    const std::size_t colon = line.find(':');
    const char* level =
        line.substr(0, colon).find("error") != kNowhere || line.starts_with("ptxas") ? "error" : "warning";
    if (line.substr(0, colon).find("note") != kNowhere) level = "note";
    message.text = fmt::format("{}: {}", level, trimmed(line.substr(colon + 1)));
    messages.push_back(message);
  }
  return messages;
}

std::string lines_taken_by(const Declaration& found) {
  return found.first_line == found.last_line ? fmt::format("line {}", found.first_line)
                                             : fmt::format("lines {} to {}", found.first_line, found.last_line);
}

// Says what to do about errors that come of pasting a whole program.
void add_advice(const Outline& outline, std::vector<Message>& messages) {
  const std::vector<Message> errors = messages;
  const auto any_error = [&](const auto& matches) {
    return std::ranges::any_of(errors, [&](const Message& each) { return each.is_error() && matches(each); });
  };
  const auto says = [&](const std::string& words) {
    return any_error([&](const Message& error) { return error.text.find(words) != kNowhere; });
  };
  const bool has_host_code = std::ranges::count(outline.declarations, Kind::host_function, &Declaration::kind) > 0;
  for (const Declaration& found : outline.declarations) {
    const auto note = [&](const std::string& text) { messages.push_back({found.first_line, "note: " + text}); };
    const bool common = std::ranges::any_of(
        std::array{"<std", "<cstd", "math", "iostream", "cuda.h", "cuda_runtime", "launch_param", "time", "<vector"},
        [&](const char* part) { return found.name.find(part) != kNowhere; });
    if (found.kind == Kind::include && !common && (says("undefined") || says("namespace")))
      note(found.name + " was skipped, since the lab reads no headers; paste in what the kernel needs from it");
    if (found.kind == Kind::host_function && says(fmt::format("\"{}\" is undefined", found.name)))
      note(found.name + "() is a host function; put __device__ before it, so that a kernel can call it");
    if (found.kind == Kind::other && has_host_code && any_error([&](const Message& error) {
          return error.line >= found.first_line && error.line <= found.last_line;
        }))
      note(fmt::format("if only the host's code needs it, remove {}", lines_taken_by(found)));
  }
}

std::string demangled(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  return text && symbol.starts_with("_Z") ? text.get() : symbol;
}

std::vector<std::string> entries_of(std::string_view ptx) {
  std::vector<std::string> symbols;
  for (const std::string_view line : lines_of(ptx)) {
    const std::size_t at = line.find(".entry ");
    if (line.starts_with('.') && at != kNowhere) symbols.emplace_back(line.substr(at + 7, line.find('(') - at - 7));
  }
  return symbols;
}

// The compiler writes "float const*".
Parameter parameter_of(std::string_view type) {
  Parameter parameter;
  parameter.is_array = type.ends_with('*');
  parameter.read_only = !parameter.is_array || type.find(" const") != kNowhere;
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

// From the last bracket of such as "void scale<float>(float const*, float)".
std::vector<Parameter> parameters_in(std::string_view signature) {
  std::vector<Parameter> parameters;
  int depth = 0;
  for (std::size_t end = signature.rfind(')'), at = end; at != kNowhere && depth >= 0 && at > 0;) {
    const char letter = signature[--at];
    depth += (letter == ')' || letter == '>' ? 1 : 0) - (letter == '(' || letter == '<' ? 1 : 0);
    if (depth > 0 || (depth == 0 && letter != ',')) continue;
    if (end > at + 1)
      parameters.insert(parameters.begin(), parameter_of(trimmed(signature.substr(at + 1, end - at - 1))));
    end = at;
  }
  return parameters;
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

Kernel describe(const std::string& symbol, const Outline& outline, int architecture) {
  const std::string signature = demangled(symbol);
  Kernel kernel{
      signature.substr(0, signature.find('(', 1)), symbol,
      parameters_in(signature == symbol ? signature_of_plain(symbol, outline.device_source, architecture) : signature)};
  if (kernel.name.starts_with("void ")) kernel.name.erase(0, 5);
  std::string plain = kernel.name.substr(0, kernel.name.find('<'));
  plain.erase(0, plain.rfind(':') + 1);
  for (std::size_t i = 0; Parameter& parameter : kernel.parameters) parameter.name = fmt::format("arg{}", i++);
  for (const Declaration& found : outline.declarations) {
    if (found.kind != Kind::kernel || found.name != plain || found.parameters.size() != kernel.parameters.size())
      continue;
    for (std::size_t i = 0; const std::string& name : found.parameters) {
      if (Parameter& parameter = kernel.parameters[i++]; !name.empty() && !Element::named(name)) parameter.name = name;
    }
  }
  return kernel;
}

Message why_no_kernel(const Outline& outline) {
  for (const Declaration& found : outline.declarations) {
    if (found.kind != Kind::kernel || !found.is_template) continue;
    return {found.first_line, fmt::format("error: {0} is a template; below it, name the types to use, as in: template "
                                          "__global__ void {0}<float>(float*);",
                                          found.name)};
  }
  return {1, "error: there is no kernel here; one starts with __global__ void"};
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
  Program program{false, read_log(made.log), {}, outline.device_source, std::move(made.ptx), std::move(made.cubin)};
  if (!made.succeeded) {
    if (std::ranges::none_of(program.messages, &Message::is_error))
      program.messages.push_back({1, "error: " + made.log});
    add_advice(outline, program.messages);
    return program;
  }
  for (const std::string& symbol : entries_of(program.ptx))
    program.kernels.push_back(describe(symbol, outline, architecture));
  const auto line_of = [&](const Kernel& kernel) {
    const auto found = std::ranges::find(outline.declarations, kernel.name, &Declaration::name);
    return found - outline.declarations.begin();
  };
  std::ranges::stable_sort(program.kernels, {}, line_of);
  program.compiled = !program.kernels.empty();
  if (!program.compiled) program.messages.push_back(why_no_kernel(outline));
  return program;
}

}  // namespace phasor::lab
