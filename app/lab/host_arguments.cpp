#include "app/lab/host_arguments.h"

#include <algorithm>

#include "app/lab/values.h"
#include "sim/core/text.h"

namespace phasor::lab {
namespace {

std::string as_identifier(std::string name) {
  std::ranges::replace(name, '.', '_');
  return name;
}

}  // namespace

bool HostArgument::is(std::string_view filling) const {
  return lowercase(trimmed(typed.substr(0, typed.find(':')))) == filling;
}
bool HostArgument::is_file() const { return lowercase(typed).find(".npy") != kNotFound; }
std::string HostArgument::on_gpu() const { return "d_" + as_identifier(parameter.name); }
std::string HostArgument::on_host() const { return "h_" + as_identifier(parameter.name); }

std::string HostArgument::numbers() const {
  std::string all;
  for (std::size_t i = 0; i < array.count(); ++i) all += (i > 0 ? ", " : "") + array.text(i);
  return all;
}

// A variable that keeps what its source gives it needs no host code.
std::vector<HostArgument> host_arguments(const Kernel& kernel, const Settings& settings, const Launch& launch) {
  std::vector<HostArgument> all;
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    const std::string_view typed =
        settings.values.contains(parameter.name) ? trimmed(settings.values.at(parameter.name)) : kDeclared;
    if (same_word(typed, kDeclared)) continue;
    all.push_back({parameter, launch.arguments[i], std::string(typed), std::ranges::count(launch.counters, i) > 0,
                   !parameter.read_only || std::ranges::count(launch.swapped, i) > 0});
  }
  return all;
}

std::string bare_source(const Program& program) {
  std::string source = program.source.find("cub::") == kNotFound ? "" : "#include <cub/cub.cuh>\n";
  if (program.source.find("curand") != kNotFound) source += "#include <curand_kernel.h>\n";
  for (const std::string_view line : lines_of(program.source)) {
    if (setting_in(line) || (trimmed(line).empty() && (source.empty() || source.ends_with("\n\n")))) continue;
    source.append(trimmed(line).empty() ? "" : line).append("\n");
  }
  return std::string(trimmed(source));
}

}  // namespace phasor::lab
