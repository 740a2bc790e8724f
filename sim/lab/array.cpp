#include "sim/lab/array.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "sim/lab/rounding.h"

namespace phasor::lab {
namespace {

struct Name {
  std::string_view scalar;
  std::string_view vector;  // before the number of lanes
  char kind;
  int bytes;
};

constexpr auto kNames = std::to_array<Name>({{"float", "float", 'f', 4},
                                             {"double", "double", 'f', 8},
                                             {"half", "half", 'f', 2},
                                             {"__half", "__half", 'f', 2},
                                             {"__nv_bfloat16", "__nv_bfloat16", 'B', 2},
                                             {"bool", "bool", 'b', 1},
                                             {"char", "char", 'i', 1},
                                             {"signed char", "char", 'i', 1},
                                             {"short", "short", 'i', 2},
                                             {"int", "int", 'i', 4},
                                             {"long", "long", 'i', sizeof(long)},  // NVRTC follows the host
                                             {"long long", "longlong", 'i', 8},
                                             {"unsigned char", "uchar", 'u', 1},
                                             {"unsigned short", "ushort", 'u', 2},
                                             {"unsigned int", "uint", 'u', 4},
                                             {"unsigned long", "ulong", 'u', sizeof(long)},
                                             {"unsigned long long", "ulonglong", 'u', 8}});

template <RealFormat kFormat>
struct ShortReal {
  ShortReal() = default;
  explicit ShortReal(long double value) : bits(to_bits(kFormat, {static_cast<double>(value)})) {}
  explicit operator long double() const { return from_bits(kFormat, bits); }

  std::uint16_t bits = 0;
};

template <class Signed, class Work>
auto signed_or_not(char kind, const Work& work) {
  return kind == 'i' ? work(Signed{}) : work(std::make_unsigned_t<Signed>{});
}

// Calls `work` with a zero of that type.
template <class Work>
auto with_type(char kind, int bytes, const Work& work) {
  if (kind == 'f' && bytes > 2) return bytes == 4 ? work(float{}) : work(double{});
  if (kind == 'f') return work(ShortReal<RealFormat::half>{});
  if (kind == 'B') return work(ShortReal<RealFormat::bfloat16>{});
  if (bytes == 1) return signed_or_not<std::int8_t>(kind, work);
  if (bytes == 2) return signed_or_not<std::int16_t>(kind, work);
  return bytes == 4 ? signed_or_not<std::int32_t>(kind, work) : signed_or_not<std::int64_t>(kind, work);
}

long double read_number(char kind, int bytes, const char* place) {
  return with_type(kind, bytes, [&](auto value) {
    std::memcpy(static_cast<void*>(&value), place, sizeof value);
    return static_cast<long double>(value);
  });
}

void write_number(char kind, int bytes, char* place, long double value) {
  with_type(kind, bytes, [&](auto typed) {
    typed = static_cast<decltype(typed)>(value);
    std::memcpy(place, &typed, sizeof typed);
  });
}

}  // namespace

bool Field::can_hold(long double value) const {
  const double largest = kind == 'f' && bytes == 2 ? 65504 : (bytes < 8 ? FLT_MAX : DBL_MAX);
  if (is_real()) return !std::isfinite(value) || std::abs(value) <= largest;
  const long double end = std::ldexp(1.0L, kind == 'b' ? 1 : 8 * bytes - (kind == 'i' ? 1 : 0));
  return value == std::floor(value) && value < end && value >= (kind == 'i' ? -end : 0);
}

long double Field::read(const char* element) const { return read_number(kind, bytes, element + offset); }
void Field::write(char* element, long double value) const { write_number(kind, bytes, element + offset, value); }

std::string Field::text(const char* element) const {
  const long double value = read(element);
  if (kind == 'i') return std::to_string(static_cast<std::int64_t>(value));
  if (!is_real()) return std::to_string(static_cast<std::uint64_t>(value));
  if (bytes == 2) return fmt::format("{:.5g}", static_cast<float>(value));
  return bytes == 4 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", static_cast<double>(value));
}

std::string Field::numpy_name() const {
  if (kind == 'b') return "bool_";
  if (kind == 'B') return "bfloat16";
  return fmt::format("{}{}", kind == 'f' ? "float" : (kind == 'i' ? "int" : "uint"), 8 * bytes);
}

std::optional<Element> Element::named(std::string_view type) {
  for (const Name& name : kNames) {
    if (type == name.scalar) return Element{name.kind, name.bytes};
    if (type.size() == name.vector.size() + 1 && type.starts_with(name.vector) && type.back() >= '1' &&
        type.back() <= '4')
      return Element{name.kind, name.bytes, type.back() - '0'};
  }
  return std::nullopt;
}

Element Element::of_struct(std::vector<Field> members, std::size_t bytes) {
  const Field first = members.at(0);
  const auto count = static_cast<int>(members.size());
  return {first.kind, first.bytes, count, std::move(members), bytes};
}

bool Element::is_uniform() const {
  const auto is_alike = [&](const Field& each) { return each.kind == kind && each.bytes == bytes; };
  return size() == static_cast<std::size_t>(bytes) * lanes && std::ranges::all_of(members, is_alike);
}

std::string Element::text(const char* element) const {
  std::string all;
  for (int number = 0; number < lanes; ++number) all += (number > 0 ? ", " : "") + lane(number).text(element);
  return lanes > 1 ? "(" + all + ")" : all;
}

Array Array::zeros(Element element, std::vector<std::size_t> shape) {
  const std::size_t size = std::accumulate(shape.begin(), shape.end(), element.size(), std::multiplies());
  return {std::move(element), std::move(shape), std::string(size, '\0')};
}

long double Array::at(std::size_t index, int lane) const {
  const char* place = &bytes[index * element.size()];
  if (!element.members.empty()) return element.members[lane].read(place);
  return read_number(element.kind, element.bytes, place + lane * element.bytes);
}

void Array::set(std::size_t index, long double value, int lane) {
  char* place = &bytes[index * element.size()];
  if (!element.members.empty()) return element.members[lane].write(place, value);
  write_number(element.kind, element.bytes, place + lane * element.bytes, value);
}

}  // namespace phasor::lab
