#include "sim/lab/array.h"

#include <fmt/format.h>

#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

namespace phasor::lab {
namespace {

struct Name {
  std::string_view scalar;
  std::string_view vector;  // before the number of lanes
  Element element;
};

constexpr auto kNames = std::to_array<Name>({{"float", "float", {'f', 4}},
                                             {"double", "double", {'f', 8}},
                                             {"bool", "bool", {'b', 1}},
                                             {"char", "char", {'i', 1}},
                                             {"signed char", "char", {'i', 1}},
                                             {"short", "short", {'i', 2}},
                                             {"int", "int", {'i', 4}},
                                             {"long", "long", {'i', sizeof(long)}},  // NVRTC follows the host
                                             {"long long", "longlong", {'i', 8}},
                                             {"unsigned char", "uchar", {'u', 1}},
                                             {"unsigned short", "ushort", {'u', 2}},
                                             {"unsigned int", "uint", {'u', 4}},
                                             {"unsigned long", "ulong", {'u', sizeof(long)}},
                                             {"unsigned long long", "ulonglong", {'u', 8}}});

template <class Signed, class Work>
auto signed_or_not(Element element, const Work& work) {
  return element.kind == 'i' ? work(Signed{}) : work(std::make_unsigned_t<Signed>{});
}

// Calls `work` with a zero of a lane's type.
template <class Work>
auto with_type(Element element, const Work& work) {
  if (element.kind == 'f') return element.bytes == 4 ? work(float{}) : work(double{});
  if (element.bytes == 1) return signed_or_not<std::int8_t>(element, work);
  if (element.bytes == 2) return signed_or_not<std::int16_t>(element, work);
  return element.bytes == 4 ? signed_or_not<std::int32_t>(element, work) : signed_or_not<std::int64_t>(element, work);
}

}  // namespace

std::optional<Element> Element::named(std::string_view type) {
  for (const Name& name : kNames) {
    if (type == name.scalar) return name.element;
    if (type.size() == name.vector.size() + 1 && type.starts_with(name.vector) && type.back() >= '1' &&
        type.back() <= '4')
      return Element{name.element.kind, name.element.bytes, type.back() - '0'};
  }
  return std::nullopt;
}

bool Element::can_hold(long double value) const {
  if (kind == 'f') return !std::isfinite(value) || std::abs(value) <= (bytes == 4 ? FLT_MAX : DBL_MAX);
  const long double end = std::ldexp(1.0L, kind == 'b' ? 1 : 8 * bytes - (kind == 'i' ? 1 : 0));
  return value == std::floor(value) && value < end && value >= (kind == 'i' ? -end : 0);
}

std::string Element::numpy_name() const {
  if (kind == 'b') return "bool_";
  return fmt::format("{}{}", kind == 'f' ? "float" : (kind == 'i' ? "int" : "uint"), 8 * bytes);
}

Array Array::zeros(Element element, std::vector<std::size_t> shape) {
  const std::size_t size = std::accumulate(shape.begin(), shape.end(), element.size(), std::multiplies());
  return {element, std::move(shape), std::string(size, '\0')};
}

long double Array::at(std::size_t index, int lane) const {
  return with_type(element, [&](auto value) {
    std::memcpy(&value, &bytes[index * element.size() + lane * sizeof value], sizeof value);
    return static_cast<long double>(value);
  });
}

void Array::set(std::size_t index, long double value, int lane) {
  with_type(element, [&](auto typed) {
    typed = static_cast<decltype(typed)>(value);
    std::memcpy(&bytes[index * element.size() + lane * sizeof typed], &typed, sizeof typed);
  });
}

std::string Array::text(std::size_t index) const {
  std::string all;
  for (int lane = 0; lane < element.lanes; ++lane) {
    all += (lane > 0 ? ", " : "") + with_type(element, [&](auto typed) {
             return fmt::format("{}", static_cast<decltype(typed)>(at(index, lane)));
           });
  }
  return element.lanes > 1 ? "(" + all + ")" : all;
}

}  // namespace phasor::lab
