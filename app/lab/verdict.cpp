#include "app/lab/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/lab/example_results.h"
#include "app/lab/settings.h"
#include "app/lab/values.h"
#include "sim/core/errors.h"
#include "sim/lab/cpu/run.h"

namespace phasor::lab {
namespace {

// Of an array's largest value. Sums in another order differ by about this much.
double relative_tolerance(const Field& field) {
  if (!field.is_real()) return 0;
  return field.bytes == 2 ? 1e-2 : (field.bytes == 4 ? 1e-4 : 1e-10);
}

// It runs on the CPU, as one thread unless its own //> lines say otherwise.
Expected result_of_kernel(const Reference& reference, const Kernel& other, const Kernel& kernel, const Launch& launch) {
  const auto types_of = [](const Kernel& each) {
    std::vector<std::pair<Element, bool>> types;
    for (const Parameter& parameter : each.parameters) {
      if (!parameter.is_variable()) types.emplace_back(parameter.element, parameter.is_array());
    }
    return types;
  };
  if (types_of(other) != types_of(kernel))
    throw InputError(fmt::format("To be checked, it must have the parameters of {}.", other.signature()));
  const Settings written = written_settings(reference.source, other);
  Launch own = launch;
  own.arguments.resize(types_of(kernel).size());
  for (std::size_t i = own.arguments.size(); i < other.parameters.size(); ++i) {
    const Parameter& variable = other.parameters[i];
    const auto same = std::ranges::find(kernel.parameters, variable.name, &Parameter::name);
    const bool is_shared =
        same != kernel.parameters.end() && same->element == variable.element && same->shape == variable.shape;
    own.arguments.push_back(is_shared ? launch.arguments[same - kernel.parameters.begin()]
                                      : value_for(variable, kDeclared, {}));
  }
  const Launch shape = make_launch({},
                                   {.grid = written.grid.empty() ? "1" : written.grid,
                                    .block = written.block.empty() ? "1" : written.block,
                                    .shared = written.shared},
                                   {});
  own.layout = shape.layout;
  own.shared_bytes = shape.shared_bytes;
  Outcome outcome = run_on_cpu(*reference.program, other, std::move(own), 1);
  if (!outcome.failure.empty())
    throw InputError(fmt::format("It could not be checked, since {} failed. {}", other.name, outcome.failure));
  outcome.arguments.resize(types_of(kernel).size());
  return {std::move(outcome.arguments)};
}

struct Differences {
  std::size_t count = 0;
  std::size_t first = 0;
};

Differences differences_between(const Array& right, const Array& found, double absolute, bool is_relative) {
  std::vector<long double> tolerances(right.element.lanes, absolute);
  for (int lane = 0; is_relative && lane < right.element.lanes; ++lane) {
    const double share = relative_tolerance(right.element.lane(lane));
    for (std::size_t i = 0; share > 0 && i < right.count(); ++i) {
      if (std::isfinite(right.at(i, lane)))
        tolerances[lane] = std::max(tolerances[lane], share * std::abs(right.at(i, lane)));
    }
  }
  Differences differences;
  for (std::size_t i = right.count(); i-- > 0;) {
    bool same = true;
    for (int lane = 0; lane < right.element.lanes; ++lane) {
      const long double a = right.at(i, lane);
      const long double b = found.at(i, lane);
      same = same && (a == b || std::abs(a - b) <= tolerances[lane] || (std::isnan(a) && std::isnan(b)));
    }
    if (!same) differences = {differences.count + 1, i};
  }
  return differences;
}

Verdict compare(const Expected& expected, const std::string& whose, bool is_relative, const Kernel& kernel,
                const std::vector<Array>& found) {
  std::size_t strays = 0;
  bool is_exact = true;
  for (std::size_t a = 0; a < expected.arguments.size(); ++a) {
    const Array& right = expected.arguments[a];
    if (right.shape.empty() || right == found[a]) continue;
    if (right.count() != found[a].count()) return {false, "The host cannot check arrays of these sizes."};
    const auto [count, first] = differences_between(right, found[a], expected.tolerance, is_relative);
    is_exact = false;
    strays += count;
    if (static_cast<double>(count) <= expected.strays * static_cast<double>(right.count())) continue;
    return {false, fmt::format("Differs from {} in {} of {}: {}[{}] is {}, not {}.", whose, count, right.count(),
                               kernel.parameters[a].name, first, found[a].text(first), right.text(first))};
  }
  if (strays > 0) return {true, fmt::format("Matches {}, but for rounding in {} pixels.", whose, strays)};
  if (expected.tolerance > 0) return {true, fmt::format("Matches {} to {}.", whose, expected.tolerance)};
  return {true, fmt::format("Matches {}{}.", whose, is_exact || !is_relative ? " exactly" : ", but for rounding")};
}

}  // namespace

// One that has arguments of its own is a kernel like any other, and may just share the name of one of our functions.
const Kernel* Reference::kernel() const {
  const Kernel* found = program->find_kernel(name);
  return found && written_settings(source, *found).values.empty() ? found : nullptr;
}

void require_working(const Reference& reference, const Kernel& kernel, const Launch& launch) {
  const Kernel* other = reference.kernel();
  other ? result_of_kernel(reference, *other, kernel, launch) : example_result(reference.name, kernel, launch);
}

std::optional<Verdict> verify(const Reference& reference, const Kernel& kernel, const Launch& launch,
                              const Outcome& outcome) {
  if (reference.name.empty()) return std::nullopt;
  try {
    const Kernel* other = reference.kernel();
    if (!other)
      return compare(example_result(reference.name, kernel, launch), "the host's result", false, kernel,
                     outcome.arguments);
    return compare(result_of_kernel(reference, *other, kernel, launch), "the result of " + other->name, true, kernel,
                   outcome.arguments);
  } catch (const InputError& error) {
    return Verdict{false, error.what()};
  }
}

}  // namespace phasor::lab
