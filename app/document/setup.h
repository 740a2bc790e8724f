#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/document/node.h"
#include "sim/core/expression.h"
#include "sim/picture/fractal_picture.h"
#include "sim/picture/wave_picture.h"
#include "sim/waves/checks/check.h"

namespace phasor::document {

// A parameter that the user can move.
struct Slider {
  std::string name;
  std::string path;
  std::string label;
  std::string help;
  Quantity value;
  double low = 0;
  double high = 0;
  double step = 0;
};

struct WaveSetup {
  waves::Scene scene;
  picture::WaveView view;
  double speed = 0;  // periods a second
  bool settle = false;
  bool relief = false;
  bool show_theory = true;
  std::vector<waves::Check> checks{};
  std::vector<waves::Guide> guides{};
};

using FractalSetup = picture::FractalPicture::Request;

// What a document means, in numbers.
struct Setup {
  std::string title;
  std::string description;
  std::vector<Slider> sliders;
  Scope scope;
  std::vector<std::string> warnings;
  std::variant<WaveSetup, FractalSetup> content;

  [[nodiscard]] const WaveSetup* waves() const { return std::get_if<WaveSetup>(&content); }
  [[nodiscard]] const FractalSetup* fractal() const { return std::get_if<FractalSetup>(&content); }
};

bool is_fractal(const Document& document);

// Throws InputError. A document that names no cell keeps `running_cell` for as long as that is fine enough.
Setup resolve(const Document& document, std::optional<double> running_cell = std::nullopt);

}  // namespace phasor::document
