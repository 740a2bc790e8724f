#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "app/lab/array_files.h"
#include "app/lab/settings.h"
#include "app/scene/files/files.h"
#include "sim/core/expression.h"
#include "sim/core/text.h"

// Turns settings into a launch.
namespace phasor::lab {
namespace {

constexpr std::int64_t kMostSteps = 10'000'000;
constexpr std::int64_t kMostSharedBytes = 48 * 1024L;
constexpr std::int64_t kMostBlocks = 2'147'483'647;

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (separators.find(letter) != std::string_view::npos) {
      parts.emplace_back();
    } else if (letter != ' ' || !parts.back().empty()) {
      parts.back() += letter;
    }
  }
  return parts;
}

// "16,16", or "16x16" with either kind of x.
std::vector<std::string> axes_of(std::string text) {
  for (std::size_t at = 0; (at = text.find("×")) != std::string::npos;)
    text.replace(at, std::string_view("×").size(), ",");
  return split(text, ",xX");
}

std::int64_t whole_number(const std::string& text, std::int64_t least, std::int64_t most) {
  const double value = Expression(text).evaluate_as(kNumber, {});
  if (value != std::floor(value))
    throw InputError(fmt::format("{} is {:.6g}, and must be a whole number", in_quotes(text), value));
  if (value < static_cast<double>(least) || value > static_cast<double>(most))
    throw InputError(fmt::format("{} is out of range; it must be from {} to {}", in_quotes(text), least, most));
  return std::llround(value);
}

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

// It covers the largest array.
Triple covering_grid(const Launch& launch, bool by_rows) {
  const Triple block = launch.layout.block;
  const auto largest = std::ranges::max_element(launch.arguments, {}, &Array::count);
  if (largest == launch.arguments.end()) return {};
  const auto over = [](std::size_t count, std::int64_t each) {
    return (static_cast<std::int64_t>(count) + each - 1) / each;
  };
  if (by_rows && largest->shape.size() > 1) return {over(largest->width(), block.x), over(largest->height(), block.y)};
  return {over(largest->count(), block.count())};
}

void store(Array& array, std::size_t index, int lane, long double value) {
  if (!array.element.can_hold(value)) {
    throw InputError(fmt::format(
        "{} {}", static_cast<double>(value),
        value == std::floor(value) || array.element.kind == 'f' ? "is out of its range" : "is not a whole number"));
  }
  array.set(index, value, lane);
}

Array number_for(Element element, const std::string& text) {
  Array number = Array::zeros(element, {});
  const std::vector<std::string> parts = split(text, ",");
  if (std::ssize(parts) != element.lanes)
    throw InputError(element.lanes == 1 ? "it takes one number; decimals are written with a point"
                                        : fmt::format("it takes {} numbers, with commas between them", element.lanes));
  for (int lane = 0; std::string part : parts) {
    if (part.size() > 1 && lowercase(part).ends_with('f') && part.find_last_of("0123456789.") == part.size() - 2)
      part.pop_back();  // as in C++
    long double value = same_word(part, "true") ? 1 : 0;
    // A double would round a large integer.
    const bool plain =
        !part.empty() && part.size() < 21 &&
        part.find_first_not_of("0123456789", part[0] == '-' && part.size() > 1 ? 1 : 0) == std::string::npos;
    if (!same_word(part, "true") && !same_word(part, "false"))
      value = plain ? std::stold(part) : Expression(part).evaluate_as(kNumber, {});
    store(number, 0, lane++, value);
  }
  return number;
}

void require_room(double bytes, std::size_t room) {
  if (bytes > static_cast<double>(room))
    throw InputError(fmt::format("a launch's arrays may have {} MB in all", kMostBytes >> 20U));
}

Array from_file(Element element, const std::filesystem::path& file, std::size_t room) {
  const std::string bytes = io::read_file(file, 2 * kMostBytes + (1U << 20U));
  const Array found = blaming(file.string(), [&] { return lab::parse_npy(bytes); });
  std::vector<std::size_t> shape = found.shape;
  if (element.lanes > 1) {
    if (shape.size() < 2 || std::cmp_not_equal(shape.back(), element.lanes))
      throw InputError(fmt::format("{}: its last axis must have a length of {}", file.string(), element.lanes));
    shape.pop_back();
  }
  require_room(static_cast<double>(found.count()) * element.bytes, room);
  Array array = Array::zeros(element, shape);
  blaming(file.string(), [&] {
    for (std::size_t i = 0; i < found.count(); ++i)
      store(array, i / element.lanes, static_cast<int>(i % element.lanes), found.at(i));
  });
  return array;
}

