#include "sim/lab/program.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "sim/lab/cpu/run.h"
#include "sim/lab/guard/guard.h"
#include "sim/lab/host/launch_settings.h"
#include "sim/lab/host/reader.h"
#include "sim/lab/parameters.h"
#include "sim/lab/ptx/line_records.h"
#include "sim/lab/ptx/parser.h"
#include "sim/lab/source/device_code.h"
#include "sim/lab/source/messages.h"
#include "sim/lab/source/python.h"

namespace phasor::lab {
namespace {

void read_host_code(const Source& source, host::Reader& reader) {
  source.script.empty() ? reader.read_program(source.text) : reader.read_script(source.script);
}

// In the order of the source. Overloads after the first are called name#2, and so on.
std::vector<Kernel> kernels_in(const ptx::Module& module, const ptx::DebugInfo& types, std::string_view source) {
  std::multimap<int, Kernel> by_line;
  for (const ptx::Function& function : module.functions) {
    const ptx::DebugInfo::Entry* entry = types.find(function.name);
    // CUB brings an empty kernel of its own.
    if (function.is_kernel && entry && entry->is_users)
      by_line.emplace(entry->line, describe_kernel(module, function, types, source));
  }
  std::vector<Kernel> kernels;
  for (std::map<std::string, int> counts; auto& [line, kernel] : by_line) {
    if (const int count = ++counts[kernel.name]; count > 1) kernel.name += fmt::format("#{}", count);
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

// Of several overloads, a launch is of the one whose types are most like its arguments'.
Kernel* kernel_launched(Program& program, const host::Launch& launch, const std::string& symbol) {
  Kernel* best = nullptr;
  int most = -1;
  for (Kernel& kernel : program.kernels) {
    if (symbol.empty() ? bare_name(kernel.name) != bare_name(launch.kernel) : kernel.symbol != symbol) continue;
    int likeness = kernel.slots.size() == launch.arguments.size() ? 100 : 0;
    if (kernel.name.starts_with(scope_of_module(launch.module_line) + "::")) likeness += 1000;
    for (const Parameter& each : kernel.parameters) {
      if (!each.is_variable() && std::cmp_less(each.slot, launch.arguments.size()))
        likeness += launch.arguments[each.slot]->type == each.base_type ? 1 : 0;
    }
    if (likeness > most) best = &kernel;
    most = std::max(most, likeness);
  }
  return best;
}

host::Launch with_defaults(host::Launch launch, const Declaration& kernel, host::Reader& reader) {
  for (std::size_t i = launch.arguments.size(); i < kernel.parameters.size(); ++i) {
    const std::vector<std::string> words = host::words_of(kernel.parameters[i]);
    const std::vector<host::Words> sides = host::split(words, "=");
    launch.arguments.push_back(sides.size() == 2 ? reader.evaluate(sides[1]) : host::unknown());
  }
  return launch;
}

Program describe_program(const Source& source, const DeviceCode& code) {
  const HeaderLines lines(source);
  Program program{.source = code.outline.device_source,
                  .ptx = ptx::with_users_lines(code.ptx, [&](int line) { return lines.number_of(line); }),
                  .cubin = code.cubin,
                  .header_lines = lines};
  for (const int line : lines_that_return(program.source)) program.return_lines.push_back(lines.number_of(line));
  const ptx::DebugInfo types = ptx::read_debug_info(code.debug_ptx);
  program.kernels = kernels_in(ptx::parse(program.ptx), types, program.source);
  program.compiled = !program.kernels.empty();
  host::Reader reader(sizes_of_types(types));
  read_host_code(source, reader);
  for (Kernel& kernel : program.kernels)
    kernel.host_launch =
        host::settings_of({"", {}, host::unknown(), host::unknown(), host::unknown(), {}, reader.symbols}, kernel)
            .settings;
  for (int order = 0; const host::Launch& launch : reader.launches) {
    const auto instance = code.symbols.find(instance_launched(code.outline, launch));
    Kernel* kernel = kernel_launched(program, launch, instance == code.symbols.end() ? "" : instance->second);
    if (!kernel || kernel->host_order > 0) continue;
    kernel->host_order = ++order;
    const auto found = std::ranges::find(code.outline.declarations, bare_name(kernel->name), &Declaration::name);
    const Declaration declared = found == code.outline.declarations.end() ? Declaration{} : *found;
    auto [settings, remarks] = host::settings_of(with_defaults(launch, declared, reader), *kernel);
    kernel->host_launch = std::move(settings);
    if (launch.unreached > 0) continue;
    for (std::string& remark : remarks) program.messages.push_back({declared.first_line, std::move(remark)});
  }
  return program;
}

}  // namespace

const Kernel* Program::find_kernel(std::string_view name) const {
  const auto found = std::ranges::find(kernels, name, &Kernel::name);
  return found == kernels.end() ? nullptr : &*found;
}

Program compile(const Source& source, int architecture) {
  host::Reader reader;
  read_host_code(source, reader);
  const DeviceCode code = compile_device_code(source, reader.launches, architecture);
  Program program = code.ptx.empty() ? Program{} : describe_program(source, code);
  program.messages.insert(program.messages.begin(), code.messages.begin(), code.messages.end());
  if (!program.compiled && std::ranges::none_of(program.messages, &Message::is_error))
    program.messages.push_back(why_no_kernel(source));
  to_users_lines(source, program.messages);
  if (!program.compiled) return program;
  const std::vector<Message> refusals =
      architecture == kNoGpu ? cpu_refusals(program) : guard_refusals(program.ptx, program.kernels);
  for (const auto& [line, text] : refusals) program.messages.push_back({program.header_lines.users_line(line), text});
  return program;
}

Program program_of(const Source& source, std::string_view ptx, std::string_view debug_ptx) {
  return describe_program(
      source, {.outline = outline_of(source.text), .ptx = std::string(ptx), .debug_ptx = std::string(debug_ptx)});
}

}  // namespace phasor::lab
