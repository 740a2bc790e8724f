#include "sim/waves3d/model/scene.h"

namespace phasor::waves3d {
namespace {

decltype(waves::Monitor::kind) flat_kind(const Monitor& monitor, double width) {
  if (monitor.as<Probe>()) return waves::ProbeMonitor();
  if (monitor.as<Resonances>()) return waves::ResonanceMonitor();
  if (monitor.as<FarField>()) return waves::FarFieldMonitor{{}, {width, width}};
  if (const auto* screen = monitor.as<Screen>())
    return waves::ScreenMonitor{{}, {length(screen->to - screen->from), 0}};
  return waves::FluxMonitor{{}, {0, width}};
}

}  // namespace

std::vector<const Material*> Scene::materials() const {
  std::vector all{&background};
  for (const Object& object : objects) all.push_back(&object.material);
  return all;
}

std::vector<waves::Signal> Scene::signals() const {
  const bool any = std::ranges::any_of(sources, [](const Source& each) { return each.signal.amplitude != 0; });
  std::vector<waves::Signal> all;
  for (const Source& source : sources) {
    if (!any || source.signal.amplitude != 0) all.push_back(source.signal);
  }
  return all;
}

bool Scene::only_pulses() const { return !sources.empty() && std::ranges::all_of(signals(), &waves::Signal::pulsed); }

double Scene::frequency() const { return sources.empty() ? 3 * kLightSpeed / largest(size) : signals()[0].frequency; }

double Scene::usual_field() const {
  double strongest = 0;
  for (const Source& source : sources) {
    // A port's amplitude is in volts.
    const double reach = source.as<Port>() ? kLightSpeed / source.signal.frequency / 2 : 1;
    strongest = std::max(strongest, std::abs(source.signal.amplitude) / reach);
  }
  return strongest > 0 ? strongest : 1;
}

std::pair<double, double> Scene::band() const {
  std::pair ends{frequency(), frequency()};
  for (const waves::Signal& signal : signals()) {
    ends.first = std::min(ends.first, std::max(signal.frequency - signal.bandwidth / 2, signal.frequency / 10));
    ends.second = std::max(ends.second, signal.highest_frequency());
  }
  return ends;
}

std::vector<double> Scene::frequencies(const Monitor& monitor) const {
  constexpr int kUsualCount = 61;
  constexpr int kMostTones = 8;
  std::vector<double> all;
  const bool is_pattern = monitor.as<Screen>() || monitor.as<FarField>();
  if (!only_pulses()) {
    for (const waves::Signal& signal : signals()) {
      if (!signal.pulsed() && std::ranges::count(all, signal.frequency) == 0) all.push_back(signal.frequency);
    }
    // What a typed waveform makes cannot be foreseen, but the monitors may say where to look.
    const bool is_typed =
        std::ranges::any_of(signals(), [](const waves::Signal& each) { return each.shape && !each.pulsed(); });
    for (const Monitor& each : monitors) {
      const auto [from, to, count] = each.band;
      for (int i = 0; is_typed && i < count && count <= kMostTones; ++i) {
        const double tone = count > 1 ? std::lerp(from, to, i / (count - 1.0)) : from;
        if (std::ranges::none_of(all, [&](double known) { return std::abs(known - tone) < 1e-3 * tone; }))
          all.push_back(tone);
      }
    }
    std::ranges::sort(all);
    return all.empty() ? std::vector{frequency()} : all;
  }
  if (monitor.band.count == 0 && is_pattern) return {frequency()};
  const auto [from, to, count] =
      monitor.band.count > 0 ? monitor.band : waves::Band{band().first, band().second, kUsualCount};
  for (int i = 0; i < count; ++i) all.push_back(count > 1 ? std::lerp(from, to, i / (count - 1.0)) : from);
  return all;
}

double Scene::sending_time() const {
  constexpr double kRisingPeriods = 5;
  double longest = 0;
  for (const waves::Signal& signal : signals())
    longest = std::max(longest, signal.pulsed() ? signal.duration() : kRisingPeriods / signal.frequency);
  return longest;
}

double Scene::crossing_time() const {
  const auto span = [&](Vec3 extent) {
    return length(Vec3::of([&](int axis) { return is_even_along(axis) ? 0 : std::min(extent[axis], size[axis]); }));
  };
  const double diagonal = span(size);
  const double outside = background.index(frequency());
  double path = diagonal * outside;
  double densest = outside;
  for (const Object& object : objects) {
    const double index = object.material.index(frequency());
    path += std::max(0.0, index - outside) * span(object.solid.bounds().size());
    densest = std::max(densest, index);
  }
  return std::min(path, diagonal * densest) / kLightSpeed;
}

bool Scene::is_even_along(int axis) const {
  const auto spans = [&](const Object& object) {
    const Bounds3 box = object.solid.bounds().grown(1e-9 * size[axis]);
    return object.solid.is_even_along(axis) && box.size()[axis] >= size[axis];
  };
  const auto crosses = [&](const Source& source) {
    return source.as<PlaneWave>() && source.as<PlaneWave>()->direction[axis] == 0;
  };
  return boundaries[axis] == Boundary::periodic && !sources.empty() && std::ranges::all_of(sources, crosses) &&
         std::ranges::all_of(objects, spans);
}

Vec3 Scene::bloch_for(const PlaneWave& wave, const waves::Signal& signal) const {
  const double crests = signal.frequency * background.index(signal.frequency) / kLightSpeed;
  return Vec3::of(
      [&](int a) { return boundaries[a] == Boundary::periodic ? crests * wave.direction[a] * size[a] : 0; });
}

waves::Scene Scene::flat() const {
  waves::Scene scene{.domain = {.size = {largest(size), largest(size)}, .cell = cell}, .background = background.plain};
  for (const Source& source : sources) scene.sources.push_back({waves::PointSource(), source.signal, source.id});
  for (const Monitor& monitor : monitors) {
    scene.monitors.push_back({flat_kind(monitor, largest(size)), monitor.name, monitor.id, monitor.band});
    scene.monitors.back().is_plotted = monitor.is_plotted;
  }
  return scene;
}

}  // namespace phasor::waves3d
