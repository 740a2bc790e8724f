#pragma once

#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "sim/core/vec2.h"
#include "sim/waves/model/material.h"
#include "sim/waves/model/shape.h"
#include "sim/waves/monitors/monitor.h"
#include "sim/waves/sources/source.h"

// A wave experiment as plain numbers: SI units, radians, the origin at the centre and y up.
namespace phasor::waves {

// What stands in for a good conductor whose skin, or whose whole thickness, is too thin for the cells. Each response is
// held as a material's permittivity, in units of Domain::cell.
struct Conductor {
  enum class Model {
    surface,  // a perfect conductor whose wall has the material's surface impedance
    sheet,    // a film along an axis, which some of the wave passes
    wire,     // a rod much thinner than a cell, in Ez
    merged,   // a layer of a stack, which the first of them stands for
  };
  // Flat conductors that touch, taken as one.
  struct Stack {
    Shape shape;
    Vec2 normal;         // along an axis
    Material far_depth;  // on the side that the normal points to

    bool operator==(const Stack&) const = default;
  };

  Model model = Model::surface;
  Material depth{.epsilon = 0};       // how far the field reaches into it: a complex length
  Material admittance{.epsilon = 0};  // of a sheet: its ε times its thickness
  std::optional<Stack> stack{};

  bool operator==(const Conductor&) const = default;
  [[nodiscard]] const Material& depth_from(Vec2 outside) const {
    return stack && dot(outside - stack->shape.center, stack->normal) > 0 ? stack->far_depth : depth;
  }
};

struct Object {
  Shape shape;
  Material material;
  bool in_reference = false;  // it stays in the run that reflection and transmission are measured against
  int id = 0;                 // of its entry in the scene file; the shades of an image share one
  std::optional<Conductor> conductor{};

  bool operator==(const Object&) const = default;
  // True if the grid holds no field inside it.
  [[nodiscard]] bool is_wall() const { return material.kind == Material::Kind::metal || conductor; }
  // The shape that the grid gives it.
  [[nodiscard]] const Shape& drawn_shape() const {
    return conductor && conductor->stack ? conductor->stack->shape : shape;
  }
};

struct Scene {
  Domain domain{};
  Material background{};
  double duration = 0;
  std::vector<Object> objects{};  // later ones cover earlier ones
  std::vector<Source> sources{};
  std::vector<Monitor> monitors{};
  bool duration_is_given = false;
  bool cell_is_given = false;
  double detail = 1;                 // Domain::cell is the given or chosen one, divided by this
  std::string unresolved{};          // why no grid that is affordable can give its readings, if none can
  std::vector<double> made_tones{};  // the frequencies that active media and typed waveforms add to the sources' own
  int highest_harmonic = 1;

  bool operator==(const Scene&) const = default;

  [[nodiscard]] double plain_cell() const { return domain.cell * detail; }
  // Null in the background.
  [[nodiscard]] const Object* object_at(Vec2 point) const;
  [[nodiscard]] const Material& material_at(Vec2 point) const;
  // True if some material has loss or dispersion.
  [[nodiscard]] bool is_lossy() const;
  // The background's, and then those of the objects that are no walls.
  [[nodiscard]] std::vector<const Material*> materials() const;
  [[nodiscard]] bool has_material_that(const auto& holds) const {
    return std::ranges::any_of(materials(), [&](const Material* each) { return holds(*each); });
  }
  [[nodiscard]] bool is_active() const {
    return has_material_that([](const Material& each) { return each.activity.any(); });
  }
  // Each once.
  [[nodiscard]] std::vector<Modulation> modulations() const;
  // The band diagram that shows one of its modes in place of the sources' waves, if any does.
  [[nodiscard]] const BandsMonitor* showing_mode() const;

  // Those that are switched on, or all if none is.
  [[nodiscard]] std::vector<Source> sending() const;
  [[nodiscard]] bool only_pulses() const;
  [[nodiscard]] bool has_pulse() const;
  [[nodiscard]] bool has_moving_source() const;
  [[nodiscard]] bool has_converging_monitor() const { return std::ranges::any_of(monitors, &Monitor::converges); }
  [[nodiscard]] bool has_monitor_that(MonitorTraits::Records records) const;
  [[nodiscard]] bool has_far_monitor() const;
};

}  // namespace phasor::waves
