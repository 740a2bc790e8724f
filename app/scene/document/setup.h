#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/scene/document/node.h"
#include "app/scene/schema/read_fractal.h"
#include "sim/core/expression.h"
#include "sim/picture/wave_picture.h"
#include "sim/waves/model/mechanics.h"
#include "sim/waves/theory/checks/check.h"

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
  bool follows_value = false;  // an end was left out
  bool is_letter = false;      // of a fractal's formula
};

// A ruler, a protractor or a pair of paths. It lies on the picture and leaves the waves alone.
struct Gauge {
  enum class Type { ruler, protractor, paths };

  int id = 0;
  Type type = Type::ruler;
  Vec2 center{};
  Vec2 from{};
  Vec2 to{};
};

// A label, or an arrow with one at its tail.
struct Note {
  int id = 0;
  bool is_arrow = false;
  std::string text{};
  double size = 1;  // of the letters
  Vec2 from{};
  Vec2 to{};
};

struct Setup;
struct SpaceSetup;

struct WaveSetup {
  waves::Scene scene;
  picture::WaveView view;
  double speed = 0;  // periods a second
  bool settle = false;
  bool relief = false;
  bool show_theory = true;
  bool repeat = false;
  bool shows_monitors = true;
  double zoom = 1;
  Vec2 center{};
  std::string plot_against{};  // a slider's name
  std::string plot_reading{};
  std::vector<waves::Check> checks{};
  std::vector<waves::Guide> guides{};
  std::vector<Gauge> gauges{};
  std::vector<Note> notes{};
  std::shared_ptr<const Setup> compared{};  // the second run, if there is one
};

// What a document means, in numbers.
struct Setup {
  std::string title;
  std::string description;
  std::vector<Slider> sliders;
  Scope scope;
  std::vector<std::string> warnings;
  std::variant<WaveSetup, FractalSetup, std::shared_ptr<const SpaceSetup>> content;

  [[nodiscard]] const WaveSetup* waves() const { return std::get_if<WaveSetup>(&content); }
  [[nodiscard]] const FractalSetup* fractal() const { return std::get_if<FractalSetup>(&content); }
  [[nodiscard]] const SpaceSetup* space() const { return content.index() == 2 ? std::get<2>(content).get() : nullptr; }
  // What waves have in two dimensions and in three alike; null for a fractal.
  [[nodiscard]] const WaveSetup* any_waves() const;
  // Itself, and then what it is compared with.
  [[nodiscard]] std::vector<const Setup*> sides() const {
    if (waves() && waves()->compared) return {this, waves()->compared.get()};
    return {this};
  }
};

bool is_fractal(const Document& document);
// True if its domain has three sides.
bool is_spatial(const Document& document);

// These two throw InputError. A wave scene with no objects is enough to say what materials' names mean.
waves::Scene empty_scene(const Document& document);
Scope parameters_of(const Document& document);

// The cell of the run that an edit is made in, before its detail.
struct RunningCell {
  double size = 0;
  bool held = false;  // the edit is still under way
  std::optional<waves::Pace> pace{};

  static RunningCell of(const waves::Scene& scene, bool held) {
    const waves::Pace pace{scene.domain.speed, scene.domain.top_speed};
    return {scene.plain_cell(), held, scene.domain.is_light() ? std::nullopt : std::optional(pace)};
  }
};

// Throws InputError. A document that names no cell keeps the running one for as long as that is fine enough.
Setup resolve(const Document& document, std::optional<RunningCell> running = std::nullopt);

}  // namespace phasor::document
