#pragma once

#include <fmt/format.h>

#include <string>

#include "sim/waves3d/model/mesh.h"

namespace phasor::test {

using Triangles = std::vector<waves3d::Triangle>;

// Each face is cut into pieces × pieces squares.
inline Triangles box_triangles(const Bounds3& box, int pieces = 1) {
  Triangles all;
  for (int n = 0; n < 6 * pieces * pieces; ++n) {
    const int axis = n % 3;
    const int side = n / 3 % 2;
    const auto corner = [&](int u, int v) {
      if (side == 0) std::swap(u, v);
      const int column = n / 6 % pieces + u;
      const int row = n / 6 / pieces + v;
      Vec3 share;
      share[axis] = side;
      share[(axis + 1) % 3] = 1.0 * column / pieces;
      share[(axis + 2) % 3] = 1.0 * row / pieces;
      return Vec3::of([&](int a) { return std::lerp(box.low[a], box.high[a], share[a]); });
    };
    all.push_back({corner(0, 0), corner(1, 0), corner(1, 1)});
    all.push_back({corner(0, 0), corner(1, 1), corner(0, 1)});
  }
  return all;
}

inline std::string text_stl(const Triangles& triangles) {
  std::string text = "solid part\n";
  for (const waves3d::Triangle& triangle : triangles) {
    text += "facet normal 0 0 0\n outer loop\n";
    for (const Vec3 corner : triangle) text += fmt::format("  vertex {:e} {:e} {:e}\n", corner.x, corner.y, corner.z);
    text += " endloop\nendfacet\n";
  }
  return text + "endsolid part\n";
}

inline std::string binary_stl(const Triangles& triangles, std::string header = "solid, as some programs write") {
  header.resize(80, ' ');
  const auto append = [&](auto value) { header.append(reinterpret_cast<const char*>(&value), sizeof value); };
  append(static_cast<std::uint32_t>(triangles.size()));
  for (const auto& [a, b, c] : triangles) {
    for (const Vec3 v : {Vec3(), a, b, c})
      append(std::array{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)});
    append(std::uint16_t{});
  }
  return header;
}

}  // namespace phasor::test
