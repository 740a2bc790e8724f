#pragma once

#include <complex>
#include <string>

#include "sim/waves/model/scene.h"
#include "sim/waves3d/model/solid.h"

// An experiment in three dimensions as plain numbers: SI units, radians, the origin at the centre and z up.
namespace phasor::waves3d {

using waves::Boundary;
using Complex = std::complex<double>;

// Free electrons that answer the field differently in each direction.
struct Electrons {
  double axial_conductivity = 0;  // along the material's first axis alone
  waves::Pole plasma{};           // a Drude term, in a magnetic field along that axis
  double cyclotron = 0;           // in Hz

  bool operator==(const Electrons&) const = default;
};

struct Material {
  waves::Material plain{};
  std::optional<Vec3> principal{};  // ε along each axis, in place of the plain one
  Frame axes{};
  std::optional<Electrons> electrons{};

  bool operator==(const Material&) const = default;
  [[nodiscard]] bool is_metal() const { return plain.kind == waves::Material::Kind::metal; }
  [[nodiscard]] bool is_clear() const { return plain.is_clear() && !principal && !electrons; }
  [[nodiscard]] Vec3 epsilons() const { return principal.value_or(Vec3{plain.epsilon, plain.epsilon, plain.epsilon}); }
  // The highest that sets a wavelength inside.
  [[nodiscard]] double index(double frequency) const {
    return principal ? std::sqrt(largest(*principal) * plain.mu) : plain.travelling_index(frequency);
  }
};

struct Object {
  Solid solid{};
  Material material{};
  int id = 0;
  std::optional<double> opacity{};  // in the picture

  bool operator==(const Object&) const = default;
};

// The field of a wave of amplitude 1 is the real part of (first + i·second)·exp(−iωt).
struct Polarization {
  Vec3 first{};
  Vec3 second{};

  bool operator==(const Polarization&) const = default;
  [[nodiscard]] Complex operator[](int axis) const { return {first[axis], second[axis]}; }
  [[nodiscard]] Polarization crossed_by(Vec3 heading) const { return {cross(heading, first), cross(heading, second)}; }
};

// Its amplitude is that of the wave that it radiates sideways, a wavelength away.
struct Dipole {
  Vec3 center{};
  Vec3 direction{};
  bool operator==(const Dipole&) const = default;
};
struct PlaneWave {
  Vec3 direction{};
  Polarization polarization{};
  bool operator==(const PlaneWave&) const = default;
};
struct Beam {
  Vec3 center{};
  Vec3 direction{};
  Polarization polarization{};
  double waist = 0;
  bool operator==(const Beam&) const = default;
};
// A voltage in series with a resistance.
struct Port {
  Vec3 from{};
  Vec3 to{};
  double impedance = 50;
  bool operator==(const Port&) const = default;
};

// One of the modes of the guide that it lies in, which runs along an axis.
struct Mode {
  Vec3 center{};
  Vec3 direction{};
  Vec3 size{};          // across the guide and the field beside it
  Vec3 polarization{};  // chooses between two modes that differ only in that
  int order = 0;
  bool operator==(const Mode&) const = default;
};

struct Source {
  std::variant<Dipole, PlaneWave, Beam, Port, Mode> kind{};
  waves::Signal signal{};
  std::string name{};
  int id = 0;

  bool operator==(const Source&) const = default;
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
};

struct Probe {
  Vec3 center{};
  bool operator==(const Probe&) const = default;
};
struct Resonances {
  Vec3 center{};
  bool operator==(const Resonances&) const = default;
};
// Of the light that travels in that direction.
struct Polarimeter {
  Vec3 center{};
  Vec3 direction{};
  bool operator==(const Polarimeter&) const = default;
};
struct Screen {
  Vec3 from{};
  Vec3 to{};
  bool operator==(const Screen&) const = default;
};
// A plane if one side is zero, and otherwise a closed box.
struct Flux {
  Vec3 center{};
  Vec3 size{};
  bool is_scattered = false;  // it leaves out the plane waves
  bool operator==(const Flux&) const = default;
};
struct FarField {
  Vec3 center{};
  Vec3 size{};
  bool operator==(const FarField&) const = default;
};
struct Impedance {
  int port = 0;  // the source's id
  bool operator==(const Impedance&) const = default;
};

struct Monitor {
  std::variant<Probe, Resonances, Polarimeter, Screen, Flux, FarField, Impedance> kind{};
  std::string name{};
  int id = 0;
  waves::Band band{};
  bool is_plotted = true;

  bool operator==(const Monitor&) const = default;
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&kind);
  }
};

struct Scene {
  Vec3 size{};
  double cell = 0;
  std::array<Boundary, 3> boundaries{};
  Vec3 bloch{};  // the cycles of phase that the field gains across each period
  Material background{};
  std::vector<Object> objects{};  // later ones cover earlier ones
  std::vector<Source> sources{};
  std::vector<Monitor> monitors{};
  std::optional<double> duration{};

  bool operator==(const Scene&) const = default;
  [[nodiscard]] Bounds3 bounds() const { return Bounds3::about({}, size); }
  // The background's, and then each object's.
  [[nodiscard]] std::vector<const Material*> materials() const;
  // Those that are switched on, or all if none is.
  [[nodiscard]] std::vector<waves::Signal> signals() const;
  [[nodiscard]] bool only_pulses() const;
  // The first source's.
  [[nodiscard]] double frequency() const;
  // The strongest source's, in V/m.
  [[nodiscard]] double usual_field() const;
  // The lowest and the highest that matter.
  [[nodiscard]] std::pair<double, double> band() const;
  // Those that a monitor reads.
  [[nodiscard]] std::vector<double> frequencies(const Monitor& monitor) const;
  // Until every pulse is over, and every steady wave has its strength.
  [[nodiscard]] double sending_time() const;
  // From corner to corner, through each object once.
  [[nodiscard]] double crossing_time() const;
  // How long a picture waits.
  [[nodiscard]] double usual_duration() const { return duration.value_or(sending_time() + 2 * crossing_time()); }
  // True if that axis is periodic and nothing varies along it, so that one cell will do.
  [[nodiscard]] bool is_even_along(int axis) const;
  // What a plane wave of that source needs.
  [[nodiscard]] Vec3 bloch_for(const PlaneWave& wave, const waves::Signal& signal) const;
  // Its signals and its monitors' names and bands, for what is shared with two dimensions: materials and checks.
  [[nodiscard]] waves::Scene flat() const;
};

}  // namespace phasor::waves3d
