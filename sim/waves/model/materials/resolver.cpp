#include "sim/waves/model/materials/resolver.h"

#include <fmt/format.h>

#include <set>

#include "sim/waves/model/materials/fit.h"
#include "sim/waves/model/sent.h"
#include "sim/waves/monitors/harmonics.h"

namespace phasor::waves {
namespace {

constexpr double kYellowLight = kLightSpeed / 589.3e-9;
// A loss is left out if it is under both of these: k / n, and the share that is absorbed across the domain.
constexpr double kIdleLossRatio = 1e-5;
constexpr double kIdleAbsorption = 1e-3;
// Where the readings give what is absorbed. Across several frequencies, a fainter loss would cost poles that ring.
constexpr double kIdleMeasuredAbsorption = 3e-6;
constexpr double kIdleBandAbsorption = 1e-4;
constexpr double kMeasuredLossTolerance = 5e-3;  // the data sets themselves differ by several percent
// Either moves a reading by about 1%: a reflection by way of ε, or an absorption by way of k.
constexpr double kWorstPermittivityMiss = 5e-3;
constexpr double kWorstLossMiss = 1e-2;

// The share of the power that a k of 1 takes from a wave in a metre.
double absorption_per_k(double frequency) { return 2 * kTwoPi * frequency / kLightSpeed; }

// The share of the power that may go unabsorbed in a metre.
double idle_absorption(const Scene& scene) {
  const bool measured = std::ranges::count(scene.monitors, FluxMonitor::Measure::reflection, measure_of) > 0 ||
                        std::ranges::count_if(scene.monitors, &Monitor::as<FluxMonitor>) >= 4;
  const double faintest = frequencies_in_use(scene).size() > 1 ? kIdleBandAbsorption : kIdleMeasuredAbsorption;
  return (measured ? faintest : kIdleAbsorption) / length(scene.domain.size);
}

// The largest k / n that cannot matter.
double idle_loss(double frequency, double index, double idle_rate) {
  return std::min(kIdleLossRatio, idle_rate / (absorption_per_k(frequency) * index));
}

// At the edge of an absorption band, loss falls faster than that of any pole. Chasing it there must not spoil ε itself,
// which every reading depends on, so the faint end of the loss is let go by steps.
Material fitted_to_measurements(std::span<const double> frequencies, std::span<const std::complex<double>> values,
                                double idle_tangent) {
  const auto miss = [&](const Material& material) {
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
      worst = std::max(worst, std::abs(material.permittivity(frequencies[i]) / values[i] - 1.0));
    return worst;
  };
  LossTolerance loss{kMeasuredLossTolerance, idle_tangent};
  Material best = fit_response(frequencies, values, 1, loss).material;
  for (const double tangent : {1e-4, kFitTolerance}) {
    if (miss(best) <= kWorstPermittivityMiss) break;
    loss.of_value = tangent;
    Material other = fit_response(frequencies, values, 1, loss).material;
    if (miss(other) < miss(best)) best = std::move(other);
  }
  return best;
}

Material fitted(const NamedMaterial& named, std::span<const double> frequencies, double idle_rate) {
  std::vector<std::complex<double>> values;
  bool lossless = true;
  double idlest = kIdleLossRatio;
  for (const double frequency : frequencies) {
    std::complex<double> value = named.permittivity(frequency);
    const std::complex<double> index = std::sqrt(value);
    const double idle = idle_loss(frequency, index.real(), idle_rate);
    lossless = lossless && index.imag() < idle * index.real();
    idlest = std::min(idlest, idle);
    // Beside a good conductor's loss the real part counts for nothing, and would cost a pole.
    if (value.real() < 1 && 1 - value.real() < kFitTolerance * value.imag()) value.real(1);
    values.push_back(value);
  }
  if (lossless) {
    for (std::complex<double>& value : values) value.imag(0);
    return fit_response(frequencies, values, 1).material;
  }
  const Material* model = named.substance.model_between(frequencies.front(), frequencies.back());
  if (!model) return fitted_to_measurements(frequencies, values, 2 * idlest);
  const Fit fit = fit_response(frequencies, values, 1);
  return fit.error <= kFitTolerance && fit.material.poles.size() < model->poles.size() ? fit.material : *model;
}

// Empty space has no name, so that it equals the material of a scene that gives none.
Material meaning(const NamedMaterial& named, std::span<const double> frequencies, double idle_rate) {
  Material material = named.is_substance() ? fitted(named, frequencies, idle_rate) : named.ideal;
  if (named.is_substance() || material != Material{}) material.name = named.name;
  return material;
}

// Measured data has detail, so a pulse's band is sampled twice as finely as usual.
std::vector<double> frequencies_to_follow(const Scene& scene) {
  const std::vector<double> in_use = with_made_frequencies(scene, frequencies_in_use(scene));
  if (in_use.empty()) return {kYellowLight};
  const std::vector<Source> sending = scene.sending();
  std::vector<double> found;
  for (const double frequency : in_use) {
    const double middle = found.empty() ? 0 : std::sqrt(found.back() * frequency);
    const auto sends = [&](const Source& source) { return spectral_strength(source.signal, middle) > 1e-3; };
    if (!found.empty() && frequency < 1.2 * found.back() && std::ranges::any_of(sending, sends))
      found.push_back(middle);
    found.push_back(frequency);
  }
  return found;
}

// Those within the range of the others, since the data may have a corner between two of them.
void add_monitored(const Scene& scene, std::vector<double>& frequencies) {
  constexpr std::size_t kMostLookedAt = 100;
  const auto [lowest, highest] = std::ranges::minmax(frequencies);
  for (const Monitor& monitor : scene.has_pulse() ? std::span(scene.monitors) : std::span<const Monitor>()) {
    if (monitor.band.count == 0) continue;
    const std::vector<double> monitored = monitored_frequencies(scene, monitor);
    for (std::size_t i = 0; i < monitored.size(); i += 1 + monitored.size() / kMostLookedAt) {
      if (monitored[i] > lowest && monitored[i] < highest) frequencies.push_back(monitored[i]);
    }
  }
}

std::string frequency_text(double frequency) {
  constexpr double kLowestLight = 1e12;
  return frequency < kLowestLight ? format_quantity(frequency, kFrequency, 3)
                                  : format_quantity(kLightSpeed / frequency, kLength, 3);
}

std::optional<std::string> lack_of_data(const NamedMaterial& named, std::span<const double> frequencies) {
  for (const double frequency : {frequencies.front(), frequencies.back()}) {
    const double known = named.substance.nearest_known(frequency);
    if (std::abs(known / frequency - 1) < 2e-3) continue;
    return fmt::format(
        "'{}' has no data at {}, so it keeps its value at {}; if you know the right one, give a table such as "
        "{{ index = 1.5 }} in place of the name",
        named.name, frequency_text(frequency), frequency_text(known));
  }
  return std::nullopt;
}

// Where the material is furthest from the data, if that is too far.
std::optional<std::string> worst_miss(const NamedMaterial& named, const Material& material,
                                      std::span<const double> frequencies, double idle_rate) {
  std::optional<std::string> text;
  double worst = 1;
  const auto weigh = [&](const char* what, double miss, double limit, double frequency) {
    if (miss / limit <= worst) return;
    worst = miss / limit;
    text = fmt::format("the {} of '{}' is {:.1f}% off its data at {}", what, named.name, 100 * miss,
                       frequency_text(frequency));
  };
  for (const double frequency : frequencies) {
    const std::complex<double> right = named.permittivity(frequency);
    const std::complex<double> used = material.permittivity(frequency);
    weigh("permittivity", std::abs(used / right - 1.0), kWorstPermittivityMiss, frequency);
    const double right_k = std::sqrt(right).imag();
    const double used_k = std::sqrt(used).imag();
    if (std::abs(used_k - right_k) * absorption_per_k(frequency) > idle_rate)
      weigh("absorption", std::abs(used_k - right_k) / std::max(used_k, right_k), kWorstLossMiss, frequency);
  }
  return text;
}

}  // namespace

double main_frequency(const Scene& scene) {
  return scene.sources.empty() ? kYellowLight : scene.sending().front().signal.frequency;
}

MaterialResolver::MaterialResolver(const Scene& scene)
    : frequencies_(frequencies_to_follow(scene)),
      main_frequency_(main_frequency(scene)),
      idle_rate_(idle_absorption(scene)) {}

const Material& MaterialResolver::resolve(const NamedMaterial& named) {
  const auto [found, is_new] = resolved_.try_emplace(named.name);
  if (is_new) found->second = meaning(named, frequencies_, idle_rate_);
  return found->second;
}

Material MaterialResolver::simplest(const NamedMaterial& named) const {
  return meaning(named, {&main_frequency_, 1}, idle_rate_);
}

std::vector<std::string> material_warnings(const Scene& scene) {
  std::vector<std::string> found;
  if (scene.sources.empty() || !scene.domain.is_light()) return found;
  std::set<std::string> seen{""};
  constexpr const char* kCure =
      ", since no few poles follow it over so wide a range; narrow the pulse's bandwidth and the monitors' "
      "frequencies, or sweep one continuous source";
  const auto look_at = [&](const Material& material) {
    const NamedMaterial* named = seen.insert(material.name).second ? named_material(material.name) : nullptr;
    if (!named || !named->is_substance()) return;
    std::vector<double> frequencies = frequencies_to_follow(scene);
    if (const auto lack = lack_of_data(*named, frequencies)) return found.push_back(*lack);
    add_monitored(scene, frequencies);
    if (const auto miss = worst_miss(*named, material, frequencies, idle_absorption(scene)))
      found.push_back(*miss + kCure);
  };
  look_at(scene.background);
  for (const Object& object : scene.objects) look_at(object.material);
  return found;
}

}  // namespace phasor::waves
