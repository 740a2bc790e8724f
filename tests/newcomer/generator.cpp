#include "tests/newcomer/generator.h"

#include <fmt/format.h>

#include <random>

#include "tests/newcomer/exact.h"

namespace phasor::test {
namespace {

constexpr double kFaintestShare = 1e-6;
constexpr double kNullError = 0.005;  // of the incident power

// The standard's distributions differ from one library to another, so these are written out.
class Dice {
 public:
  explicit Dice(int seed) : random_(seed) {}

  double between(double low, double high) {
    return std::lerp(low, high, static_cast<double>(random_()) / 4294967296.0);
  }
  double ratio_between(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  bool chance(double share) { return between(0, 1) < share; }
  std::string one_of(const std::vector<std::string>& words) { return words[random_() % words.size()]; }

 private:
  std::mt19937 random_;
};

// Half of the scenes are in or near the visible, as most lessons are.
double any_wavelength(Dice& dice) {
  return dice.chance(0.5) ? dice.ratio_between(260e-9, 2e-6) : dice.ratio_between(2e-6, 10);
}

const char* polarization(bool ez) { return ez ? "Ez" : "Hz"; }

struct Layer {
  std::string name;
  double thickness = 0;
};

// Up to two waves thick; if it is opaque, from a film that lets most through to a thick plate.
Layer any_layer(Dice& dice, double wavelength) {
  Layer layer{
      dice.one_of({"glass", "silica", "crown", "flint", "water", "silicon", "concrete", "gold", "silver", "copper"})};
  if (layer.name == "concrete" && (wavelength < 3e-3 || wavelength > 0.3))
    layer.name = "glass";  // it has data only there
  const Complex index = std::sqrt(library_permittivity(layer.name, kLightSpeed / wavelength));
  const double skin = wavelength / (kTwoPi * index.imag());
  layer.thickness = dice.ratio_between(0.03, 2) * wavelength / std::abs(index);
  if (index.imag() > index.real() / 2)
    layer.thickness = dice.chance(0.3) ? dice.ratio_between(0.02, 0.2) * wavelength
                                       : std::min(dice.ratio_between(0.02, 5) * skin, wavelength);
  return layer;
}

// A reflection that is far weaker than its strongest face's is a null of interference.
std::vector<Comparison> compare_shares(const Result& result, const std::vector<Layer>& layers, double sine, bool ez) {
  std::vector<Comparison> found;
  for (std::size_t f = 0; const double frequency : result.curve("r").x.values) {
    std::vector<Slab> slabs;
    double strongest = 0;
    for (const Layer& layer : layers) {
      slabs.push_back({library_permittivity(layer.name, frequency), layer.thickness});
      strongest = std::max(strongest, stack_shares({slabs.back()}, 1, 0, ez).reflected);
    }
    const Shares exact = stack_shares(slabs, kLightSpeed / frequency, sine, ez);
    const double reflected = result.values("r.reflection")[f];
    const double passed = result.values("t.transmission")[f++];
    const double absorbed = 1 - exact.reflected - exact.passed;
    found.push_back(
        {"R", reflected, exact.reflected, 0.02, exact.reflected < std::min(0.01, strongest / 4) ? kNullError : 0});
    found.push_back({"T", passed, exact.passed, 0.02, exact.passed < kFaintestShare ? kFaintestShare : 0});
    found.push_back(
        {"A", 1 - reflected - passed, absorbed, 0.02, absorbed < kFaintestShare ? 10 * kFaintestShare : 0, 1});
  }
  return found;
}

// The wave meets the layers along x. The last of them is the endless one behind.
std::string stack_toml(const std::vector<Layer>& layers, double wavelength, double height, const char* sides, bool ez,
                       const std::string& sources, const std::string& band) {
  double depth = 0;
  for (const Layer& layer : layers) depth += layer.thickness;
  const double width = depth + 1.6 * wavelength;
  std::string toml = fmt::format(
      "domain = {{ size = [{}, {}], polarization = '{}', boundary = {{ x = 'absorbing', y = '{}' }} }}\n{}\n", width,
      height, polarization(ez), sides, sources);
  const double half = sides == std::string("periodic") ? height / 2 : height / 3;
  double x = -width / 2 + 1.2 * wavelength;
  toml += fmt::format(
      "monitor = [{{ type = 'flux', name = 'r', measure = 'reflection', from = [{0}, {2}], to = [{0}, {3}]{4} }},\n"
      "  {{ type = 'flux', name = 't', measure = 'transmission', from = [{1}, {2}], to = [{1}, {3}]{4} }}]\n",
      x - 0.6 * wavelength, x + depth, -half, half, band);
  for (const Layer& layer : layers) {
    const double thickness = &layer == &layers.back() ? width : layer.thickness;
    if (layer.name != "vacuum")
      toml += fmt::format("[[object]]\nshape = 'rectangle'\ncenter = [{}, 0]\nsize = [{}, {}]\nmaterial = {}\n",
                          x + thickness / 2, thickness, 4 * height,
                          layer.name.starts_with('{') ? layer.name : "'" + layer.name + "'");
    x += thickness;
  }
  return toml;
}

GeneratedScene layers_scene(Dice& dice) {
  const double wavelength = any_wavelength(dice);
  const bool ez = dice.chance(0.5);
  const double angle = dice.chance(0.35) ? 0 : dice.between(5, 80);
  const double sine = std::sin(angle * kDegree);
  const bool pulsed = dice.chance(0.25);
  const bool periodic = dice.chance(0.6) && (angle == 0 || (!pulsed && angle > 15));
  std::vector<Layer> layers;
  for (int left = static_cast<int>(dice.between(1, 3.5)); left > 0; --left)
    layers.push_back(any_layer(dice, wavelength));
  layers.push_back(dice.chance(0.3) ? any_layer(dice, wavelength) : Layer{"vacuum", 0.3 * wavelength});
  const double height =
      periodic && angle > 0 ? wavelength / sine : wavelength * (periodic ? dice.between(0.1, 1) : dice.between(1, 3));
  const double frequency = kLightSpeed / wavelength;
  return {"layers",
          stack_toml(layers, wavelength, height, periodic ? "periodic" : "absorbing", ez,
                     fmt::format("source = [{{ type = 'plane', angle = {}, wavelength = {}, waveform = '{}' }}]", angle,
                                 wavelength, pulsed ? "pulse" : "continuous"),
                     pulsed ? fmt::format(", frequencies = {{ from = {}, to = {}, count = 5 }}", 0.85 * frequency,
                                          1.15 * frequency)
                            : ""),
          [=](const Result& result) { return compare_shares(result, layers, sine, ez); }};
}

GeneratedScene tones_scene(Dice& dice) {
  const double wavelength = any_wavelength(dice);
  const bool ez = dice.chance(0.5);
  const std::vector<Layer> layers{{dice.one_of({"silica", "flint", "silicon"}), dice.between(0.1, 0.8) * wavelength},
                                  {"vacuum", 0.3 * wavelength}};
  std::string sources = "source = [";
  double own = wavelength;
  for (int left = static_cast<int>(dice.between(2, 6)); left > 0; --left, own *= 1 + dice.ratio_between(3e-4, 0.2))
    sources += fmt::format("{{ type = 'plane', wavelength = {}, amplitude = {:.2f} }},", own, dice.between(0.3, 2));
  return {"tones", stack_toml(layers, wavelength, wavelength / 2, "periodic", ez, sources + "]", ""),
          [=](const Result& result) { return compare_shares(result, layers, 0, ez); }};
}

GeneratedScene rod_scene(Dice& dice) {
  const double wavelength = any_wavelength(dice);
  const bool ez = dice.chance(0.5);
  const std::string name = dice.one_of({"glass", "silicon", "metal", "gold", "silver", "copper"});
  const double radius = dice.ratio_between(0.01, name == "silicon" ? 0.5 : 1.5) * wavelength;
  const double half = radius + dice.between(0.1, 0.4) * wavelength;
  std::string toml = fmt::format(
      "domain = {{ size = [{0}, {0}], polarization = '{1}' }}\n"
      "object = [{{ shape = 'circle', center = [0, 0], radius = {2}, material = '{3}' }}]\n"
      "source = [{{ type = 'plane', wavelength = {4} }}]\n"
      "monitor = [{{ type = 'far_field', name = 'far', center = [0, 0], size = [{5}, {5}] }}",
      2 * half + dice.between(0.3, 1.5) * wavelength, polarization(ez), radius, name, wavelength, 2 * half);
  for (int side = 0; side < 4; ++side) {
    const Vec2 from = rotated({-half, -half}, std::array<Vec2, 4>{{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}}.at(side));
    toml += fmt::format(",\n  {{ type = 'flux', name = 'in{}', from = [{}, {}], to = [{}, {}] }}", side, from.x, from.y,
                        from.y, -from.x);
  }
  return {
      "rods", toml + "]\n", [=](const Result& result) {
        const Complex epsilon = name == "metal" ? HUGE_VAL : library_permittivity(name, kLightSpeed / wavelength);
        const Widths exact = rod_widths(epsilon, radius, wavelength, ez);
        const double limit = 2 * radius < wavelength / 10 ? 0.05 : 0.02;
        double absorbed = 0;
        for (int side = 0; side < 4; ++side)
          absorbed += result.values(fmt::format("in{}", side))[0] / Result::kIntensity;
        const double faintest = kFaintestShare * 2 * half;
        return std::vector<Comparison>{
            {"scattering", result.all_round("far") / Result::kIntensity, exact.scattered, limit},
            {"absorption", absorbed, exact.absorbed, limit, exact.absorbed < faintest ? 10 * faintest : 0, 2 * half}};
      }};
}

// Every mode that is listed is a true one, and every true one that the source and the monitor both touch is listed.
GeneratedScene box_scene(Dice& dice) {
  const double wavelength = any_wavelength(dice);
  const bool ez = dice.chance(0.5);
  const double index = dice.chance(0.5) ? 1 : dice.between(1.2, 3);
  const Vec2 size = Vec2{dice.between(0.8, 3.5), dice.between(0.8, 2.5)} * (wavelength / index);
  const Vec2 source{dice.between(0.1, 0.9), dice.between(0.1, 0.9)};
  const Vec2 monitor{dice.between(0.1, 0.9), dice.between(0.1, 0.9)};
  const auto place = [&](Vec2 share) {
    return fmt::format("[{}, {}]", (share.x - 0.5) * size.x, (share.y - 0.5) * size.y);
  };
  return {"boxes",
          fmt::format(
              "domain = {{ size = [{}, {}], polarization = '{}', boundary = 'metal', background = {{ index = {} }} }}\n"
              "source = [{{ type = 'point', center = {}, wavelength = {}, waveform = 'pulse' }}]\n"
              "monitor = [{{ type = 'resonances', name = 'q', center = {} }}]\n",
              size.x, size.y, polarization(ez), index, place(source), wavelength, place(monitor)),
          [=](const Result& result) {
            const auto nearest = [](const std::vector<double>& all, double to) {
              return all.empty() ? NAN : std::ranges::min(all, {}, [&](double each) { return std::abs(each - to); });
            };
            const auto wave = [&](double turns) { return ez ? std::sin(kPi * turns) : std::cos(kPi * turns); };
            const std::vector<double>& listed = result.curve("q").x.values;
            std::vector<double> modes;
            std::vector<Comparison> found;
            for (int m = ez ? 1 : 0; m < 12; ++m) {
              for (int n = ez ? 1 : 0; n < 12; ++n) {
                const double mode = modes.emplace_back(kLightSpeed / (2 * index) * std::hypot(m / size.x, n / size.y));
                const double touch =
                    wave(m * source.x) * wave(n * source.y) * wave(m * monitor.x) * wave(n * monitor.y);
                if (std::abs(mode * wavelength / kLightSpeed - 1) < 0.24 && std::abs(touch) > 0.02)
                  found.push_back({"true mode", nearest(listed, mode), mode, 0.005});
              }
            }
            for (const double each : listed) found.push_back({"listed mode", each, nearest(modes, each), 0.005});
            return found;
          }};
}

// A material that is typed in, as its table and as a slab at that frequency.
std::pair<std::string, AnySlab> typed_medium(Dice& dice, int kind, double frequency, bool ez) {
  const double a = dice.between(1.2, 3);
  const double b = dice.ratio_between(0.03, 2);
  const auto isotropic = [](Complex epsilon, Complex mu = 1) { return AnySlab{{epsilon, epsilon}, mu}; };
  const auto drude = [&](double ratio) { return 1.0 - ratio / Complex(1, b / 20); };
  switch (kind) {
    case 0:
      return {fmt::format("index = {}, extinction = {}", a - 1, b), isotropic(std::pow(Complex(a - 1, b), 2))};
    case 1:
      return {fmt::format("epsilon = {}, debye = [{{ strength = {}, time = {} }}]", a, 3 * a, b / (kTwoPi * frequency)),
              isotropic(a + 3 * a / Complex(1, -b))};
    case 2:
      return {
          fmt::format("drude = {{ frequency = {0}, damping = {2} }}, mu_drude = {{ frequency = {1}, damping = {2} }}",
                      std::sqrt(1 + a) * frequency, std::sqrt(2.2) * frequency, b / 20 * frequency),
          isotropic(drude(1 + a), drude(2.2))};
    default: {
      const double angle = dice.between(-90, 90);
      return {fmt::format("epsilon = [{}, {}, 3], angle = {}", a, a + 2 * b, angle),
              ez ? isotropic(3) : AnySlab{{a, a + 2 * b}, 1, angle * kDegree}};
    }
  }
}

// The period has nothing to do with the slant, so the edges have a Bloch phase.
GeneratedScene medium_scene(Dice& dice, int kind) {
  const double wavelength = any_wavelength(dice);
  const bool ez = dice.chance(0.4);
  const double angle = dice.chance(0.25) ? 0 : dice.between(-65, 65);
  auto [table, slab] = typed_medium(dice, kind, kLightSpeed / wavelength, ez);
  slab.thickness = dice.ratio_between(0.1, 1) * wavelength / std::abs(std::sqrt(slab.epsilon[1] * slab.mu) + 0.5);
  const Shares exact = slab.shares(wavelength, std::sin(angle * kDegree), ez);
  return {
      "media",
      stack_toml({{"{ " + table + " }", slab.thickness}, {"vacuum", 0.3 * wavelength}}, wavelength,
                 dice.between(0.2, 0.8) * wavelength, "periodic", ez,
                 fmt::format("source = [{{ type = 'plane', angle = {}, wavelength = {} }}]", angle, wavelength), ""),
      [=](const Result& result) {
        return std::vector<Comparison>{
            {"R", result.values("r.reflection")[0], exact.reflected, 0.02, exact.reflected < 0.01 ? kNullError : 0},
            {"T", result.values("t.transmission")[0], exact.passed, 0.02}};
      }};
}

}  // namespace

GeneratedScene generate_scene(int seed) {
  Dice dice(seed);
  if (seed >= kFirstTypedMedium) return medium_scene(dice, seed % 4);
  switch (seed % 10) {
    case 0:
      return box_scene(dice);
    case 1:
      return tones_scene(dice);
    default:
      return seed % 2 == 0 ? layers_scene(dice) : rod_scene(dice);
  }
}

}  // namespace phasor::test
