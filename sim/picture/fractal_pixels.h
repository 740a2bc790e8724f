#pragma once

#include <cmath>
#include <numbers>

#include "sim/picture/basin_colours.h"
#include "sim/picture/fractal_look.h"

// Samples are summed as squares, which is close to summing light.
namespace phasor::picture {

// An even spread of a picture's values, for the host to look at.
template <class T>
struct GatherValues {
  static constexpr int kSide = 48;

  const T* values = nullptr;
  Size size;
  T* gathered = nullptr;

  PHASOR_HD void operator()(int column, int row) const {
    gathered[row * kSide + column] =
        values[row * (size.height - 1) / (kSide - 1) * size.width + column * (size.width - 1) / (kSide - 1)];
  }
};

struct AddFractalSample {
  static constexpr int kShades = 4096;  // in `shades`, which goes once round the palette

  const float* smooth = nullptr;
  const float* traps = nullptr;
  const fractal::Cycle* cycles = nullptr;
  // Of the picture's first sample, which waits longest for orbits to settle. It speaks for those that others leave.
  const float* first_smooth = nullptr;
  const fractal::Cycle* first_cycles = nullptr;
  Colour* sums = nullptr;
  Size size;
  bool first = false;
  const Colour* shades = nullptr;
  Shading shading;
  float count_shift = 0;  // added to `smooth`
  float light_x = 0;
  float light_y = 0;
  Gradient hues;  // for periods
  BasinColours basins;
  bool greys_undecided = false;
  float globe_pixel = 0;  // as in a Globe

  PHASOR_HD void operator()(int column, int row) const {
    const int at = row * size.width + column;
    Colour colour = smooth[at] >= 0 ? outside(at, column, row) : staying(at);
    if (globe_pixel > 0 && smooth[at] != fractal::kBesideGlobe) colour = lit_as_a_ball(colour, column, row);
    sums[at] = first ? colour * colour : sums[at] + colour * colour;
  }

 private:
  [[nodiscard]] PHASOR_HD Colour lit_as_a_ball(Colour colour, int column, int row) const {
    const float u = (static_cast<float>(column) - 0.5F * static_cast<float>(size.width)) * globe_pixel;
    const float v = (0.5F * static_cast<float>(size.height) - static_cast<float>(row)) * globe_pixel;
    const float w = std::sqrt(unit(1 - u * u - v * v));
    // The haze at its rim shows the ball's edge where the picture on it is black.
    const float rim = (1 - w) * (1 - w) * (1 - w);
    return blend(colour * (0.3F + 0.7F * unit(0.89F * w - 0.28F * u + 0.36F * v)), {120, 140, 175}, 0.25F * rim);
  }

  [[nodiscard]] PHASOR_HD Colour staying(int at) const {
    const Colour plain = to_colour(shading.inside);
    if (smooth[at] == fractal::kBesideGlobe) return rgb(0x0b0d12);
    const bool borrows = smooth[at] == fractal::kUndecided && first_smooth[at] <= fractal::kInside;
    const float mark = borrows ? first_smooth[at] : smooth[at];
    if (mark == fractal::kUndecided) return greys_undecided ? blend(plain, {128, 128, 128}, 0.2F) : plain;
    if (cycles) return basins.at(borrows ? first_cycles[at] : cycles[at]);
    const auto period = static_cast<int>(fractal::kInside - mark);
    if (shading.interior == Shading::Interior::plain || period == 0) return plain;
    const float turns = static_cast<float>(period) * 0.618034F;  // neighbours get distant hues
    return hues.at(turns - std::floor(turns)) * 0.8F;
  }

  // Of the count, for each pixel along an axis. It is steep beside the inside.
  [[nodiscard]] PHASOR_HD float slope(int at, int place, int count, int stride) const {
    const int before = place > 0 ? 1 : 0;
    const int after = place + 1 < count ? 1 : 0;
    const auto value = [&](int index) { return smooth[index] >= 0 ? smooth[index] : smooth[at] + 16; };
    return (value(at + after * stride) - value(at - before * stride)) * (before + after == 2 ? 0.5F : 1);
  }

  [[nodiscard]] PHASOR_HD Colour shade(float turns) const {
    const auto index = static_cast<int>((turns * shading.density + shading.offset) * kShades);
    return shades[index & (kShades - 1)];
  }

  [[nodiscard]] PHASOR_HD Colour by_count(int at) const {
    // Logarithmic in the end, after some iterations that stay near the palette's first colour.
    const float count = smooth[at] + count_shift > 0 ? smooth[at] + count_shift : 0;
    return shade(0.15F * std::log2(1 + count * (count * (1.0F / 784) + 1.0F / 40)));
  }

  [[nodiscard]] PHASOR_HD Colour outside(int at, int column, int row) const {
    using Method = Shading::Method;
    Colour colour =
        shading.method == Method::trap ? shade(0.09F * std::log2(1 + 1 / (traps[at] + 1e-4F))) : by_count(at);
    if (shading.method != Method::distance && shading.relief == 0) return colour;
    const float east = slope(at, column, size.width, 1);
    const float north = -slope(at, row, size.height, size.width);
    // The count is −log₂ of the potential G, and the distance to the set is about G / |∇G|. So this is the inverse
    // of that distance, in heights of the view.
    const float steepness =
        std::numbers::ln2_v<float> * std::sqrt(east * east + north * north) * static_cast<float>(size.height);
    if (shading.method == Method::distance) colour = shade(0.045F * std::log2(1 + steepness * 0.25F));
    if (shading.relief == 0 || steepness == 0) return colour;
    const float facing = -(east * light_x + north * light_y) / std::sqrt(east * east + north * north);
    const float lit = shading.relief * facing * steepness / (steepness + 12);
    return lit < 0 ? colour * (1 + 0.85F * lit) : blend(colour, {255, 255, 255}, 0.4F * lit * lit);
  }
};

struct FractalPixels {
  const Colour* sums = nullptr;
  float weight = 0;
  Canvas canvas;

  PHASOR_HD void operator()(int column, int row) const {
    const int at = row * canvas.size.width + column;
    const Colour mean = sums[at] * weight;
    canvas.pixels[at] = to_pixel({std::sqrt(mean.r), std::sqrt(mean.g), std::sqrt(mean.b)});
  }
};

}  // namespace phasor::picture
