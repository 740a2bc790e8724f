#pragma once

#include <algorithm>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "sim/core/vec2.h"
#include "sim/waves/model/material.h"
#include "sim/waves/model/shape.h"

// A wave experiment as plain numbers: SI units, radians, the origin at the centre and y up.
namespace phasor::waves {

enum class Polarization { ez, hz };
enum class Boundary { absorbing, metal, periodic };

struct Domain {
  Vec2 size{};
  double cell = 0;
  Polarization polarization = Polarization::ez;
  Boundary x_boundary = Boundary::absorbing;
  Boundary y_boundary = Boundary::absorbing;
  Vec2 stretch{1, 1};  // cells are so many times longer along an axis on which the scene does not vary
  Vec2 slant{};        // along such an axis, if it is periodic: the wavenumber that the grid holds exactly

  bool operator==(const Domain&) const = default;
  // By whole periods, to the one about the origin.
  [[nodiscard]] Vec2 wrapped(Vec2 point) const {
    return {x_boundary == Boundary::periodic ? std::remainder(point.x, size.x) : point.x,
            y_boundary == Boundary::periodic ? std::remainder(point.y, size.y) : point.y};
  }
};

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

// A pulse's Gaussian envelope, in units of 1 / bandwidth.
inline constexpr double kPulseSigma = 0.375;
inline constexpr double kPulsePeak = 2;
inline constexpr double kPulseEnd = 4;

struct Signal {
  double frequency = 0;
  double amplitude = 1;
  double phase = 0;
  double bandwidth = 0;  // zero for a continuous wave

  bool operator==(const Signal&) const = default;
  [[nodiscard]] bool pulsed() const { return bandwidth > 0; }
  [[nodiscard]] double highest_frequency() const { return frequency + bandwidth / 2; }
};

// Each type reads only its own members.
struct Source {
  enum class Type { point, line, plane, beam, dipole, array, mode, moving };

  int id = 0;  // lets a running source keep its phase through edits
  Type type = Type::point;
  Signal signal{};
  Vec2 center{};
  Vec2 from{};
  Vec2 to{};
  Vec2 heading{1, 0};  // of travel; a dipole's axis; an array's broadside
  double inset = 0;    // of a plane wave from the edges
  double waist = 0;
  double focus = 0;  // from the centre, along the heading
  int count = 0;
  double spacing = 0;
  double phase_step = 0;
  double width = 0;  // across which a mode is sought
  int order = 0;
  double speed = 0;
  bool enabled = true;  // if not, its amplitude is zero too

  bool operator==(const Source&) const = default;
  // Element i of an array, counted from right to left as seen along the heading.
  [[nodiscard]] Vec2 element(int i) const { return center + left_of(heading) * (spacing * (i - (count - 1) / 2.0)); }
};

struct Band {
  double from = 0;
  double to = 0;
  int count = 0;  // zero to follow the sources

  bool operator==(const Band&) const = default;
};

struct Monitor {
  enum class Type { probe, flux, screen, far_field, resonances, line, energy };
  enum class Measure { power, transmission, reflection };

  int id = 0;
  Type type = Type::probe;
  std::string name{};
  Vec2 center{};
  std::vector<Vec2> path{};  // two ends, or an anticlockwise loop that ends where it starts
  Band band{};
  Measure measure = Measure::power;
  std::string incident{};  // the flux line whose power in the reference run is 100%, if it is not this one

  bool operator==(const Monitor&) const = default;
  // True if it sums the field at some frequencies.
  [[nodiscard]] bool is_harmonic() const {
    return type == Type::flux || type == Type::screen || type == Type::far_field;
  }
  // True if its reading tends to a final value, and does not just follow the field.
  [[nodiscard]] bool converges() const { return is_harmonic() || type == Type::resonances; }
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
  double detail = 1;         // Domain::cell is the given or chosen one, divided by this
  std::string unresolved{};  // why no grid that is affordable can give its readings, if none can

  bool operator==(const Scene&) const = default;

  [[nodiscard]] double plain_cell() const { return domain.cell * detail; }
  // Null in the background.
  [[nodiscard]] const Object* object_at(Vec2 point) const;
  [[nodiscard]] const Material& material_at(Vec2 point) const;
  // True if some material has loss or dispersion.
  [[nodiscard]] bool is_lossy() const;

  // Those that are switched on, or all if none is.
  [[nodiscard]] std::vector<Source> sending() const;
  [[nodiscard]] bool only_pulses() const;
  [[nodiscard]] bool has_pulse() const;
  [[nodiscard]] bool has_moving_source() const;
  [[nodiscard]] bool has_converging_monitor() const { return std::ranges::any_of(monitors, &Monitor::converges); }
};

}  // namespace phasor::waves
