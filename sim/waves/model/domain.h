#pragma once

#include "sim/core/constants.h"
#include "sim/core/vec2.h"
#include "sim/waves/model/wave.h"

namespace phasor::waves {

struct Scene;

enum class Polarization { ez, hz };
// `open` is a wall too, with the opposite sign to metal's: a pipe's open end, or a string's free one.
enum class Boundary { absorbing, metal, periodic, open };

inline bool is_wall(Boundary boundary) { return boundary == Boundary::metal || boundary == Boundary::open; }
// True of a wall at which the out-of-plane field is zero. At the other kind, its slope is.
inline bool is_node(Boundary boundary, Polarization polarization) {
  return is_wall(boundary) && (boundary == Boundary::metal) == (polarization == Polarization::ez);
}

struct Domain {
  Vec2 size{};
  double cell = 0;
  Polarization polarization = Polarization::ez;
  Boundary x_boundary = Boundary::absorbing;
  Boundary y_boundary = Boundary::absorbing;
  Vec2 stretch{1, 1};  // cells are so many times longer along an axis on which the scene does not vary
  Vec2 slant{};        // along such an axis, if it is periodic: the wavenumber that the grid holds exactly

  Vec2 bloch{};  // the cycles of phase that the field gains over each period

  // The next three describe a material with ε = μ = 1: vacuum, or for other waves one like the background.
  Wave wave = Wave::electromagnetic;
  double speed = kLightSpeed;
  double impedance = kVacuumImpedance;    // a wave of amplitude a has the intensity a² / 2Z
  double capacity = kVacuumPermittivity;  // and the mean energy density capacity·a² / 2
  double slowing = 1;                     // the index of the background of another wave, which is 1 until an edit
  double top_speed = 0;                   // that the time step must allow for; zero to work it out from ε and μ
  bool slows_edges = false;               // a cell on an edge could be faster than that

  bool operator==(const Domain&) const = default;
  // True if the field must be complex.
  [[nodiscard]] bool has_bloch_edges() const { return bloch != Vec2{std::round(bloch.x), std::round(bloch.y)}; }
  [[nodiscard]] bool is_light() const { return wave == Wave::electromagnetic; }
  // What turns a source's wavelength into its frequency: the speed in vacuum, or for other waves in the background.
  [[nodiscard]] double nominal_speed() const { return speed / slowing; }
  // A string's field is a displacement, whose power grows with the frequency.
  [[nodiscard]] double impedance_at(double frequency) const {
    return wave == Wave::string ? impedance / std::pow(kTwoPi * frequency, 2) : impedance;
  }
  // By whole periods, to the one about the origin.
  [[nodiscard]] Vec2 wrapped(Vec2 point) const {
    return {x_boundary == Boundary::periodic ? std::remainder(point.x, size.x) : point.x,
            y_boundary == Boundary::periodic ? std::remainder(point.y, size.y) : point.y};
  }
};

}  // namespace phasor::waves
