#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/scene/editing/entry.h"

// Where things lie on the picture, and so where they can be grabbed.
namespace phasor::edit {

using document::Glyph;

// Of all that is shown, but for the objects.
std::vector<Glyph> glyphs_of(const document::WaveSetup& setup);

// Zero if there is nothing. Glyphs lie over objects, and later objects over earlier ones.
int entry_at(const document::WaveSetup& setup, Vec2 point, double reach);
// Those whose part within the domain lies wholly in the box.
Ids entries_within(const document::WaveSetup& setup, Bounds box);
// From a point to the nearest wall or other object, for a Snap.
double clearance(const waves::Scene& scene, const Ids& apart_from, Vec2 point, double reach);
// Points round those objects.
std::vector<Vec2> outline_of(const waves::Scene& scene, const Ids& ids);
// Of their parts within the domain.
Bounds bounds_of(const document::WaveSetup& setup, const Ids& ids);

struct Slit {
  const waves::Object* wall = nullptr;
  int number = 0;  // from 0

  [[nodiscard]] const waves::Slits& slits() const { return *wall->shape.as<waves::Slits>(); }
  [[nodiscard]] bool is_covered() const { return slits().is_covered(number); }
  [[nodiscard]] Vec2 middle() const { return wall->shape.from_local({0, slits().position(number)}); }
};

std::vector<Slit> slits_of(const waves::Scene& scene);
std::optional<Slit> slit_at(const waves::Scene& scene, Vec2 point, double reach);

// The two different sources or open slits that are nearest to `from` and to `to`; or those places, if there are not
// two.
std::pair<Vec2, Vec2> path_starts(const waves::Scene& scene, Vec2 from, Vec2 to);
// The two that a pair of paths to `point` should start from: slits if there are two, and the nearest.
std::optional<std::pair<Vec2, Vec2>> likely_path_starts(const waves::Scene& scene, Vec2 point);

// What a gauge says.
struct GaugeReading {
  std::string main;
  std::string from{};  // beside each path
  std::string to{};
};
GaugeReading read_gauge(const document::Gauge& gauge, const waves::Scene& scene);

}  // namespace phasor::edit
