#include "sim/lab/host/launch_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/launch.h"

namespace phasor::lab::host {
namespace {

using Contents = Buffer::Contents;

constexpr std::size_t kLongestList = 256;
constexpr double kLargestGuess = 1 << 21;

double product(const std::vector<double>& factors) {
  return std::reduce(factors.begin(), factors.end(), 1.0, std::multiplies());
}

// None unless all are known.
std::vector<double> axes_of(const Cell& cell) {
  Value list{.number = cell->number, .items = cell->items};
  if (!cell->members.empty()) list = {.items = {cell->member("x"), cell->member("y"), cell->member("z")}};
  std::vector<double> axes = list.numbers();
  for (double& each : axes) each = std::floor(each);
  while (axes.size() > 1 && axes.back() == 1) axes.pop_back();
  return axes.size() <= 3 ? axes : std::vector<double>();
}

// None if CUDA would refuse them.
std::vector<double> usable_axes(const Cell& cell, std::string_view whole, std::string_view parts, double most,
                                std::vector<std::string>& remarks) {
  std::vector<double> axes = axes_of(cell);
  if (std::ranges::all_of(axes, [](double each) { return each >= 1; }) && product(axes) <= most) return axes;
  remarks.push_back(
      fmt::format("warning: the host code gives this kernel a {0} of {1:.0f} {2}. CUDA allows 1 to {3:.0f}, "
                  "and would not launch it, so the lab takes another {0}",
                  whole, product(axes), parts, most));
  return {};
}

// The part of an argument, or of a variable, that a parameter such as "line.slope" is.
Cell value_for(const Parameter& parameter, const Launch& launch, const Kernel& kernel) {
  std::vector<std::string> path;
  for (const auto part : std::views::split(parameter.name, '.')) path.emplace_back(part.begin(), part.end());
  Cell cell = unknown();
  if (parameter.is_variable() && launch.symbols.contains(path[0])) cell = launch.symbols.at(path[0]);
  if (!parameter.is_variable() && std::cmp_less(parameter.slot, launch.arguments.size()))
    cell = launch.arguments[parameter.slot];
  if (path.size() > 1 && !cell->items.empty()) {
    // A list in braces gives the members in turn.
    const auto is_sibling = [&](const Parameter& each) {
      return each.slot == parameter.slot && each.variable == parameter.variable;
    };
    const auto before = std::count_if(kernel.parameters.data(), &parameter, is_sibling);
    const bool is_flat = std::cmp_equal(std::ranges::count_if(kernel.parameters, is_sibling), cell->items.size());
    if (is_flat && !cell->members.contains(path[1])) return cell->items[before];
  }
  for (const std::string& name : path | std::views::drop(1)) cell = cell->member(name);
  return cell;
}

std::string number_text(const Cell& cell, const Element& element) {
  Value list{.number = cell->number, .items = cell->items};
  for (int lane = 0; !cell->members.empty() && lane < std::min(element.lanes, 4); ++lane)
    list.items.push_back(cell->member({"xyzw"[lane]}));
  std::vector<double> values = list.numbers();
  for (double& value : values) value = element.lane().is_real() ? value : std::trunc(value);
  const bool fits = std::ssize(values) == element.lanes &&
                    std::ranges::all_of(values, [&](double each) { return element.lane().can_hold(each); });
  return fits ? fmt::format("{}", fmt::join(values, ",")) : "";
}

// None unless all are known.
std::vector<double> fields_of(const Cell& object, const Element& element) {
  Value list;
  for (const Field& field : element.members) list.items.push_back(object->member(field.name));
  return list.numbers();
}

class Binding {
 public:
  Binding(const Launch& launch, const Kernel& kernel) : kernel_(kernel) {
    for (const Parameter& parameter : kernel.parameters) {
      const Cell& cell = cells_.emplace_back(value_for(parameter, launch, kernel));
      const double number = cell->number.value_or(0);
      if (!parameter.is_array() && !parameter.element.lane().is_real() && number > 1)
        counts_.emplace_back(lowercase(parameter.name), number);
      if (cell->buffer)
        usual_count_ =
            std::max(usual_count_, cell->buffer->count(static_cast<double>(parameter.element.size())).value_or(0));
    }
  }

  // An array of no known size must be large enough for whatever the threads and the numbers reach.
  void expect_threads(double threads) {
    double all = 1;
    for (const auto& [name, count] : counts_) all *= count;
    usual_count_ = std::max(usual_count_, std::min(kLargestGuess, std::max(threads, all)));
  }

  [[nodiscard]] bool knows_size(std::size_t place) const {
    return cells_[place]->buffer && cells_[place]->buffer->count(1);
  }

  std::string text_for(std::size_t place) {
    const Parameter& parameter = kernel_.parameters[place];
    const Cell& cell = cells_[place];
    if (!parameter.is_array()) return number_text(cell, parameter.element);
    Buffer buffer = cell->buffer ? *cell->buffer : Buffer{.contents = Contents::other, .values = cell->numbers()};
    if (!cell->buffer && !buffer.values.empty()) buffer.contents = Contents::listed;
    const bool is_in_place = parameter.passing == Parameter::Passing::value;
    if (is_in_place && !cell->is_known()) return "";
    const auto element_bytes = static_cast<double>(parameter.element.size());
    const double count = std::ceil(buffer.count(element_bytes).value_or(is_in_place ? 1 : usual_count_));
    if (count < 1) return "";
    bytes += count * element_bytes;
    const bool is_within = parameter.is_pointer() && cell->first >= 1 && cell->first < count;
    const std::string ending =
        is_within ? fmt::format(",at={:.0f}", cell->first) : (parameter.is_pointer() ? "" : buffer.sampling);
    if (const std::string list = list_text(buffer, count, parameter.element); !list.empty()) return list + ending;
    const bool is_output = buffer.contents == Contents::unset && !parameter.read_only;
    const char* kind = is_output || buffer.contents == Contents::zeros ? "zeros" : "random";
    if (buffer.contents == Contents::ones) kind = "ones";
    if (buffer.contents == Contents::range && parameter.element.lane().can_hold(count)) kind = "range";
    return is_in_place ? kind : fmt::format("{}:{}{}", kind, shape_text(parameter, buffer, count), ending);
  }

