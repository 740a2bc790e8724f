#include "sim/lab/source/instances.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/core/text.h"
#include "sim/lab/host/words.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kMostInstances = 16;

bool is_template_kernel(const Declaration& found) {
  return found.kind == Declaration::Kind::kernel && !found.template_parameters.empty();
}

const Declaration* template_named(const Outline& outline, std::string_view name) {
  const auto found = std::ranges::find_if(outline.declarations, [&](const Declaration& each) {
    return is_template_kernel(each) && each.name == bare_name(name);
  });
  return found == outline.declarations.end() ? nullptr : &*found;
}

// "int" from "vector<int, Allocator<int>>".
std::string first_argument_of(const std::string& type) {
  const std::vector<std::string> words = host::words_of(type.substr(type.find('<')));
  const std::vector<host::Words> arguments = host::split(host::inside(words), ",", true);
  return arguments.empty() ? "" : fmt::format("{}", fmt::join(arguments[0], " "));
}

// A type that is not written out is that of an argument.
std::string expression_for(const Declaration& kernel, const host::Launch& launch) {
  std::vector<std::string> arguments = launch.template_arguments;
  for (std::size_t i = arguments.size(); i < kernel.template_parameters.size(); ++i) {
    const Declaration::TemplateParameter& wanted = kernel.template_parameters[i];
    std::string type;
    for (std::size_t k = 0; type.empty() && k < std::min(kernel.parameters.size(), launch.arguments.size()); ++k) {
      const std::string& words = kernel.parameters[k];
      if (words.find(' ' + wanted.name + ' ') != kNotFound && words.find('<') == kNotFound)
        type = launch.arguments[k]->type;
    }
    if (type.find("vector<") != kNotFound) type = first_argument_of(type);
    if (type.empty() && wanted.has_default) break;
    arguments.push_back(wanted.is_type ? (type.empty() ? "float" : type) : "32");
  }
  return fmt::format("{}{}<{}>", kernel.scope, kernel.name, fmt::join(arguments, ", "));
}

}  // namespace

std::string bare_name(std::string_view name) {
  name = name.substr(0, name.find_first_of("<#"));
  return std::string(name.substr(name.rfind(':') + 1));
}

std::string instance_launched(const Outline& outline, const host::Launch& launch) {
  const Declaration* kernel = template_named(outline, launch.kernel);
  if (!kernel) return {};
  return launch.kernel.find('<') != kNotFound ? launch.kernel : expression_for(*kernel, launch);
}

std::vector<Instance> instances_of(const Outline& outline, const std::vector<host::Launch>& launches,
                                   const std::vector<std::string>& named) {
  std::vector<Instance> instances;
  const auto add = [&](const std::string& expression, bool is_guess) {
    const Declaration* kernel = template_named(outline, expression);
    if (kernel && instances.size() < kMostInstances &&
        std::ranges::count(instances, expression, &Instance::expression) == 0)
      instances.push_back({expression, kernel->first_line, is_guess});
  };
  for (const std::string& expression : named) add(expression, false);
  for (const host::Launch& launch : launches) add(instance_launched(outline, launch), false);
  for (const Declaration& found : outline.declarations) {
    const bool has_one =
        std::ranges::any_of(instances,
                            [&](const Instance& each) { return bare_name(each.expression) == found.name; }) ||
        std::ranges::any_of(outline.declarations,
                            [&](const Declaration& each) { return each.is_instance && each.name == found.name; });
    if (is_template_kernel(found) && !has_one) add(expression_for(found, {}), true);
  }
  return instances;
}

}  // namespace phasor::lab
