#include "sim/waves3d/model/shells.h"

#include <fmt/format.h>

#include <unordered_map>

#include "sim/core/errors.h"

namespace phasor::waves3d {
namespace {

using Corner = std::uint64_t;
using Corners = std::array<Corner, 3>;

// The number of the cube that it is in. Those of no simple shape lie on a cube's side.
Corner cube_of(Vec3 point, double cubes) {
  Corner number = 0;
  for (const int a : kAxes) number = number << 21U | static_cast<Corner>((point[a] + 0.5) * cubes + 0.4142);
  return number;
}

Corners cubes_of(const Triangle& triangle, double cubes) {
  return {cube_of(triangle[0], cubes), cube_of(triangle[1], cubes), cube_of(triangle[2], cubes)};
}

// One of each that has three different corners. A twin that faces the other way is the next shell's, and stays.
std::vector<Triangle> distinct(const std::vector<Triangle>& triangles, double cubes) {
  std::vector<std::pair<Corners, std::size_t>> named;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    Corners own = cubes_of(triangles[i], cubes);
    std::ranges::rotate(own, std::ranges::min_element(own));
    if (own[0] != own[1] && own[1] != own[2] && own[0] != own[2]) named.emplace_back(own, i);
  }
  std::ranges::sort(named);
  std::vector<Triangle> kept;
  for (std::size_t i = 0; i < named.size(); ++i) {
    if (i == 0 || named[i].first != named[i - 1].first) kept.push_back(triangles[named[i].second]);
  }
  return kept;
}

constexpr double kWeldingCubes = 1e6;

struct Neighbour {
  std::size_t triangle;
  bool agrees;  // it faces the same way
};

// Across each edge that just two triangles share.
std::vector<std::vector<Neighbour>> neighbours_of(const std::vector<Triangle>& triangles) {
  struct Side {
    std::pair<Corner, Corner> ends;
    std::size_t triangle;
    bool rises;
  };
  std::vector<Side> sides;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const Corners own = cubes_of(triangles[i], kWeldingCubes);
    for (const int n : kAxes) sides.push_back({std::minmax(own[n], own[(n + 1) % 3]), i, own[n] < own[(n + 1) % 3]});
  }
  std::ranges::sort(sides, {}, &Side::ends);
  std::vector<std::vector<Neighbour>> all(triangles.size());
  std::size_t open = 0;
  for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
    while (end < sides.size() && sides[end].ends == sides[first].ends) ++end;
    open += (end - first) % 2;
    if (end - first != 2) continue;
    const bool agree = sides[first].rises != sides[first + 1].rises;
    all[sides[first].triangle].push_back({sides[first + 1].triangle, agree});
    all[sides[first + 1].triangle].push_back({sides[first].triangle, agree});
  }
  if (open > 0) {
    throw InputError(fmt::format(
        "the surface is open along {} edges, so it has no inside; close it with the repair tool of a slicer or a "
        "modelling program",
        open));
  }
  return all;
}

}  // namespace

int orient_shells(std::vector<Triangle>& triangles) {
  triangles = distinct(triangles, kWeldingCubes);
  const std::vector<std::vector<Neighbour>> neighbours = neighbours_of(triangles);
  std::vector<int> facing(triangles.size());  // against the first of its shell; zero until it is reached
  int shells = 0;
  for (std::size_t first = 0; first < triangles.size(); ++first) {
    if (facing[first] != 0) continue;
    ++shells;
    facing[first] = 1;
    std::vector shell{first};
    double votes = 0;
    for (std::size_t done = 0; done < shell.size(); ++done) {
      const std::size_t own = shell[done];
      votes += facing[own] * length(normal_of(triangles[own]));
      for (const auto [next, agrees] : neighbours[own]) {
        if (facing[next] != 0) continue;
        facing[next] = agrees ? facing[own] : -facing[own];
        shell.push_back(next);
      }
    }
    for (const std::size_t own : shell) {
      if ((facing[own] > 0) != (votes >= 0)) std::swap(triangles[own][0], triangles[own][1]);
    }
  }
  return shells;
}

std::vector<Triangle> simplified(const std::vector<Triangle>& triangles, std::size_t most) {
  std::vector<Triangle> few = triangles;
  double cubes = 200;
  while (few.size() > most) few = distinct(triangles, cubes *= 0.75);
  if (few.size() == triangles.size()) return few;
  std::unordered_map<Corner, std::pair<Vec3, int>> sums;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner : triangle) {
      auto& [sum, count] = sums[cube_of(corner, cubes)];
      sum = sum + corner;
      ++count;
    }
  }
  for (Triangle& triangle : few) {
    for (Vec3& corner : triangle) {
      const auto& [sum, count] = sums[cube_of(corner, cubes)];
      corner = sum / count;
    }
  }
  return few;
}

std::vector<Facet> shaded(const std::vector<Triangle>& triangles) {
  constexpr double kSlight = 0.75;  // the cosine
  std::unordered_map<Corner, std::vector<Vec3>> meeting;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 corner : triangle)
      meeting[cube_of(corner, kWeldingCubes)].push_back(normalized(normal_of(triangle)));
  }
  std::vector<Facet> facets;
  for (const Triangle& triangle : triangles) {
    const Vec3 own = normalized(normal_of(triangle));
    const auto normal_at = [&](int n) {
      Vec3 sum;
      for (const Vec3 other : meeting[cube_of(triangle[n], kWeldingCubes)])
        sum = dot(own, other) > kSlight ? sum + other : sum;
      return normalized(sum);
    };
    facets.push_back({triangle, {normal_at(0), normal_at(1), normal_at(2)}});
  }
  return facets;
}

}  // namespace phasor::waves3d
