#pragma once

#include <cstdint>

#include "sim/core/portable.h"

namespace phasor::picture {

inline constexpr int kLongestSide = 16384;

// The bytes red, green, blue and alpha.
using Pixel = std::uint32_t;

// sRGB, each from 0 to 255.
struct Colour {
  float r = 0;
  float g = 0;
  float b = 0;

  PHASOR_HD Colour operator+(Colour other) const { return {r + other.r, g + other.g, b + other.b}; }
  PHASOR_HD Colour operator*(Colour other) const { return {r * other.r, g * other.g, b * other.b}; }
  PHASOR_HD Colour operator*(float factor) const { return {r * factor, g * factor, b * factor}; }
};

// From 0xRRGGBB.
constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<float>(hex >> 16U & 0xffU), static_cast<float>(hex >> 8U & 0xffU),
          static_cast<float>(hex & 0xffU)};
}

// Clamped to 0 to 1, with NaN as 0.
PHASOR_HD float unit(float share) { return share > 0 ? (share < 1 ? share : 1) : 0; }

PHASOR_HD Colour blend(Colour from, Colour to, float share) { return from * (1 - share) + to * share; }

PHASOR_HD Pixel to_pixel(Colour colour, float alpha = 255) {
  const auto byte = [](float value) { return static_cast<Pixel>(static_cast<int>(2 * value + 1)) / 2; };
  return byte(colour.r) | byte(colour.g) << 8U | byte(colour.b) << 16U | byte(alpha) << 24U;
}

PHASOR_HD Colour to_colour(Pixel pixel) {
  return {static_cast<float>(pixel & 0xffU), static_cast<float>(pixel >> 8U & 0xffU),
          static_cast<float>(pixel >> 16U & 0xffU)};
}

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
  [[nodiscard]] std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
};

// Pixels in the processor's memory, top row first.
struct Canvas {
  Pixel* pixels = nullptr;
  Size size;
};

}  // namespace phasor::picture
