#pragma once

#include <complex>
#include <span>

#include "sim/core/expression.h"
#include "sim/waves/model/scene.h"

// Theory that is more than a line of arithmetic. None of it looks at a simulated field. Units are SI and radians, and
// a question with no answer gives NaN.
namespace phasor::waves {

// Those that depend on the polarisation follow the scene's, and the frequencies of modes follow the waves' speed.
void add_theory_functions(Scope& scope, Polarization polarization, double speed = kLightSpeed);
// True of each of their names, unless it ends in _ez or _hz.
bool follows_polarization(std::string_view function);

struct Layer {
  double index = 1;
  double thickness = 0;
};

// The reflected share of the power. The first and the last layer are endless.
double reflectance(std::span<const Layer> layers, double wavelength, double incidence, bool ez);
// The effective index of a slab between two halves of cladding.
double slab_mode(Layer core, double cladding, double wavelength, double order, bool ez);

// The length along which two like slabs, that far apart, hand all of their light from one to the other.
double coupling_length(Layer core, double cladding, double gap, double wavelength, bool ez);
// How much longer than it is a channel between two thin walls seems, at an end that opens into free space.
double open_end(double width, double wavelength);

// A Gaussian beam whose waist lies on a flat surface. It is a spread of plane waves, each with its own fate there.
struct GaussianBeam {
  double waist;
  double wavelength;
  double incidence;

  [[nodiscard]] double reflectance(std::span<const Layer> layers, bool ez) const;
  // In total reflection, the depth in which the field falls by 1/e, from how far it has fallen at `reach`.
  [[nodiscard]] double evanescent_depth(double before, double after, double reach, bool ez) const;
};

// A metal wall that is open in the middle, and then closed and open in turn at r² = mλf + (mλ/2)².
struct ZonePlate {
  double focal_length;
  double cut_for;  // the wavelength
  double edges;    // on each side
  double thickness;

  // The brightest place on the axis, from the wall's back, in Ez.
  [[nodiscard]] double focus(double wavelength) const;
};

struct ThickLens {
  double index;
  double radius;
  double height;

  [[nodiscard]] double thickness() const { return 2 * (radius - std::sqrt(radius * radius - height * height / 4)); }
  // Both are from the middle: for rays near the axis, and the brightest place in Ez.
  [[nodiscard]] double ray_focus() const;
  [[nodiscard]] double wave_focus(double aperture, double wavelength) const;
};

// The width of the incident wave whose power a rod scatters into each radian.
double mie_width(double index, double radius, double wavelength, double angle, bool ez);

// A Gaussian beam whose waist lies beside a drop's centre, so that it lights one side.
struct LitDrop {
  Complex index;
  double radius;
  double waist;
  double height;  // of the beam's axis, from the centre

  // The middle of the bow, from the way back to the source: the centre of what is above half the peak between two
  // angles.
  [[nodiscard]] double bow(double wavelength, double from, double to, bool ez) const;
};

// The width of the incident wave whose power a rod absorbs.
double mie_absorption(Complex index, double radius, double wavelength, bool ez);
// The width whose power a rod of perfect metal scatters.
double metal_rod_width(double radius, double wavelength, bool ez);

// The share of the power that a sawtooth grating passes into an order, in Ez. The wave comes from vacuum, meets the
// teeth and goes on into their material. Each tooth thickens towards rising y.
struct BlazedGrating {
  double index;
  double period;
  double depth;

  [[nodiscard]] double efficiency(double wavelength, double incidence, double order) const;
};

// Of a square lattice of rods in Ez, as frequency × spacing / c. The radius and k are in shares of the lattice's own.
double rod_band(double epsilon, double radius, Vec2 k, double band);

// A slab of a gain medium in vacuum, whose faces are its mirrors. The line's strength and width are as in a scene.
struct SlabLaser {
  double index;
  double thickness;
  double frequency;
  double width;
  double strength;

  // In its steady state: the amplitude that leaves, over the saturation, and its frequency. The first is zero below the
  // threshold.
  [[nodiscard]] std::pair<double, double> output() const;
};

struct RingMode {
  double frequency = NAN;
  double quality = NAN;
};

// The lowest with that many waves round the ring.
RingMode ring_mode(double index, double inner_radius, double radius, double waves, bool ez);

// The intensity behind a metal sheet along x = 0, y < 0, as a share of that of a wave along x.
double half_plane(Vec2 point, double wavelength, bool ez);
// These two give the share of the power that passes, head on.
double wire_grid(double radius, double spacing, double wavelength, bool ez);
double rod_rows_ez(double epsilon, double radius, double spacing, double rows, double wavelength);

}  // namespace phasor::waves