Array generated(Element element, const std::string& kind, const std::string& size, std::size_t seed, std::size_t room) {
  std::vector<std::size_t> shape;
  auto bytes = static_cast<double>(element.size());
  for (const std::string& axis : axes_of(size)) {
    shape.insert(shape.begin(), whole_number(axis, 1, std::int64_t{1} << 53U));
    bytes *= static_cast<double>(shape.front());
  }
  require_room(bytes, room);
  Array array = Array::zeros(element, shape);
  std::mt19937 random(seed + 1);
  const unsigned choices = element.kind == 'b' ? 2 : 100;
  for (std::size_t i = 0; kind != "zeros" && i < array.count(); ++i) {
    for (int lane = 0; lane < element.lanes; ++lane) {
      if (kind == "range") {
        store(array, i, lane, i);
      } else {
        array.set(i,
                  element.kind == 'f' ? static_cast<double>(random() >> 8U) * 0x1p-24
                                      : static_cast<double>(random() % choices),
                  lane);
      }
    }
  }
  return array;
}

Array argument_for(const Parameter& parameter, const std::string& text, const std::filesystem::path& folder,
                   std::size_t seed, std::size_t room) {
  if (!parameter.usable)
    throw InputError(
        "the lab cannot make a value of this type; it has numbers, vectors such as float2, and pointers to them");
  const bool is_file = lowercase(text).ends_with(".npy");
  const std::size_t colon = text.find(':');
  if (!parameter.is_array) {
    if (is_file || colon != std::string::npos)
      throw InputError(fmt::format("it takes a number, and {} is an array", in_quotes(text)));
    return number_for(parameter.element, same_word(text, "step") ? "0" : text);
  }
  if (is_file) return from_file(parameter.element, folder / text, room);
  const std::string kind = lowercase(trimmed(text.substr(0, colon)));
  if (colon == std::string::npos || (kind != "random" && kind != "zeros" && kind != "range"))
    throw InputError(fmt::format(
        "it takes an array, and {} is not one; write random:N, zeros:N, range:N or a .npy file", in_quotes(text)));
  return generated(parameter.element, kind, text.substr(colon + 1), seed, room);
}

// By default, the first two arrays that are alike.
std::vector<std::size_t> swapped_arrays(const Kernel& kernel, const std::vector<Array>& arguments,
                                        const std::string& names) {
  const auto alike = [&](std::size_t a, std::size_t b) {
    return a != b && !arguments[a].shape.empty() && arguments[a].shape == arguments[b].shape &&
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
    if (index == arguments.size() || arguments[index].shape.empty())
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
  launch.layout.block = blaming("block", [&] { return block_of(settings.block); });
  std::size_t room = kMostBytes;
  for (const Parameter& parameter : kernel.parameters) {
    const std::size_t index = launch.arguments.size();
    launch.arguments.push_back(blaming(fmt::format("argument {} ({} {})", index, parameter.type, parameter.name), [&] {
      if (!settings.values.contains(parameter.name)) throw InputError("it has no value");
      const std::string text(trimmed(settings.values.at(parameter.name)));
      if (same_word(text, "step")) launch.counters.push_back(index);
      return argument_for(parameter, text, folder, index, room);
    }));
    if (parameter.is_array) room -= launch.arguments.back().bytes.size();
  }
  launch.layout.grid = blaming("grid", [&] {
    if (!same_word(settings.grid, "auto")) return triple_of(settings.grid);
    return triple_of(covering_grid(launch, axes_of(settings.block).size() > 1).text());
  });
  if (!settings.shared.empty())
    launch.shared_bytes = blaming("shared", [&] { return whole_number(settings.shared, 0, kMostSharedBytes); });
  if (settings.steps.empty()) return launch;
  launch.steps = blaming("steps", [&] { return whole_number(settings.steps, 1, kMostSteps); });
  launch.swapped = blaming("swap", [&] { return swapped_arrays(kernel, launch.arguments, settings.swap); });
  return launch;
}

}  // namespace phasor::lab
