#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/lab/settings.h"
#include "app/lab/values.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

// Turns settings into a launch.
namespace phasor::lab {
namespace {

constexpr std::int64_t kMostSteps = 10'000'000;
constexpr std::int64_t kSeedsApart = 1000;
constexpr std::int64_t kMostBlocks = 2'147'483'647;

Triple triple_of(const std::string& text) {
  std::vector<std::string> axes = axes_of(text);
  if (axes.size() > 3) throw InputError("write one to three numbers, as in 256 or 16,16");
  axes.resize(3, "1");
  return {whole_number(axes[0], 1, kMostBlocks), whole_number(axes[1], 1, 65535), whole_number(axes[2], 1, 65535)};
}

Triple block_of(const std::string& text) {
  const Triple block = triple_of(text);
  if (block.count() > kMostThreadsInBlock) {
    throw InputError(
        fmt::format("{} threads do not fit in one block. A block is one classroom, and it seats {} at most; use more "
                    "blocks of fewer threads",
                    block.count(), kMostThreadsInBlock));
  }
  if (block.z > 64) throw InputError("a block can be 64 threads deep at most");
  return block;
}

// It covers the largest array that is passed by its address.
Triple covering_grid(const Kernel& kernel, const Launch& launch, std::size_t axes) {
  const Triple block = launch.layout.block;
  const Array* largest = nullptr;
  for (std::size_t i = 0; const Array& array : launch.arguments) {
    const Parameter& parameter = kernel.parameters[i++];
    const bool counts = parameter.is_pointer() ||
                        (!parameter.read_only && !std::ranges::any_of(kernel.parameters, &Parameter::is_pointer));
    if (counts && (!largest || array.count() > largest->count())) largest = &array;
  }
  if (!largest) return {};
  const auto over = [](std::size_t count, std::int64_t each) {
    return (static_cast<std::int64_t>(count) + each - 1) / each;
  };
  if (axes > 2 && largest->shape.size() > 2)
    return {over(largest->width(), block.x), over(largest->rows_in_layer(), block.y), over(largest->layers(), block.z)};
  if (axes > 1 && largest->shape.size() > 1) return {over(largest->width(), block.x), over(largest->height(), block.y)};
  return {over(largest->count(), block.count())};
}

// By default, the first two arrays that are alike.
std::vector<std::size_t> swapped_arrays(const Kernel& kernel, const std::vector<Array>& arguments,
                                        const std::string& names) {
  const auto can_swap = [&](std::size_t i) {
    return kernel.parameters[i].is_pointer() && !kernel.parameters[i].is_variable();
  };
  const auto alike = [&](std::size_t a, std::size_t b) {
    return a != b && can_swap(a) && can_swap(b) && arguments[a].shape == arguments[b].shape &&
           arguments[a].element == arguments[b].element;
  };
  for (std::size_t a = 0; names.empty() && a < arguments.size(); ++a) {
    for (std::size_t b = a; b < arguments.size(); ++b) {
      if (alike(a, b)) return {a, b};
    }
  }
  std::vector<std::size_t> found;
  if (names.empty() || same_word(names, "none")) return found;
  for (const std::string& name : split(names, ",")) {
    const std::size_t index =
        std::ranges::find(kernel.parameters, trimmed(name), &Parameter::name) - kernel.parameters.begin();
    if (index == arguments.size() || !can_swap(index))
      throw InputError(in_quotes(name) + " is not one of the kernel's arrays");
    if (!std::ranges::all_of(found, [&](std::size_t other) { return alike(other, index); }))
      throw InputError("name different arrays that have the same type and size");
    found.push_back(index);
  }
  return found;
}

}  // namespace

Launch make_launch(const Kernel& kernel, const Settings& settings, const std::filesystem::path& folder) {
  Launch launch;
  const std::string block = settings.block.empty() ? "256" : settings.block;
  launch.layout.block = blaming("block", [&] { return block_of(block); });
  const std::int64_t seed =
      settings.seed.empty() ? 0 : blaming("seed", [&] { return whole_number(settings.seed, 0, 1'000'000); });
  std::size_t room = kMostBytes;
  for (const Parameter& parameter : kernel.parameters) {
    const std::size_t index = launch.arguments.size();
    const std::string what = parameter.is_variable() ? "the variable" : fmt::format("argument {}", parameter.slot);
    launch.arguments.push_back(blaming(fmt::format("{} ({} {})", what, parameter.type, parameter.name), [&] {
      const auto typed = settings.values.find(parameter.name);
      if (typed == settings.values.end() && !parameter.is_variable()) throw InputError("it has no value");
      const std::string_view text = typed == settings.values.end() ? kDeclared : trimmed(typed->second);
      if (same_word(text, "step")) launch.counters.push_back(index);
      return value_for(parameter, text, folder, kSeedsApart * seed + index, room);
    }));
    if (parameter.is_array()) room -= std::min(room, launch.arguments.back().bytes.size());
  }
  launch.layout.grid = blaming("grid", [&] {
    if (!settings.grid.empty() && !same_word(settings.grid, "auto")) return triple_of(settings.grid);
    return triple_of(covering_grid(kernel, launch, axes_of(block).size()).text());
  });
  if (!settings.shared.empty())
    launch.shared_bytes = blaming("shared", [&] { return whole_number(settings.shared, 0, kMostSharedBytes); });
  if (settings.steps.empty()) return launch;
  launch.steps = blaming("steps", [&] { return whole_number(settings.steps, 1, kMostSteps); });
  launch.swapped = blaming("swap", [&] { return swapped_arrays(kernel, launch.arguments, settings.swap); });
  return launch;
}

}  // namespace phasor::lab
