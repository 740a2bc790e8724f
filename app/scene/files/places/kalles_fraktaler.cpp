// A .kfr is lines of "Key: value". The view is 4 / Zoom high, and the colours have their blue first.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "app/scene/files/places/place.h"
#include "app/scene/files/places/places.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

// By FractalType: the Mandelbrot set, the Burning Ship, the Buffalo, the Celtic, the Mandelbar, and their mixtures.
constexpr std::array kFractalTypes{"power add",
                                   "absx absy power add",
                                   "power absx absy add",
                                   "power absx add",
                                   "negy power add",
                                   "negy power absx add",
                                   "absx negy power add",
                                   "absy negy power add",
                                   "absx negy power absx add",
                                   "absy negy power absx add"};

}  // namespace

Location read_kalles_fraktaler(std::string_view text) {
  std::map<std::string, std::string_view> values;
  for (const std::string_view line : lines_of(text)) {
    if (const auto colon = line.find(':'); colon != kNotFound)
      values.try_emplace(lowercase(trimmed(line.substr(0, colon))), trimmed(line.substr(colon + 1)));
  }
  const auto number_or = [&](const char* key, double usual) {
    return values.contains(lowercase(key)) ? number_in(values[lowercase(key)], key) : usual;
  };
  Location place{.program = "Kalles Fraktaler",
                 .center = {number_in(values["re"], "Re"), number_in(values["im"], "Im")},
                 .height = Real(4) / positive_number_in(values["zoom"], "Zoom"),
                 .palette = colours_in(split_at(values["colors"], ','), true)};
  if (values.contains("iterations")) place.iterations = positive_number_in(values["iterations"], "Iterations");
  const Real type = number_or("FractalType", 0);
  if (number_or("UseHybridFormula", 0) != 0) throw InputError("it has a hybrid formula, which Phasor cannot draw");
  if (type < 0 || type >= 1.0 * kFractalTypes.size())
    throw InputError(fmt::format("FractalType {} is a formula that Phasor does not know; it reads 0 to {}",
                                 type.with_digits(6), kFractalTypes.size() - 1));
  place.formula = formula_of_steps(kFractalTypes.at(static_cast<std::size_t>(type.rounded())), number_or("Power", 2));
  for (const char* key : {"rotateangle", "rotate"}) place.lose_unless(values[key], 0, "its rotation");
  place.lose_unless(values["stretchamount"], 0, "its stretch");
  place.lose_unless(values["ratio"], 360, "its stretch");
  if (number_or("SeedR", 0) != 0 || number_or("SeedI", 0) != 0) place.lost.emplace_back("its seed");
  place.lose_unless(values["multicolor"], 0, "its waves of colour");
  place.lose_unless(values["slopes"], 0, "its slopes");
  place.lose_unless(values["textureenabled"], 0, "its texture");
  place.lose_unless(values["useopengl"], 0, "its shader");
  return place;
}

std::string to_kfr(const fractal::FractalScene& scene, const picture::Ramp& ramp) {
  constexpr int kColours = 32;
  if (!scene.mandelbrot || scene.power() == 0 || (scene.formula && !scene.formula->starts_at_zero()))
    throw InputError("a .kfr holds a view of the Mandelbrot set, or of the map of z^n + c; this scene is neither");
  const int decimals = 20 + static_cast<int>(std::max(0.0, -0.302 * scene.height.log2()));
  std::string zoom = (Real(4) / scene.height).with_digits(15);
  std::ranges::replace(zoom, 'e', 'E');
  std::string colours;
  for (int i = 0; i < kColours; ++i) {
    const auto [r, g, b] = colour_at(ramp, static_cast<float>(i) / kColours);
    colours += fmt::format("{:.0f},{:.0f},{:.0f},", b, g, r);
  }
  return fmt::format(
      "Re: {}\r\nIm: {}\r\nZoom: {}\r\nIterations: {}\r\nColors: {}\r\nPower: {}\r\nFractalType: 0\r\nImagPointsUp: "
      "1\r\n",
      scene.center.x.with_decimals(decimals), scene.center.y.with_decimals(decimals), zoom, scene.iterations, colours,
      scene.power());
}

}  // namespace phasor::io
