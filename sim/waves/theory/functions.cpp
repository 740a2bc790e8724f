#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <complex>
#include <vector>

#include "sim/core/constants.h"
#include "sim/waves/model/materials/library.h"
#include "sim/waves/model/mechanics.h"
#include "sim/waves/theory/theory.h"

// The names by which scenes call the theory.
namespace phasor::waves {
namespace {

using Values = const std::vector<double>&;

struct Theory {
  const char* name;
  std::string_view takes;  // a letter for each: number, length, angle, frequency, or s for a conductivity
  Dimension dimension;
  double (*call)(Values x, bool ez);
  bool open_ended = false;  // then lengths and numbers follow in turn

  [[nodiscard]] Dimension dimension_of(std::size_t argument) const {
    if (argument >= takes.size()) return (argument - takes.size()) % 2 == 0 ? kLength : kNumber;
    return std::array{kNumber, kLength, kAngle, kFrequency, kConductivity}.at(
        std::string_view("nlafs").find(takes[argument]));
  }
};

double fresnel(Values x, bool ez) { return reflectance(std::to_array<Layer>({{x[0]}, {x[1]}}), 1, x[2] * kDegree, ez); }

// From the values that follow the angle.
std::vector<Layer> stack_of(std::span<const double> x) {
  if (x.size() % 2 != 0)
    throw InputError(
        "after the angle come the first index, an index and a thickness for each layer, and the last index");
  std::vector<Layer> all{{x[0]}};
  for (std::size_t i = 1; i < x.size(); i += 2) all.push_back({x[i], i + 1 < x.size() ? x[i + 1] : 0});
  return all;
}

double layers(Values x, bool ez) { return reflectance(stack_of(std::span(x).subspan(2)), x[0], x[1] * kDegree, ez); }

GaussianBeam beam_of(Values x) { return {x[0], x[1], x[2] * kDegree}; }

double bragg(Values x, bool ez) {
  constexpr double kMostLayers = 1000;
  if (!(x[5] >= 1 && x[5] <= kMostLayers)) return NAN;
  std::vector<Layer> all(1);
  for (long i = 0; i < std::lround(x[5]); ++i) all.insert(all.end(), {{x[1], x[2]}, {x[3], x[4]}});
  all.back() = {};
  return reflectance(all, x[0], 0, ez);
}

double skin_depth(Values x, bool /*ez*/) {
  const double omega = kTwoPi * x[2];
  return kLightSpeed / omega / std::sqrt(std::complex(x[0], x[1] / (omega * kVacuumPermittivity))).imag();
}

// Of all √((m·first.x)² + (n·first.y)²) with m and n from `lowest`, but for zero.
double nearest_mode(Vec2 first, double near, int lowest) {
  constexpr int kHighest = 1000;
  double best = NAN;
  for (int m = lowest; m < kHighest && (m - 2) * first.x < near; ++m) {
    const double below = std::floor(std::sqrt(std::max(0.0, near * near - std::pow(m * first.x, 2))) / first.y);
    for (const double n : {below, below + 1}) {
      const double frequency = std::hypot(m * first.x, n * first.y);
      if (n >= lowest && frequency > 0 && !(std::abs(best - near) < std::abs(frequency - near))) best = frequency;
    }
  }
  return best;
}

Vec2 one_wave_across(Values x) { return {kLightSpeed / x[0], kLightSpeed / x[1]}; }

Complex index_of(const char* name, double wavelength) {
  if (!(wavelength > 0)) return {NAN, NAN};
  return std::sqrt(named_material(name)->permittivity(kLightSpeed / wavelength));
}

double plasmon_wavelength(Values x, bool ez) {
  const Complex epsilon = std::pow(std::complex(x[0], x[1]), 2);
  return ez || epsilon.real() >= -1 ? NAN : x[2] / std::sqrt(epsilon / (epsilon + 1.0)).real();
}

// The extraordinary ray's angle from its wave's normal, given nₒ, nₑ and the optic axis.
double walk_off(Values x, bool ez) {
  const Tensor stiffness = PrincipalValues{{x[1] * x[1], x[0] * x[0]}, direction(x[2] * kDegree)}.stiffness();
  return ez ? NAN : std::atan(stiffness.xy / stiffness.xx) / kDegree;
}

double mie_bow(Values x, bool ez) {
  return LitDrop{{x[0], x[1]}, x[2], x[4], x[5]}.bow(x[3], x[6] * kDegree, x[7] * kDegree, ez) / kDegree;
}

SlabLaser laser_of(Values x) { return {x[0], x[1], x[2], x[3], x[4]}; }

// clang-format off
constexpr auto kTheories = std::to_array<Theory>({
    {"fresnel", "nna", kNumber, fresnel},
    {"fresnel_ez", "nna", kNumber, [](Values x, bool) { return fresnel(x, true); }},
    {"fresnel_hz", "nna", kNumber, [](Values x, bool) { return fresnel(x, false); }},
    {"layers", "lann", kNumber, layers, true},
    {"beam_layers", "llann", kNumber,
     [](Values x, bool ez) { return beam_of(x).reflectance(stack_of(std::span(x).subspan(3)), ez); }, true},
    {"beam_depth", "llannl", kLength, [](Values x, bool ez) { return beam_of(x).evanescent_depth(x[3], x[4], x[5], ez); }},
    {"zone_focus", "llnll", kLength,
     [](Values x, bool ez) { return ez ? ZonePlate{x[0], x[1], x[2], x[3]}.focus(x[4]) : NAN; }},
    {"bragg", "lnlnln", kNumber, bragg},
    {"slab_mode", "nnlln", kNumber, [](Values x, bool ez) { return slab_mode({x[0], x[2]}, x[1], x[3], x[4], ez); }},
    {"coupling_length", "nnlll", kLength,
     [](Values x, bool ez) { return coupling_length({x[0], x[2]}, x[1], x[3], x[4], ez); }},
    {"ripple_speed", "lf", kSpeed, [](Values x, bool) { return ripple_speed(x[0], x[1]); }},
    {"open_end", "ll", kLength, [](Values x, bool) { return open_end(x[0], x[1]); }},
    {"skin_depth", "nsf", kLength, skin_depth},
    {"ray_focus", "nll", kLength, [](Values x, bool) { return ThickLens{x[0], x[1], x[2]}.ray_focus(); }},
    {"wave_focus", "nllll", kLength, [](Values x, bool) { return ThickLens{x[0], x[1], x[2]}.wave_focus(x[3], x[4]); }},
    {"mie", "nlla", kLength, [](Values x, bool ez) { return mie_width(x[0], x[1], x[2], x[3] * kDegree, ez); }},
    {"mie_bow", "nnllllaa", kAngle, mie_bow},
    {"mie_absorption", "nnll", kLength, [](Values x, bool ez) { return mie_absorption({x[0], x[1]}, x[2], x[3], ez); }},
    {"metal_rod", "ll", kLength, [](Values x, bool ez) { return metal_rod_width(x[0], x[1], ez); }},
    {"gold_n", "l", kNumber, [](Values x, bool) { return index_of("gold", x[0]).real(); }},
    {"gold_k", "l", kNumber, [](Values x, bool) { return index_of("gold", x[0]).imag(); }},
    {"silver_n", "l", kNumber, [](Values x, bool) { return index_of("silver", x[0]).real(); }},
    {"silver_k", "l", kNumber, [](Values x, bool) { return index_of("silver", x[0]).imag(); }},
    {"plasmon_wavelength", "nnl", kLength, plasmon_wavelength},
    {"blazed", "nlllan", kNumber,
     [](Values x, bool ez) { return ez ? BlazedGrating{x[0], x[1], x[2]}.efficiency(x[3], x[4] * kDegree, x[5]) : NAN; }},
    {"rod_band", "nnnnn", kNumber, [](Values x, bool ez) { return ez ? rod_band(x[0], x[1], {x[2], x[3]}, x[4]) : NAN; }},
    {"walk_off", "nna", kAngle, walk_off},
    {"laser_output", "nlffn", kNumber, [](Values x, bool) { return laser_of(x).output().first; }},
    {"laser_frequency", "nlffn", kFrequency, [](Values x, bool) { return laser_of(x).output().second; }},
    {"ring_mode", "nlln", kFrequency, [](Values x, bool ez) { return ring_mode(x[0], x[1], x[2], x[3], ez).frequency; }},
    {"ring_quality", "nlln", kNumber, [](Values x, bool ez) { return ring_mode(x[0], x[1], x[2], x[3], ez).quality; }},
    {"cavity_mode", "llf", kFrequency,
     [](Values x, bool ez) { return nearest_mode(one_wave_across(x) / 2, x[2], ez ? 1 : 0); }},
    {"periodic_mode", "llf", kFrequency, [](Values x, bool) { return nearest_mode(one_wave_across(x), x[2], 0); }},
    {"half_plane", "lll", kNumber, [](Values x, bool ez) { return half_plane({x[0], x[1]}, x[2], ez); }},
    {"wire_grid", "lll", kNumber, [](Values x, bool ez) { return wire_grid(x[0], x[1], x[2], ez); }},
    {"rods", "nllnl", kNumber, [](Values x, bool ez) { return ez ? rod_rows_ez(x[0], x[1], x[2], x[3], x[4]) : NAN; }},
});
// clang-format on

}  // namespace

bool follows_polarization(std::string_view function) {
  return !function.ends_with("_ez") && !function.ends_with("_hz") &&
         std::ranges::any_of(kTheories, [&](const Theory& theory) { return theory.name == function; });
}

void add_theory_functions(Scope& scope, Polarization polarization, double speed) {
  for (const Theory& theory : kTheories) {
    const auto call = [&theory, polarization, pace = speed / kLightSpeed](std::span<const Quantity> arguments) {
      std::vector<double> values;
      for (const Quantity argument : arguments) {
        const std::size_t at = values.size();
        values.push_back(blaming(fmt::format("value {} of {}()", at + 1, theory.name),
                                 [&] { return value_as(argument, theory.dimension_of(at)); }));
      }
      // The modes are worked out for light.
      const bool is_mode = theory.dimension == kFrequency;
      for (std::size_t at = 0; is_mode && at < values.size(); ++at)
        values[at] /= theory.dimension_of(at) == kFrequency ? pace : 1;
      return Quantity{theory.call(values, polarization == Polarization::ez) * (is_mode ? pace : 1), theory.dimension};
    };
    scope.functions[theory.name] = {theory.takes.size(), call, theory.open_ended};
  }
}

}  // namespace phasor::waves
