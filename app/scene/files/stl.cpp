#include "app/scene/files/stl.h"

#include <fmt/format.h>

#include <cstring>
#include <sstream>

#include "app/scene/files/files.h"
#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

using waves3d::Triangle;

// A header of 80 bytes and the count; then for each triangle a normal, three corners and two spare bytes.
std::vector<Triangle> parse_binary_stl(std::string_view bytes) {
  constexpr std::size_t kStart = 84;
  constexpr std::size_t kEach = 50;
  if (bytes.size() < kStart) throw InputError("this is not an STL file, or it is cut short");
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[kStart - sizeof count], sizeof count);
  const std::size_t held = (bytes.size() - kStart) / kEach;
  if (count > held)
    throw InputError(fmt::format(
        "this is not an STL file, or it is cut short: it has room for {} triangles, and names {}", held, count));
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i < count; ++i) {
    std::array<float, 12> v{};
    std::memcpy(v.data(), &bytes[kStart + i * kEach], sizeof v);
    triangles.push_back({Vec3{v[3], v[4], v[5]}, {v[6], v[7], v[8]}, {v[9], v[10], v[11]}});
  }
  return triangles;
}

Vec3 read_vertex(std::istream& words, int line) {
  return Vec3::of([&](int /*axis*/) {
    std::string word;
    words >> word;
    std::ranges::replace(word, ',', '.');  // as programs in some countries write it
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    if (word.empty() || *end != '\0') throw InputError(fmt::format("line {}: a vertex takes three numbers", line));
    return value;
  });
}

std::vector<Triangle> parse_text_stl(std::string_view text) {
  std::vector<Triangle> triangles;
  std::vector<Vec3> corners;
  std::istringstream lines{std::string(text)};
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    std::istringstream words(line);
    for (std::string word, last; words >> word; last = word) {
      if (same_word(word, "vertex") && !lowercase(last).ends_with("solid"))
        corners.push_back(read_vertex(words, number));
      if (!same_word(word, "endloop")) continue;
      if (corners.size() != 3) throw InputError(fmt::format("line {}: a facet must have three vertices", number));
      triangles.push_back({corners[0], corners[1], corners[2]});
      corners.clear();
    }
  }
  if (!corners.empty()) throw InputError("it is cut short, in the middle of a facet");
  if (triangles.empty()) throw InputError("it has no facets; export the model as STL");
  return triangles;
}

}  // namespace

std::vector<Triangle> parse_stl(std::string_view bytes) {
  // A binary file may start with "solid" too. But its count's top byte is zero, and text has no zero.
  const bool is_binary =
      bytes.substr(0, 84).find('\0') != kNotFound && !bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff");
  std::vector<Triangle> triangles =
      is_binary ? parse_binary_stl(bytes) : parse_text_stl(plain_text(bytes, "the model"));
  for (const Triangle& triangle : triangles) {
    if (!std::isfinite(length(triangle[0]) + length(triangle[1]) + length(triangle[2])))
      throw InputError("one of its corners is not a number");
  }
  return triangles;
}

}  // namespace phasor::io
