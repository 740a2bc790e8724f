#include "app/lab/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "app/lab/array_files.h"
#include "app/scene/files/files.h"
#include "sim/core/expression.h"
#include "sim/core/text.h"

namespace phasor::lab {
namespace {

using Passing = Parameter::Passing;

void store(char* element, const Field& field, long double value) {
  if (!field.can_hold(value)) {
    throw InputError(
        fmt::format("{} {}", static_cast<double>(value),
                    value == std::floor(value) || field.is_real() ? "is out of its range" : "is not a whole number"));
  }
  field.write(element, value);
}

// `place` counts the lanes of each element in turn.
void store(Array& array, std::size_t place, long double value) {
  const Element& element = array.element;
  store(&array.bytes[place / element.lanes * element.size()], element.lane(static_cast<int>(place % element.lanes)),
        value);
}

long double number_in(std::string text) {
  if (text.size() > 1 && lowercase(text).ends_with('f') && text.find_last_of("0123456789.") == text.size() - 2)
    text.pop_back();  // as in C++
  if (same_word(text, "true") || same_word(text, "false")) return same_word(text, "true") ? 1 : 0;
  // A double would round a large integer.
  const bool plain = !text.empty() && text.size() < 21 &&
                     text.find_first_not_of("0123456789", text[0] == '-' && text.size() > 1 ? 1 : 0) == kNotFound;
  return plain ? std::stold(text) : Expression(text).evaluate_as(kNumber, {});
}

bool is_bracketed(std::string_view text) {
  return (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('{') && text.ends_with('}'));
}

Array listed(const Element& element, std::string_view text, bool is_one) {
  std::string flat(text);
  if (is_bracketed(text))
    std::erase_if(flat, [](char letter) { return std::string_view("[]{}").find(letter) != kNotFound; });
  const std::vector<std::string> parts = split(flat, ",");
  if (is_one && std::ssize(parts) != element.lanes) {
    throw InputError(element.lanes == 1 ? "it takes one number; decimals are written with a point"
                                        : fmt::format("it takes {} numbers, with commas between them", element.lanes));
  }
  if (parts.size() % element.lanes != 0)
    throw InputError(fmt::format("each of its elements takes {} numbers", element.lanes));
  Array array = Array::zeros(element, is_one ? std::vector<std::size_t>() : std::vector{parts.size() / element.lanes});
  for (std::size_t i = 0; i < parts.size(); ++i) store(array, i, number_in(std::string(trimmed(parts[i]))));
  return array;
}

void require_room(double bytes, std::size_t room) {
  if (bytes > static_cast<double>(room))
    throw InputError(fmt::format("a launch's arrays may have {} MB in all", kMostBytes >> 20U));
}

// The file's lane for each of the kernel's: by their names if all are there, or else in turn.
std::vector<int> lanes_by_name(const Element& file, const Element& kernel) {
  std::vector<int> in_turn(file.lanes);
  std::iota(in_turn.begin(), in_turn.end(), 0);
  std::vector<int> named;
  for (const Field& field : kernel.members)
    named.push_back(static_cast<int>(std::ranges::find(file.members, field.name, &Field::name) - file.members.begin()));
  return std::ranges::is_permutation(named, in_turn) ? named : in_turn;
}

Array from_file(const Element& element, const std::filesystem::path& file, std::size_t room) {
  const std::string bytes = io::read_file(file, 2 * kMostBytes + (1U << 20U));
  return blaming(file.string(), [&] {
    const Array found = lab::parse_npy(bytes);
    const int lanes = found.element.lanes;
    std::vector<std::size_t> shape = found.shape;
    if (lanes > 1 && lanes != element.lanes) {
      throw InputError(fmt::format(
          "each of its elements has {} numbers, and the kernel's have {}; a complex array suits float2* or double2*",
          lanes, element.lanes));
    }
    if (lanes < element.lanes) {
      if (shape.size() < 2 || std::cmp_not_equal(shape.back(), element.lanes))
        throw InputError(fmt::format("its last axis must have a length of {}", element.lanes));
      shape.pop_back();
    }
    require_room(static_cast<double>(found.count() * lanes) / element.lanes * static_cast<double>(element.size()),
                 room);
    Array array = Array::zeros(element, shape);
    const std::vector<int> order = lanes_by_name(found.element, element);
    for (std::size_t i = 0; i < found.count() * lanes; ++i) store(array, i, found.at(i / lanes, order[i % lanes]));
    return array;
  });
}

Array generated(const Element& element, std::string_view kind, const std::vector<std::size_t>& shape, std::size_t seed,
                std::size_t room) {
  auto bytes = static_cast<double>(element.size());
  for (const std::size_t length : shape) bytes *= static_cast<double>(length);
  require_room(bytes, room);
  Array array = Array::zeros(element, shape);
  if (kind == "zeros") return array;
  std::vector<Field> fields;
  for (int lane = 0; lane < element.lanes; ++lane) {
    fields.push_back(element.lane(lane));
    if (kind == "range") store(array.bytes.data(), fields.back(), array.count() - 1);  // so that all fit
  }
  std::mt19937 random(seed + 1);
  const bool is_random = kind == "random";
  const bool counts = kind == "range";
  const bool seeds = is_random && is_random_state(element);
  for (std::size_t i = 0, size = element.size(), count = array.count(); i < count; ++i) {
    for (const Field& field : fields) {
      double value = counts ? static_cast<double>(i) : 1;
      if (seeds)
        value = field.kind == 'u' && field.name != "STATE" ? static_cast<double>(random()) : 0;
      else if (is_random)
        value = field.is_real() ? static_cast<double>(random() >> 8U) * 0x1p-24
                                : static_cast<double>(random() % (field.kind == 'b' ? 2 : 100));
      field.write(&array.bytes[i * size], value);
    }
  }
  return array;
}

// From the end of such as "random:64x64,linear,wrap".
Sampling take_sampling(std::string_view& text) {
  constexpr auto kEdges = std::to_array<std::string_view>({"clamp", "wrap", "mirror", "border"});
  Sampling sampling;
  for (std::size_t comma = 0; (comma = text.rfind(',')) != kNotFound; text = trimmed(text.substr(0, comma))) {
    const std::string word = lowercase(trimmed(text.substr(comma + 1)));
    if (const auto edge = std::ranges::find(kEdges, word); edge != kEdges.end()) {
      sampling.edge = static_cast<Sampling::Edge>(edge - kEdges.begin());
    } else if (word == "linear" || word == "normalized") {
      (word == "linear" ? sampling.linear : sampling.normalized) = true;
    } else {
      break;
    }
  }
  return sampling;
}

Array array_for(const Parameter& parameter, std::string_view text, const std::filesystem::path& folder,
                std::size_t seed, std::size_t room) {
  if (lowercase(text).ends_with(".npy")) return from_file(parameter.element, folder / text, room);
  const bool has_own_size = parameter.passing == Passing::value;
  const std::size_t colon = text.find(':');
  const std::string kind = lowercase(trimmed(text.substr(0, colon)));
  if (std::ranges::count(kFillings, kind) > 0 && (colon != kNotFound || has_own_size)) {
    std::vector<std::size_t> shape = colon == kNotFound ? parameter.shape : std::vector<std::size_t>();
    for (const std::string& axis :
         colon == kNotFound ? std::vector<std::string>() : axes_of(std::string(text.substr(colon + 1))))
      shape.insert(shape.begin(),
                   whole_number(axis, 1, INT32_MAX * (sizeof(std::size_t) > 4 ? std::int64_t{1} << 22U : 1)));
    return generated(parameter.element, kind, shape, seed, room);
  }
  if (colon == kNotFound && (is_bracketed(text) || has_own_size || text.find(',') != kNotFound))
    return listed(parameter.element, text, false);
  throw InputError(
      fmt::format("it takes an array, and {} is not one; write random:N, zeros:N, ones:N, range:N, a list such as "
                  "[1,2,3] or a .npy file",
                  in_quotes(text)));
}

// With such an ending as ",at=3", the pointer is to that element.
Array pointed_array(const Parameter& parameter, std::string_view text, const std::filesystem::path& folder,
                    std::size_t seed, std::size_t room) {
  constexpr std::string_view kAt = ",at=";
  const std::size_t mark = text.rfind(kAt);
  Array array = array_for(parameter, text.substr(0, mark), folder, seed, room);
  if (mark != kNotFound)
    array.first =
        whole_number(std::string(text.substr(mark + kAt.size())), 0, static_cast<std::int64_t>(array.count()) - 1);
  return array;
}

Array texture_for(const Parameter& parameter, std::string_view text, const std::filesystem::path& folder,
                  std::size_t seed, std::size_t room) {
  const Sampling sampling = take_sampling(text);
  Array array = array_for(parameter, text, folder, seed, room);
  array.sampling = sampling;
  const Element& element = array.element;
  if (element.lanes == 3 || element.bytes > 4 || (element.lane().is_real() && element.bytes < 4))
    throw InputError("a texture holds floats or whole numbers of up to 32 bits, in ones, twos or fours");
  if (sampling.linear && element.kind != 'f') throw InputError("only a texture of floats can be linear");
  if (parameter.texture_axes == 0 && sampling != Sampling{})
    throw InputError("tex1Dfetch takes each element as it is, so give only the array");
  if (parameter.texture_axes > 1 && std::cmp_less(array.shape.size(), parameter.texture_axes))
    throw InputError(fmt::format("tex{}D needs an array of such a shape as {}", parameter.texture_axes,
                                 parameter.texture_axes == 2 ? "64x64" : "16x16x16"));
  return array;
}

}  // namespace

Array value_for(const Parameter& parameter, std::string_view text, const std::filesystem::path& folder,
                std::size_t seed, std::size_t room) {
  if (!parameter.usable)
    throw InputError(
        "the lab cannot make a value of this type; it has numbers, structs, textures, and pointers to numbers and "
        "structs");
  text = trimmed(text);
  if (parameter.passing == Passing::texture) return texture_for(parameter, text, folder, seed, room);
  if (parameter.is_pointer()) return pointed_array(parameter, text, folder, seed, room);
  const bool is_declared = parameter.is_variable() && same_word(text, kDeclared);
  if (!parameter.is_array() && !is_declared) {
    if (lowercase(text).ends_with(".npy") || text.find(':') != kNotFound)
      throw InputError(fmt::format("it takes a number, and {} is an array", in_quotes(text)));
    return listed(parameter.element, same_word(text, "step") && !parameter.is_variable() ? "0" : text, true);
  }
  // Its size is in the source. As in C++, what is left out is zero.
  Array array = generated(parameter.element, "zeros", parameter.shape, 0, room);
  const std::string given = is_declared ? parameter.declared : array_for(parameter, text, folder, seed, room).bytes;
  if (given.size() > array.bytes.size())
    throw InputError(fmt::format("it has room for {} elements, and this gives {}", array.count(),
                                 given.size() / array.element.size()));
  given.copy(array.bytes.data(), given.size());
  return array;
}

bool is_random_state(const Element& element) {
  return std::ranges::count(element.members, "boxmuller_flag", &Field::name) > 0;
}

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

}  // namespace phasor::lab
