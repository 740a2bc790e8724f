#include "app/io/npy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kMostAxes = 32;

// The rest of the header, which is a Python dictionary, from a key's value on.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw InputError(fmt::format("its header has no {}", key));
  return trimmed(header.substr(colon + 1));
}

// From such as "'<f4'".
lab::Element element_of(std::string_view type) {
  for (const std::string_view known : {"f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"}) {
    if (type.size() > 4 && type.substr(2, 2) == known && type[4] == type[0]) return {known[0], known[1] - '0'};
  }
  throw InputError(fmt::format("its type is {}; save it as plain numbers, with .astype('float32')",
                               in_quotes(type.substr(0, type.find(',')))));
}

std::vector<std::size_t> shape_of(std::string_view text, std::size_t most) {
  text = text.substr(0, text.find(')'));
  std::vector<std::size_t> shape;
  for (std::size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos;) {
    std::size_t length = 0;
    at = std::from_chars(&text[at], std::to_address(text.end()), length).ptr - std::to_address(text.begin());
    if (length == 0) throw InputError("the array in it is empty");
    if (length > most || shape.size() == kMostAxes) throw InputError("it is shorter than its header says");
    most /= length;
    shape.push_back(length);
  }
  return shape.empty() ? std::vector<std::size_t>{1} : shape;
}

// Where an element is if the first axis is the fastest.
std::size_t fortran_place(std::size_t index, const std::vector<std::size_t>& shape) {
  std::size_t place = 0;
  for (std::size_t axis = shape.size(); axis-- > 0; index /= shape[axis])
    place = place * shape[axis] + index % shape[axis];
  return place;
}

std::string npy(char kind, std::span<const std::byte> data, picture::Size size) {
  return to_npy({{kind, 4},
                 {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)},
                 std::string(reinterpret_cast<const char*>(data.data()), data.size())});
}

}  // namespace

std::string to_npy(const lab::Array& array) {
  std::vector<std::size_t> shape = array.shape;
  if (array.element.lanes > 1) shape.push_back(array.element.lanes);
  std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                   array.element.bytes == 1 ? '|' : '<', array.element.kind, array.element.bytes,
                                   fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  header.resize((header.size() + 10) / 64 * 64 + 53, ' ');  // so that the data start at a multiple of 64
  header += '\n';
  return std::string(kMagic) +
         std::string{1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8U)} + header +
         array.bytes;
}

lab::Array parse_npy(std::string_view bytes) {
  if (!bytes.starts_with(kMagic) || bytes.size() < 12) throw InputError("it is not a file that numpy.save wrote");
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t at = start; at-- > 8;) length = length << 8U | static_cast<unsigned char>(bytes[at]);
  const std::string_view header = bytes.substr(start, length);
  const std::string_view type = value_of(header, "descr");
  const lab::Element element = element_of(type);
  const std::string_view data = bytes.substr(start + header.size());
  if (data.size() < element.size()) throw InputError("it has no numbers in it");
  lab::Array array = lab::Array::zeros(element, shape_of(value_of(header, "shape"), data.size() / element.size()));
  const bool fortran = value_of(header, "fortran_order").starts_with("True");
  for (std::size_t i = 0; i < array.count(); ++i) {
    char* own = &array.bytes[i * element.size()];
    data.copy(own, element.size(), (fortran ? fortran_place(i, array.shape) : i) * element.size());
    if (type[1] == '>') std::reverse(own, own + element.size());
  }
  return array;
}

std::string to_npy(std::span<const float> values, picture::Size size) { return npy('f', std::as_bytes(values), size); }
std::string to_npy(std::span<const std::int32_t> values, picture::Size size) {
  return npy('i', std::as_bytes(values), size);
}

}  // namespace phasor::io
