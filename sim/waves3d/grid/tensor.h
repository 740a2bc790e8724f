#pragma once

#include "sim/core/vec3.h"

namespace phasor::waves3d {

struct Tensor {
  std::array<Vec3, 3> rows{};

  static Tensor diagonal(Vec3 values) { return {{Vec3{values.x, 0, 0}, {0, values.y, 0}, {0, 0, values.z}}}; }
  static Tensor identity() { return diagonal({1, 1, 1}); }
  static Tensor of(const auto& each) {
    const auto row = [&](int i) { return Vec3::of([&](int j) { return each(i, j); }); };
    return {{row(0), row(1), row(2)}};
  }

  [[nodiscard]] double at(int i, int j) const { return rows[i][j]; }
  Tensor operator+(const Tensor& other) const {
    return of([&](int i, int j) { return at(i, j) + other.at(i, j); });
  }
  Tensor operator*(double factor) const {
    return of([&](int i, int j) { return at(i, j) * factor; });
  }
  Tensor operator*(const Tensor& other) const {
    return of([&](int i, int j) { return dot(rows[i], {other.at(0, j), other.at(1, j), other.at(2, j)}); });
  }
  [[nodiscard]] Tensor transposed() const {
    return of([&](int i, int j) { return at(j, i); });
  }
  [[nodiscard]] Tensor inverse() const {
    const Tensor cofactors{{cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])}};
    return cofactors.transposed() * (1 / dot(rows[0], cofactors.rows[0]));
  }
  [[nodiscard]] Tensor into(const Frame& frame) const {
    return Tensor{frame.axes} * *this * Tensor{frame.axes}.transposed();
  }
  [[nodiscard]] Tensor out_of(const Frame& frame) const {
    return Tensor{frame.axes}.transposed() * *this * Tensor{frame.axes};
  }
};

}  // namespace phasor::waves3d
