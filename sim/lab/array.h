#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace phasor::lab {

inline constexpr std::size_t kMostBytes = std::size_t{256} << 20U;  // of a launch's arrays together
inline constexpr std::size_t kMostFields = 1024;                    // of a struct; any more are left at zero

// One number within an element.
struct Field {
  char kind = 'f';  // as NumPy has it: f, i, u or b. It lacks bfloat16, which is B
  int bytes = 4;
  std::size_t offset = 0;
  std::string name{};  // in a struct

  bool operator==(const Field&) const = default;
  [[nodiscard]] bool is_real() const { return kind == 'f' || kind == 'B'; }
  [[nodiscard]] bool can_hold(long double value) const;
  // A long double holds every value of every type. The pointers are to the element.
  [[nodiscard]] long double read(const char* element) const;
  void write(char* element, long double value) const;
  [[nodiscard]] std::string text(const char* element) const;
  // Such as "float32".
  [[nodiscard]] std::string numpy_name() const;

  void transfer(auto& archive) { archive(kind, bytes, offset, name); }
};

// A number, a few of them as in float3, or a struct of them.
struct Element {
  char kind = 'f';  // these two are of each lane, or of a struct's first
  int bytes = 4;
  int lanes = 1;
  std::vector<Field> members{};  // of a struct, one for each lane
  std::size_t struct_bytes = 0;

  // From a type's name, as the compiler writes it.
  static std::optional<Element> named(std::string_view type);
  static Element of_struct(std::vector<Field> members, std::size_t bytes);

  bool operator==(const Element&) const = default;
  [[nodiscard]] std::size_t size() const {
    return members.empty() ? static_cast<std::size_t>(bytes) * lanes : struct_bytes;
  }
  [[nodiscard]] Field lane(int number = 0) const {
    return members.empty() ? Field{kind, bytes, static_cast<std::size_t>(bytes) * number} : members[number];
  }
  // Its lanes have one type, and no gaps.
  [[nodiscard]] bool is_uniform() const;
  [[nodiscard]] std::string text(const char* element) const;

  void transfer(auto& archive) { archive(kind, bytes, lanes, members, struct_bytes); }
};

// How a texture gives its array's values.
struct Sampling {
  enum class Edge { clamp, wrap, mirror, border };

  Edge edge = Edge::clamp;
  bool linear = false;
  bool normalized = false;  // its coordinates go from 0 to 1

  bool operator==(const Sampling&) const = default;
};

// A kernel's argument. A single number has no shape.
struct Array {
  Element element{};
  std::vector<std::size_t> shape{};  // the slowest axis first, without the lanes
  std::string bytes{};
  Sampling sampling{};
  std::size_t first = 0;  // the element that the kernel's pointer points to

  static Array zeros(Element element, std::vector<std::size_t> shape);

  bool operator==(const Array&) const = default;
  [[nodiscard]] std::size_t count() const { return bytes.size() / element.size(); }
  [[nodiscard]] std::size_t bytes_before() const { return first * element.size(); }
  [[nodiscard]] std::size_t width() const { return shape.empty() ? 1 : shape.back(); }
  // All of its rows, in all layers.
  [[nodiscard]] std::size_t height() const { return count() / width(); }
  [[nodiscard]] std::size_t rows_in_layer() const { return shape.size() < 2 ? 1 : shape[shape.size() - 2]; }
  [[nodiscard]] std::size_t layers() const { return height() / rows_in_layer(); }

  [[nodiscard]] long double at(std::size_t index, int lane = 0) const;
  void set(std::size_t index, long double value, int lane = 0);
  [[nodiscard]] std::string text(std::size_t index) const { return element.text(&bytes[index * element.size()]); }

  void transfer(auto& archive) { archive(element, shape, bytes, sampling, first); }
};

}  // namespace phasor::lab
