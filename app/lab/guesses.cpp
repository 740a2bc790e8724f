#include "app/lab/guesses.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "app/lab/values.h"
#include "app/lab/verdict.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::lab {
namespace {

using Passing = Parameter::Passing;

constexpr std::size_t kLongestDeclaredList = 32;

// A size that suits all the arrays of a kernel, and the numbers that tell it to the kernel.
struct Extent {
  int axes = 1;
  std::int64_t side = 16;
  std::int64_t count = 256;
  bool has_sides = false;  // several parameters give lengths, so none is the whole count

  [[nodiscard]] std::string shape(int wanted_axes) const {
    return wanted_axes < 2 ? std::to_string(count) : fmt::format("{}", fmt::join(std::vector(wanted_axes, side), "x"));
  }
};

std::string plain_name(const Parameter& parameter) {
  std::string name = lowercase(parameter.name.substr(parameter.name.rfind('.') + 1));
  std::erase(name, '_');
  return name;
}

bool is_whole_number(const Parameter& parameter) {
  return !parameter.is_array() && (parameter.element.kind == 'i' || parameter.element.kind == 'u');
}

bool names_side(const Parameter& parameter) {
  const std::string name = plain_name(parameter);
  const bool is_short =
      std::string_view(" w h m k nx ny nz dim dimx dimy dimz lda ldb ldc pitch ").find(' ' + name + ' ') != kNotFound;
  return is_whole_number(parameter) &&
         (is_short || std::ranges::any_of(std::array{"width", "height", "depth", "rows", "cols", "columns"},
                                          [&](const char* part) { return name.find(part) != kNotFound; }));
}

bool names_count(const Parameter& parameter) {
  const std::string name = plain_name(parameter);
  return is_whole_number(parameter) &&
         (name == "n" || name == "size" || name == "count" || name.starts_with("len") || name.starts_with("num") ||
          name.starts_with("nelem") || name == "arraysize" || name == "total");
}

Triple block_in(const Settings& settings) {
  try {
    return make_launch({}, {.block = settings.block}, {}).layout.block;
  } catch (const InputError&) {
    return {};  // the launch will say what is wrong with it
  }
}

Extent extent_for(const Kernel& kernel, Settings& settings) {
  const bool is_picture = std::ranges::count(kernel.parameters, "uchar4*", &Parameter::type) > 0;
  const int axes = std::max(kernel.axes, is_picture ? 2 : 1);
  if (settings.block.empty()) settings.block = axes == 1 ? "256" : (axes == 2 ? "16,16" : "8,8,8");
  const Triple block = block_in(settings);
  Extent extent{std::max(axes, block.y > 1 ? 2 : 1)};
  extent.has_sides = extent.axes > 1 || std::ranges::any_of(kernel.parameters, names_side);
  if (extent.axes > 1) extent.side = is_picture ? 512 : std::max({extent.side, block.x, block.y, block.z});
  if (extent.axes == 1)
    extent.side = std::llround(std::sqrt(static_cast<double>(std::max(extent.count, block.x))) - 0.49);
  extent.count = extent.axes == 1 ? std::max(extent.count, block.x) : std::llround(std::pow(extent.side, extent.axes));
  return extent;
}

std::string likely_number(const Parameter& parameter, const Extent& extent) {
  std::int64_t value = 1;
  if (names_side(parameter)) value = extent.side;
  if (names_count(parameter)) value = extent.has_sides ? extent.side : extent.count;
  return fmt::format(
      "{}", fmt::join(std::vector(parameter.element.lanes, parameter.element.lane().can_hold(value) ? value : 1), ","));
}

void guess_values(const Kernel& kernel, Settings& settings) {
  const std::vector<Parameter>& all = kernel.parameters;
  const Extent extent = extent_for(kernel, settings);
  const bool has_input =
      std::ranges::any_of(all, [](const Parameter& each) { return each.passing != Passing::value && each.read_only; });
  auto arrays_left = std::ranges::count_if(all, &Parameter::is_pointer);
  const bool is_alone = arrays_left == 1;
  for (const Parameter& parameter : all) {
    // Without const to go by, the last of several arrays is the output.
    arrays_left -= parameter.is_pointer() ? 1 : 0;
    const bool is_input =
        has_input ? parameter.read_only : (arrays_left > 0 || (is_alone && parameter.type != "uchar4*"));
    std::string text = likely_number(parameter, extent);
    if (parameter.passing != Passing::value) {
      const std::string shape = parameter.shape.size() == 1
                                    ? fmt::format("{0}x{0}", parameter.shape[0])
                                    : extent.shape(std::max(extent.axes, parameter.texture_axes));
      text = fmt::format("{}:{}", is_input || is_random_state(parameter.element) ? "random" : "zeros", shape);
    } else if (parameter.is_array()) {
      text = parameter.read_only ? "random" : "zeros";
    }
    settings.values.try_emplace(parameter.name, parameter.declared.empty() ? text : declared_text(parameter));
  }
  if (kernel.has_dynamic_shared && settings.shared.empty())
    settings.shared = std::to_string(std::min<std::int64_t>(16 * block_in(settings).count(), kMostSharedBytes / 2));
}

// The host's grid suits the host's block and arrays, and may not suit others.
bool differs_in_size(const Settings& given, const Settings& host, const Kernel& kernel,
                     const std::filesystem::path& folder) {
  if (!given.block.empty() && block_in(given) != block_in(host)) return true;
  return std::ranges::any_of(kernel.parameters, [&](const Parameter& parameter) {
    const auto own = given.values.find(parameter.name);
    const auto other = host.values.find(parameter.name);
    if (!parameter.is_pointer() || own == given.values.end() || other == host.values.end() ||
        own->second == other->second)
      return false;
    try {
      return value_for(parameter, own->second, folder).count() != value_for(parameter, other->second, folder).count();
    } catch (const InputError&) {
      return false;
    }
  });
}

}  // namespace

