#include "app/lab/array_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "app/scene/files/npy.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/lab/ptx/module.h"

namespace phasor::lab {
namespace {

constexpr std::size_t kMostAxes = 32;

// The rest of the header, which is a Python dictionary, from a key's value on.
std::string_view header_value(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw InputError(fmt::format("its header has no {}", key));
  return trimmed(header.substr(colon + 1));
}

[[noreturn]] void refuse_type(std::string_view type) {
  throw InputError(fmt::format("its type is {}; save it as plain numbers, with .astype('float32')", in_quotes(type)));
}

// Adds the numbers of such as "<f4" at the end of a record. A complex number is two.
void add_fields(std::string_view type, std::size_t count, Element& record) {
  constexpr std::string_view kKnown = " f2 f4 f8 c8 c16 i1 i2 i4 i8 u1 u2 u4 u8 b1 ";
  const std::size_t bytes = ptx::number_in(type.substr(std::min<std::size_t>(2, type.size())));
  if (type.starts_with("|V") && bytes < kMostBytes) {
    record.struct_bytes += bytes;  // padding
    return;
  }
  if (type.size() < 3 || kKnown.find(fmt::format(" {} ", type.substr(1))) == kNotFound ||
      count > kMostFields - record.members.size())
    refuse_type(type);
  const int parts = type[1] == 'c' ? 2 : 1;
  for (std::size_t i = 0; i < count * parts; ++i) {
    record.members.push_back({parts == 2 ? 'f' : type[1], static_cast<int>(bytes) / parts, record.struct_bytes});
    record.struct_bytes += bytes / parts;
  }
}

std::vector<std::string_view> quoted_parts(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; (start = text.find_first_of("'\"", start)) != kNotFound;) {
    const std::size_t end = std::min(text.find(text[start], start + 1), text.size());
    parts.push_back(text.substr(start + 1, end - start - 1));
    start = end + 1;
  }
  return parts;
}

// From such as "'<f4'", or "[('x', '<f4'), ('v', '<f8', (3,))]".
Element npy_element(std::string_view type) {
  Element record;
  if (!type.starts_with('[')) add_fields(quoted_parts(type).empty() ? type : quoted_parts(type)[0], 1, record);
  for (std::size_t start = 0;
       type.starts_with('[') && (start = type.find_first_of("(]", start)) != kNotFound && type[start] == '(';) {
    const std::size_t name_end = type.find(',', start);
    const std::string_view field = type.substr(start, type.find(')', name_end) - start);
    const std::vector<std::string_view> parts = quoted_parts(field);
    if (parts.size() != 2) refuse_type(field);
    std::size_t count = 1;
    for (const std::string_view length : ptx::words_in(field.substr(field.find_last_of("'\""))))
      count = std::min(count * std::min<std::size_t>(ptx::number_in(length), kMostBytes), kMostFields + 1);
    const std::size_t before = record.members.size();
    add_fields(parts[1], count, record);
    for (std::size_t i = before; i < record.members.size(); ++i)
      record.members[i].name = count == 1 ? std::string(parts[0]) : fmt::format("{}[{}]", parts[0], i - before);
    start += field.size();
  }
  if (record.members.empty()) refuse_type(type.substr(0, type.find(',')));
  const Element element = Element::of_struct(record.members, record.struct_bytes);
  return element.is_uniform() && element.members[0].name.empty() ? Element{element.kind, element.bytes, element.lanes}
                                                                 : element;
}

// NumPy has no bfloat16, and a float holds each of those.
Array without_bfloat16(const Array& array) {
  Array wider = Array::zeros({'f', 4, array.element.lanes}, array.shape);
  for (std::size_t i = 0; i < array.count(); ++i) {
    for (int lane = 0; lane < array.element.lanes; ++lane) wider.set(i, array.at(i, lane), lane);
  }
  return wider;
}

std::string record_type(const Element& element) {
  std::string type = "[";
  std::size_t end = 0;
  const auto pad = [&](std::size_t to) { type += to > end ? fmt::format("('', '|V{}'), ", to - end) : ""; };
  for (int number = 0; const Field& field : element.members) {
    pad(field.offset);
    // A header has 64 KB at most, and is ASCII.
    const bool is_named = field.name.size() < 32 &&
                          std::ranges::all_of(
                              field.name, [](char letter) { return letter > 0; }) &&
                          std::ranges::count(element.members, field.name, &Field::name) == 1;
    type += fmt::format("('{}', {}), ", is_named ? field.name : fmt::format("f{}", number),
                        io::npy_type(field.kind == 'B' ? 'u' : field.kind, field.bytes));
    end = field.offset + field.bytes;
    ++number;
  }
  pad(element.size());
  return type + "]";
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
  const Element& element = array.element;
  const auto data = std::as_bytes(std::span(array.bytes));
  if (!element.is_uniform()) return io::to_npy(record_type(element), array.shape, data);
  if (element.kind == 'B') return to_npy(without_bfloat16(array));
  std::vector<std::size_t> shape = array.shape;
  if (element.lanes > 1) shape.push_back(element.lanes);
  return io::to_npy(io::npy_type(element.kind, element.bytes), shape, data);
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
  const bool is_reversed = header.find("'>") != kNotFound;
  const bool fortran = header_value(header, "fortran_order").starts_with("True");
  for (std::size_t i = 0; i < array.count(); ++i) {
    char* own = &array.bytes[i * element.size()];
    data.copy(own, element.size(), (fortran ? fortran_place(i, array.shape) : i) * element.size());
    for (int lane = 0; is_reversed && lane < element.lanes; ++lane) {
      char* number = own + element.lane(lane).offset;
      std::reverse(number, number + element.lane(lane).bytes);
    }
  }
  return array;
}

}  // namespace phasor::lab
