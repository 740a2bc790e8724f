#include "sim/waves/monitors/flux.h"

#include "sim/waves/model/sent.h"

namespace phasor::waves {
namespace {

using Amplitudes = std::vector<Harmonics::Amplitudes>;

constexpr double kRounding = 2e-7;       // of the sources' amplitude
constexpr double kFaintestPulse = 1e-6;  // of its peak power

struct Through {
  double net = 0;
  double gross = 0;  // as if all of the field on the line crossed it squarely
  double length = 0;
};

Through through(const Harmonics& harmonics, const Amplitudes& amplitudes) {
  Through sum;
  for (std::size_t i = 0; i < amplitudes.size(); ++i) {
    const double weight = harmonics.pieces()[i].length * harmonics.power_scale();
    sum.net += (amplitudes[i].field * std::conj(amplitudes[i].flow)).real() * weight;
    sum.gross += (std::norm(amplitudes[i].field) + std::norm(amplitudes[i].flow)) / 2 * weight;
    sum.length += harmonics.pieces()[i].length;
  }
  return sum;
}

double noise_of(const Through& flux, double intensity) {
  const double floor = kRounding * kRounding * intensity * flux.length;
  return 2 * std::sqrt(floor * flux.gross) + 25 * floor;
}

// Then all that reaches the line in the reference run is stray light.
bool misses_the_guide(const Scene& scene, const std::vector<Piece>& pieces) {
  const auto in_reference = [&](Vec2 point) {
    return std::ranges::any_of(
        scene.objects, [&](const Object& each) { return each.in_reference && each.shape.distance(point) <= 0; });
  };
  const bool guided = std::ranges::any_of(scene.sending(), [&](const Source& source) {
    return source.type != Source::Type::plane &&
           in_reference(source.from != source.to ? (source.from + source.to) / 2 : source.center);
  });
  return guided && std::ranges::none_of(pieces, in_reference, &Piece::point) &&
         std::ranges::any_of(
             pieces, [&](Vec2 point) { return scene.material_at(point) != scene.background; }, &Piece::point);
}

// A beam's reference run may pass the line by, or a wave may run along it.
bool is_unlit(const Scene& scene, const Through& sent, double intensity, double share) {
  const double lit = std::abs(sent.net) / (intensity * sent.length);
  const bool directed = std::ranges::all_of(scene.sending(), [](const Source& source) {
    return source.type == Source::Type::beam || source.type == Source::Type::mode || source.type == Source::Type::line;
  });
  return !(std::abs(sent.net) > 2e-3 * sent.gross) || (lit < 1e-5 && !scene.background.has_memory()) ||
         (directed && lit < 1e-2 && std::abs(share) > 3);
}

// The power that comes back is also what the net flux lacks. The two differ a little, by way of the edges' faint
// echoes, and the second is the one that balances what is passed and absorbed. Where they differ by more, it does not
// apply.
double balanced_reflection(double scattered, double lacking) {
  constexpr double kMostEcho = 6e-3;  // of the reflection
  const double miss = lacking - scattered;
  return scattered > 0 ? scattered + miss / (1 + std::pow(miss / (kMostEcho * scattered), 8)) : scattered;
}

}  // namespace

double sent_intensity(const Scene& scene, const Harmonics& harmonics, double frequency) {
  double sum = 0;
  for (const Source& source : scene.sending()) {
    const Signal& signal = source.signal;
    const double peak = signal.amplitude * (signal.pulsed() ? std::sqrt(kPi / 2) * kPulseSigma / signal.bandwidth : 1);
    if (signal.pulsed() == harmonics.is_transform())
      sum += std::pow(peak * (frequency > 0 ? spectral_strength(signal, frequency) : 1), 2);
  }
  return sum * harmonics.power_scale();
}

Flux read_flux(const Run& run, const Monitor& monitor) {
  const Scene& scene = run.scene();
  const Harmonics& harmonics = run.instruments().harmonics(monitor.id);
  const double strongest = sent_intensity(scene, harmonics);
  std::vector<Amplitudes> total = harmonics.read(run.medium());
  Flux flux;
  for (const Amplitudes& amplitudes : total) {
    const Through all = through(harmonics, amplitudes);
    flux.power.push_back(all.net);
    flux.noise.push_back(noise_of(all, strongest));
  }
  if (monitor.measure == Monitor::Measure::power) return flux;

  const Run& reference = run.reference();
  const auto named = monitor.incident.empty() ? scene.monitors.end()
                                              : std::ranges::find(scene.monitors, monitor.incident, &Monitor::name);
  const Harmonics& standard = reference.instruments().harmonics(named != scene.monitors.end() ? named->id : monitor.id);
  const std::vector<Amplitudes> incident = standard.read(reference.medium());
  const bool reflection = monitor.measure == Monitor::Measure::reflection;
  const std::vector<Amplitudes> direct = reflection && named != scene.monitors.end()
                                             ? reference.instruments().harmonics(monitor.id).read(reference.medium())
                                             : incident;
  const bool astray = misses_the_guide(scene, standard.pieces());
  for (std::size_t f = 0; f < total.size(); ++f) {
    // What is reflected is what the objects have added to the reference run's field.
    for (std::size_t i = 0; reflection && i < total[f].size(); ++i)
      total[f][i] = {total[f][i].field - direct[f][i].field, total[f][i].flow - direct[f][i].flow};
    const Through own = through(harmonics, total[f]);
    const Through sent = through(standard, incident[f]);
    double share = reflection || named != scene.monitors.end() ? std::abs(own.net / sent.net) : own.net / sent.net;
    if (reflection && named == scene.monitors.end()) share = balanced_reflection(share, 1 - flux.power[f] / sent.net);
    const double intensity = sent_intensity(scene, harmonics, harmonics.frequencies()[f]);
    const bool faint = !(intensity > kFaintestPulse * strongest);
    const bool unlit = !faint && (astray || is_unlit(scene, sent, intensity, share));
    flux.share.push_back(faint || unlit ? NAN : share);
    flux.share_noise.push_back((noise_of(own, strongest) + std::abs(share) * noise_of(sent, strongest)) /
                               std::abs(sent.net));
    flux.whole_noise.push_back(2 * noise_of(sent, strongest) / std::abs(sent.net));
    if (unlit && !std::isnan(sent.net)) {
      flux.problem =
          "the wave does not cross this line in the reference run, so there is nothing to take a share of; set "
          "incident to "
          "the name of a flux line that it does cross";
    } else if (faint && flux.problem.empty()) {
      flux.problem =
          "the sources send next to nothing at some of its frequencies, which have no value; widen the pulse's "
          "bandwidth";
    }
  }
  return flux;
}

}  // namespace phasor::waves