Settings completed(Settings settings, const Kernel& kernel, const std::filesystem::path& folder) {
  std::erase_if(settings.values, [&](const auto& value) {
    return std::ranges::count(kernel.parameters, value.first, &Parameter::name) == 0;
  });
  Settings host;
  for (const auto& [name, text, is_guess] : kernel.host_launch) {
    const auto option = std::ranges::find(kOptions, name, &decltype(kOptions)::value_type::first);
    (option == kOptions.end() ? host.values[name] : host.*option->second) = text;
  }
  if (settings.grid.empty() && (host.grid.empty() || differs_in_size(settings, host, kernel, folder)))
    settings.grid = "auto";
  for (const auto& [name, member] : kOptions) {
    if ((settings.*member).empty()) settings.*member = host.*member;
  }
  // For the user's own arrays the block is not guessed, so that a command means the same whatever the kernel.
  const auto is_given = [&](const Parameter& each) { return each.is_pointer() && settings.values.contains(each.name); };
  if (settings.block.empty() && std::ranges::any_of(kernel.parameters, is_given)) settings.block = "256";
  settings.values.merge(host.values);
  guess_values(kernel, settings);
  return settings;
}

std::string declared_text(const Parameter& variable) {
  const Element& element = variable.element;
  std::vector<std::string> numbers;
  for (std::size_t start = 0; start < variable.declared.size(); start += element.size()) {
    for (int lane = 0; lane < element.lanes; ++lane) {
      if (numbers.size() == kLongestDeclaredList || !std::isfinite(element.lane(lane).read(&variable.declared[start])))
        return std::string(kDeclared);
      numbers.push_back(element.lane(lane).text(&variable.declared[start]));
    }
  }
  return fmt::format("{}{}{}", variable.is_array() ? "[" : "", fmt::join(numbers, ","), variable.is_array() ? "]" : "");
}

bool is_reference(const Kernel& kernel, const Program& program, std::string_view source) {
  return std::ranges::any_of(program.kernels, [&](const Kernel& other) {
    return Reference{written_settings(source, other).verify, &program, source}.kernel() == &kernel;
  });
}

const Kernel& first_kernel(const Program& program, std::string_view source) {
  return *std::ranges::min_element(program.kernels, {}, [&](const Kernel& each) {
    return std::pair(is_reference(each, program, source), each.host_order != 1);
  });
}

}  // namespace phasor::lab
