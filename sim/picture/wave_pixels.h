#pragma once

#include "sim/core/constants.h"
#include "sim/picture/wave_picture.h"
#include "sim/waves/monitors/averages.h"

namespace phasor::picture {

// From a pixel's number along one axis to the cells on either side of it.
struct PixelAxis {
  float origin = 0;
  float step = 0;
  int first = 0;
  int last = 0;

  struct Between {
    int low;
    int high;
    float share;
  };

  [[nodiscard]] PHASOR_HD Between at(int pixel) const {
    const float index =
        clamped(origin + step * static_cast<float>(pixel), static_cast<float>(first), static_cast<float>(last));
    const int low = static_cast<int>(index);
    return {low, low < last ? low + 1 : low, index - static_cast<float>(low)};
  }
};

struct WavePixels {
  using Show = WaveView::Show;
  static constexpr float kDensityTint = 0.42F / 255;
  static constexpr int kLevels = 4096;  // steps of the gradient

  Canvas canvas;
  PixelAxis x;
  PixelAxis y;
  int pitch = 0;
  Show show = Show::field;
  const float* field = nullptr;
  waves::AveragesView averages;
  const waves::Shade* shades = nullptr;
  float scale = 0;
  Gradient gradient;
  Colour tint;
  const Pixel* table = nullptr;  // the pixel of each level in empty space, which spares the CPU most of the work
  std::array<Colour, waves::kMostColours> tone_colours{};
  std::array<waves::Phasor, waves::kMostColours> tone_turns{};  // exp(iωt), now
  float slope_x = 0;  // if the surface is lit, these turn a difference across two cells into a share of a full wave's
  float slope_y = 0;

  [[nodiscard]] PHASOR_HD static float share_of(int level) { return static_cast<float>(level) / kLevels; }

  // Each frequency is as bright as its amplitude, and a little brighter on its crests, even beyond the range.
  template <class Sample>
  [[nodiscard]] PHASOR_HD Colour mixed_tones(const Sample& sample) const {
    Colour sum;
    for (int tone = 0; tone < averages.tone_count; ++tone) {
      const auto of = [&](std::ptrdiff_t at) { return averages.tones[at * averages.tone_count + tone]; };
      const float real = scale * sample([&](int at) { return of(at).real; });
      const float imaginary = scale * sample([&](int at) { return of(at).imaginary; });
      const float now = real * tone_turns[tone].real + imaginary * tone_turns[tone].imaginary;
      const float amplitude = std::sqrt(real * real + imaginary * imaginary);
      sum = sum + tone_colours[tone] * ((0.7F * amplitude + 0.3F * now) / std::max(amplitude, 1.0F));
    }
    return {std::min(sum.r, 255.0F), std::min(sum.g, 255.0F), std::min(sum.b, 255.0F)};
  }

  // A lamp stands high to the upper left. Slopes that face it are brighter, and gleam where they mirror it.
  [[nodiscard]] PHASOR_HD Colour lit(Colour water, PixelAxis::Between across, PixelAxis::Between up) const {
    const auto facing = [&](int i, int j) {
      const auto rise = [&](int low, int high) {
        return shades[low].metal + shades[high].metal > 0 ? 0 : field[high] - field[low];
      };
      return slope_x * rise(j * pitch + std::max(i - 1, x.first), j * pitch + std::min(i + 1, x.last)) * 0.8F -
             slope_y * rise(std::max(j - 1, y.first) * pitch + i, std::min(j + 1, y.last) * pitch + i) * 0.6F;
    };
    const auto along = [&](int j) {
      return facing(across.low, j) * (1 - across.share) + facing(across.high, j) * across.share;
    };
    const float toward = scale * (along(up.low) * (1 - up.share) + along(up.high) * up.share);
    const float tilt = toward / std::sqrt(1 + toward * toward);
    const Colour shaded = tilt > 0 ? blend(water, rgb(0xd8f4ff), 0.3F * tilt) : water * (1 + 0.5F * tilt);
    const float gleam = unit(1 - 5 * std::abs(tilt - 0.62F));
    return blend(shaded, rgb(0xffffff), 0.55F * gleam * gleam);
  }

  PHASOR_HD void operator()(int column, int row) const {
    const PixelAxis::Between across = x.at(column);
    const PixelAxis::Between up = y.at(row);
    const auto sample = [&](const auto& value) {
      const auto along = [&](int j) {
        const float left = value(j * pitch + across.low);
        return across.share > 0 ? left + (value(j * pitch + across.high) - left) * across.share : left;
      };
      const float bottom = along(up.low);
      return up.share > 0 ? bottom + (along(up.high) - bottom) * up.share : bottom;
    };
    const auto shading = [&](int j, int i) { return shades[j * pitch + i].metal + shades[j * pitch + i].density; };
    const bool empty = shading(up.low, across.low) + shading(up.low, across.high) + shading(up.high, across.low) +
                           shading(up.high, across.high) ==
                       0;
    Pixel& pixel = canvas.pixels[row * canvas.size.width + column];
    float share = 0;
    Colour colour;
    if (show == Show::phase) {
      const float real = scale * sample([&](int at) { return averages.newer[at]; });
      const float imaginary = scale * sample([&](int at) { return averages.imaginary(at); });
      const float angle = std::atan2(real * averages.turn_imaginary + imaginary * averages.turn_real,
                                     real * averages.turn_real - imaginary * averages.turn_imaginary);
      share = unit(std::sqrt(real * real + imaginary * imaginary));
      colour = gradient.at(0.5F + angle / static_cast<float>(kTwoPi)) * share;
    } else if (show == Show::colours) {
      colour = mixed_tones(sample);
      // NOLINTNEXTLINE(modernize-min-max-use-initializer-list): a list would be an array on the GPU
      share = std::max(colour.r, std::max(colour.g, colour.b)) / 255;
    } else {
      if (show >= Show::intensity) {
        const float power = scale * scale * sample([&](int at) { return averages.amplitude_squared(at); });
        share = show != Show::decibels ? power : 1 + 10 * std::log10(power + 1e-30F) / WaveView::kDecibels;
      } else {
        share = 0.5F + 0.5F * scale * sample([&](int at) { return field[at]; });
      }
      const int level = (static_cast<int>(unit(share) * 2 * kLevels) + 1) >> 1U;
      if (empty && table) {
        pixel = table[level];
        return;
      }
      share = share_of(level);
      colour = slope_x > 0 ? lit(gradient.at(0.2F + 0.65F * share), across, up) : gradient.at(share);
    }
    if (!empty) {
      colour =
          blend(colour, tint, kDensityTint * sample([&](int at) { return static_cast<float>(shades[at].density); }));
      colour = blend(colour, rgb(0xaab2c0), sample([&](int at) { return static_cast<float>(shades[at].metal); }) / 255);
    }
    pixel = to_pixel(colour, 255 * share);
  }
};

}  // namespace phasor::picture
