#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace phasor::lab {

inline constexpr std::size_t kMostBytes = std::size_t{256} << 20U;  // of a launch's arrays together

// A number, or a few of them as in float3.
struct Element {
  char kind = 'f';  // as NumPy has it: f, i, u or b
  int bytes = 4;    // of each lane
  int lanes = 1;

  // From a type's name, as the compiler writes it.
  static std::optional<Element> named(std::string_view type);

  bool operator==(const Element&) const = default;
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(bytes) * lanes; }
  [[nodiscard]] bool can_hold(long double value) const;
  // Such as "float32".
  [[nodiscard]] std::string numpy_name() const;
};

// A kernel's argument. A single number has no shape.
struct Array {
  Element element{};
  std::vector<std::size_t> shape{};  // the slowest axis first, without the lanes
  std::string bytes{};

  static Array zeros(Element element, std::vector<std::size_t> shape);

  bool operator==(const Array&) const = default;
  [[nodiscard]] std::size_t count() const { return bytes.size() / element.size(); }
  [[nodiscard]] std::size_t width() const { return shape.empty() ? 1 : shape.back(); }
  [[nodiscard]] std::size_t height() const { return count() / width(); }

  // A long double holds every value of every type.
  [[nodiscard]] long double at(std::size_t index, int lane = 0) const;
  void set(std::size_t index, long double value, int lane = 0);
  [[nodiscard]] std::string text(std::size_t index) const;

  void transfer(auto& archive) { archive(element, shape, bytes); }
};

}  // namespace phasor::lab