  double bytes = 0;
  double threads_across = 0;

 private:
  static std::string list_text(Buffer buffer, double count, const Element& element) {
    if (count * element.lanes > kLongestList) return "";
    if (buffer.object && count == 1)
      buffer = {.contents = Contents::listed, .values = fields_of(buffer.object, element)};
    const auto numbers = static_cast<std::size_t>(count) * element.lanes;
    if (buffer.contents == Contents::same)
      buffer = {.contents = Contents::listed, .values = std::vector(numbers, buffer.values.at(0))};
    const bool is_whole = element.lanes == 1 || buffer.values.size() == numbers;
    if (buffer.contents != Contents::listed || buffer.values.empty() || !is_whole) return "";
    if (buffer.count(1) || buffer.values.size() < numbers) buffer.values.resize(numbers);
    for (int place = 0; const double value : buffer.values) {
      if (!element.lane(place++ % element.lanes).can_hold(value)) return "";
    }
    return fmt::format("[{}]", fmt::join(buffer.values, ","));
  }

  // With rows where it can be told how long they are, so that it is drawn as a picture.
  [[nodiscard]] std::string shape_text(const Parameter& parameter, const Buffer& buffer, double count) const {
    if (buffer.shape.size() > 1) return fmt::format("{:.0f}", fmt::join(buffer.shape | std::views::reverse, "x"));
    double width = parameter.shape.empty() ? 0 : static_cast<double>(parameter.shape.back());
    if (width == 0 && (kernel_.axes == 2 || parameter.texture_axes == 2)) {
      width = threads_across > 1 && std::fmod(count, threads_across) == 0 ? threads_across : std::sqrt(count);
      for (const auto& [name, length] : counts_) {
        const bool is_across =
            name.starts_with('w') || name.find("col") != kNotFound || name.ends_with('x') || name.ends_with("width");
        if (length * length == count || (is_across && std::fmod(count, length) == 0 && length < count)) width = length;
      }
    }
    const bool has_rows = width > 1 && width == std::floor(width) && std::fmod(count, width) == 0;
    return has_rows ? fmt::format("{:.0f}x{:.0f}", width, count / width) : fmt::format("{:.0f}", count);
  }

  const Kernel& kernel_;
  std::vector<Cell> cells_;
  std::vector<std::pair<std::string, double>> counts_;
  double usual_count_ = 0;
};

}  // namespace

LaunchSettings settings_of(const Launch& launch, const Kernel& kernel) {
  std::vector<NamedText> settings;
  std::vector<std::string> remarks;
  const std::vector<double> block = usable_axes(launch.block, "block", "threads", kMostThreadsInBlock, remarks);
  const std::vector<double> grid = usable_axes(launch.grid, "grid", "blocks", INT32_MAX, remarks);
  if (!block.empty()) settings.push_back({"--block", fmt::format("{:.0f}", fmt::join(block, ","))});
  const auto array = std::ranges::find_if(kernel.parameters, &Parameter::is_pointer);
  const std::size_t item_bytes =
      launch.shared->counts_items && array != kernel.parameters.end() ? array->element.size() : 1;
  const double shared = launch.shared->number.value_or(-1) * static_cast<double>(item_bytes);
  if (shared >= (kernel.has_dynamic_shared ? 0 : 1) && shared <= kMostSharedBytes)
    settings.push_back({"--shared", fmt::format("{:.0f}", shared)});
  if (shared > kMostSharedBytes)
    remarks.push_back(fmt::format(
        "warning: the host code gives this kernel {:.0f} bytes of shared memory, and the lab has {} at most", shared,
        kMostSharedBytes));
  const std::size_t for_any_size = settings.size();

  Binding binding(launch, kernel);
  if (!grid.empty() && !block.empty()) {
    settings.push_back({"--grid", fmt::format("{:.0f}", fmt::join(grid, ","))});
    binding.threads_across = grid[0] * block[0];
    binding.expect_threads(product(grid) * product(block));
  }
  for (std::size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (std::string text = binding.text_for(i); !text.empty())
      settings.push_back(
          {kernel.parameters[i].name, std::move(text), kernel.parameters[i].is_pointer() && !binding.knows_size(i)});
  }
  if (binding.bytes > kMostBytes) {
    settings.resize(for_any_size);
    remarks.push_back(fmt::format(
        "note: the host code's arrays have {:.0f} MB, and the lab has room for {}, so it guesses smaller ones",
        binding.bytes / (1U << 20U), kMostBytes >> 20U));
  }
  if (const auto [first, second] = launch.same_arrays; first != second && second < kernel.slots.size()) {
    remarks.push_back(
        fmt::format("note: the host code passes one array as both {} and {}. The lab gives each its own, so it cannot "
                    "see a race between them",
                    kernel.slots[first].name, kernel.slots[second].name));
  }
  if (kernel.waits_for_grid && !launch.is_cooperative)
    remarks.emplace_back(
        "warning: for grid.sync(), the host code must launch this kernel with cudaLaunchCooperativeKernel, as the lab "
        "does");
  return {settings, remarks};
}

}  // namespace phasor::lab::host
