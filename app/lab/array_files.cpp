#include "app/lab/array_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/scene/files/npy.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kMostAxes = 32;

// The rest of the header, which is a Python dictionary, from a key's value on.
std::string_view header_value(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw InputError(fmt::format("its header has no {}", key));
  return trimmed(header.substr(colon + 1));
}

// From such as "'<f4'".
Element npy_element(std::string_view type) {
  for (const std::string_view known : {"f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"}) {
    if (type.size() > 4 && type.substr(2, 2) == known && type[4] == type[0]) return {known[0], known[1] - '0'};
  }
  throw InputError(fmt::format("its type is {}; save it as plain numbers, with .astype('float32')",
                               in_quotes(type.substr(0, type.find(',')))));
}

std::vector<std::size_t> npy_shape(std::string_view text, std::size_t most) {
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

}  // namespace

std::string to_npy(const Array& array) {
  std::vector<std::size_t> shape = array.shape;
  if (array.element.lanes > 1) shape.push_back(array.element.lanes);
  return io::to_npy(array.element.kind, array.element.bytes, shape, std::as_bytes(std::span(array.bytes)));
}

Array parse_npy(std::string_view bytes) {
  if (!bytes.starts_with(io::kNpyMagic) || bytes.size() < 12)
    throw InputError("it is not a file that numpy.save wrote");
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t at = start; at-- > 8;) length = length << 8U | static_cast<unsigned char>(bytes[at]);
  const std::string_view header = bytes.substr(start, length);
  const std::string_view type = header_value(header, "descr");
  const Element element = npy_element(type);
  const std::string_view data = bytes.substr(start + header.size());
  if (data.size() < element.size()) throw InputError("it has no numbers in it");
  Array array = Array::zeros(element, npy_shape(header_value(header, "shape"), data.size() / element.size()));
  const bool fortran = header_value(header, "fortran_order").starts_with("True");
  for (std::size_t i = 0; i < array.count(); ++i) {
    char* own = &array.bytes[i * element.size()];
    data.copy(own, element.size(), (fortran ? fortran_place(i, array.shape) : i) * element.size());
    if (type[1] == '>') std::reverse(own, own + element.size());
  }
  return array;
}

}  // namespace phasor::lab
