#include "sim/lab/guard/guard.h"

#include <fmt/format.h>

#include <cstdlib>

#include "sim/core/text.h"
#include "sim/lab/guard/function_guard.h"
#include "sim/lab/ptx/origins.h"
#include "sim/lab/ptx/parser.h"
#include "sim/lab/trace.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kRecursionBytes = 8192;  // eight times CUDA's usual stack
constexpr std::size_t kSavedRegisterBytes = 1024;
constexpr std::size_t kLibraryStackBytes = 2048;  // for the guard's own functions, printf and malloc

Target target_of(const ptx::Variable& variable, const GuardSettings& settings) {
  return {.symbol = variable.name,
          .name = variable_name(variable.name),
          .space = variable.space,
          .bytes = variable.is_dynamic ? settings.shared_bytes : variable.bytes,
          .is_dynamic = variable.is_dynamic};
}

Targets arrays_of(const ptx::Function& entry, const Kernel& kernel, const GuardSettings& settings) {
  Targets arrays;
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    if (!parameter.is_pointer()) continue;
    const std::string& holder = parameter.is_variable() ? parameter.variable : entry.parameters.at(parameter.slot).name;
    arrays[array_behind(holder, parameter.offset)] = {
        .symbol = parameter.is_variable() ? "" : fmt::format("{}+{}", holder, parameter.offset),
        .name = parameter.name,
        .bytes = settings.arguments.at(i).bytes,
        .element_bytes = parameter.element.size(),
        .address = settings.arguments[i].handle,
        .bytes_before = settings.arguments[i].bytes_before};
  }
  return arrays;
}

// Those whose address is taken, in an instruction or in a table of virtual functions.
std::vector<ptx::Function> pointed_to(const ptx::Module& module) {
  std::set<std::string_view> words;
  const auto add = [&](std::string_view text) {
    std::ranges::copy(ptx::words_in(text), std::inserter(words, words.end()));
  };
  for (const ptx::Variable& variable : module.variables) add(variable.text);
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Statement& statement : function.body) {
      if (statement.operation() != "call") add(statement.text);
    }
  }
  std::vector<ptx::Function> found;
  for (const ptx::Function& each : module.functions) {
    if (each.is_defined && !each.is_kernel && words.contains(each.name))
      found.push_back({.name = each.name, .results = each.results, .parameters = each.parameters});
  }
  return found;
}

// No less than a function takes of the stack, even if none of its registers fit.
std::size_t largest_frame(const ptx::Function& function) {
  std::size_t bytes = kSavedRegisterBytes;
  for (const ptx::Statement& statement : function.body) {
    if (statement.operation() == ".local" || statement.operation() == ".param") bytes += declared_by(statement).bytes;
    if (statement.operation() != ".reg") continue;
    const std::size_t range = statement.text.find('<');  // as in %r<12>
    bytes +=
        8 * (range == kNotFound ? statement.operands.size() : std::strtoul(&statement.text[range + 1], nullptr, 0));
  }
  return bytes;
}

// Sets how deep calls may go. Returns the stack that they then need.
std::size_t bound_recursion(const ptx::Module& module, GuardContext& context) {
  bool recursive = !context.pointed_to.empty();
  std::size_t frame = 0;
  std::size_t arrays = 0;
  for (const ptx::Function& function : module.functions) {
    if (function.is_kernel) continue;
    recursive = recursive || module.reachable_from({function.name}).contains(function.name);
    frame = std::max(frame, largest_frame(function));
    for (const ptx::Statement& statement : function.body)
      arrays += statement.operation() == ".local" ? declared_by(statement).bytes : 0;
  }
  if (!recursive) return 0;
  context.deepest_call = kRecursionBytes + arrays;
  // A call is checked from within its caller's frame, and the callee has one too.
  return context.deepest_call + 2 * frame + kLibraryStackBytes;
}

GuardedKernel guard_module(ptx::Module module, const Kernel& kernel, const GuardSettings& settings) {
  module.keep_only({kernel.symbol});
  module.hoist_shared_variables();
  // The host copies what it needs, so no memory has to move between the two by itself.
  for (ptx::Variable& variable : module.variables) {
    constexpr std::string_view kManaged = ".attribute(.managed)";
    if (const std::size_t at = variable.text.find(kManaged); at != kNotFound) variable.text.erase(at, kManaged.size());
  }
  GuardContext context{.module = module, .pointed_to = pointed_to(module), .tracing = settings.tracing};
  for (const ptx::Variable& variable : module.variables)
    context.variables[variable.name] = target_of(variable, settings);
  for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
    if (parameter.passing == Parameter::Passing::texture)
      context.textures.emplace(parameter.texture_axes, settings.arguments.at(i).handle);
    ++i;
  }
  const std::size_t stack_bytes = bound_recursion(module, context);
  ptx::Module guarded{module.header, module.variables, {}};
  for (const ptx::Function& function : module.functions) {
    const Targets arrays = function.is_kernel ? arrays_of(function, kernel, settings) : Targets();
    guarded.functions.push_back(function.is_defined ? guard_function(function, arrays, context) : function);
  }
  guarded.link(ptx::parse(embedded_bytes(guard_runtime(), "runtime")));
  guarded.keep_only({kernel.symbol, kReportSymbol, kTraceSymbol});
  return {guarded.text(), std::move(context.sites), stack_bytes};
}

}  // namespace

GuardedKernel guard(std::string_view ptx, const Kernel& kernel, const GuardSettings& settings) {
  try {
    return guard_module(ptx::parse(ptx), kernel, settings);
  } catch (const InputError& error) {
    const auto* known = dynamic_cast<const Unguardable*>(&error);
    throw Unguardable(fmt::format("The lab will not launch {} on a GPU, since it cannot guard {} against a fault.",
                                  kernel.name, error.what()),
                      known ? known->line : 0);
  }
}

std::vector<Message> guard_refusals(std::string_view ptx, const std::vector<Kernel>& kernels) {
  std::vector<Message> refusals;
  for (const Kernel& kernel : kernels) {
    try {
      guard(ptx, kernel, {std::vector<GuardSettings::Argument>(kernel.parameters.size())});
    } catch (const Unguardable& error) {
      refusals.push_back({std::max(1, error.line), fmt::format("warning: {}", error.what())});
    }
  }
  return refusals;
}

}  // namespace phasor::lab
