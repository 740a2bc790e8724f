#pragma once

#include <array>

#include "sim/fractal/deep/wide.h"

// A pixel's orbit is z = Z + δ, where Z is a reference orbit that was computed with all the digits. These are what
// the pixels of a view share. N is the type of δ's digits: double or FloatPair.
namespace phasor::fractal {

inline constexpr int kSkipLevels = 20;
inline constexpr int kSeriesTerms = 12;

template <class N>
inline constexpr int kDigits = sizeof(Leading<N>) == sizeof(double) ? 53 : 48;  // in bits

// Many iterations at once, δ ← aδ + b·δc, for as long as δ² is lost in the rounding of 2Zδ.
template <class N>
struct Skip {
  WideOf<N> a;
  WideOf<N> b;
  int reach = Wide::kZero;  // the largest exponent of δ for which it holds
};

template <class N>
struct alignas(2 * sizeof(N)) Point {
  N x{};
  N y{};
};

// Where one reference orbit is in a Perturbation's arrays.
struct Reference {
  int first = 0;
  int last = 0;
  int period = 0;  // if it ends because it has settled on a cycle
  // Skip j of level l takes 2^(l+1) iterations from the value first + 1 + j·2^(l+1).
  std::array<int, kSkipLevels> level_start{};
};

template <class N>
struct Perturbation {
  // These three are in the processor's memory.
  const WideOf<N>* values = nullptr;
  const Point<N>* rounded = nullptr;  // without the exponent; NaN in place of an orbit's last value
  const Skip<N>* skips = nullptr;
  Reference central;   // from a point in or near the view
  Reference critical;  // from 0; for the Mandelbrot set they are the same

  // A pixel lies u·radius from the central orbit's point, where u = corner + (column − i·row)·pixel.
  Point<N> corner;
  N pixel{};
  WideOf<N> radius;

  // After `start` iterations, δ = 2^exponent·(terms[0]·u + terms[1]·u² + …).
  int start = 0;
  int exponent = 0;
  std::array<Point<N>, kSeriesTerms> terms{};
};

}  // namespace phasor::fractal
