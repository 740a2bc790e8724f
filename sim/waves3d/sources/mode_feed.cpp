#include "sim/waves3d/sources/mode_feed.h"

#include <bit>
#include <map>
#include <numeric>
#include <unsupported/Eigen/FFT>

#include "sim/waves/sources/waveform.h"

namespace phasor::waves3d {
namespace {

std::vector<double> mode_frequencies(const waves::Signal& signal) {
  if (!signal.pulsed()) return {signal.frequency};
  const double reach = 0.45 * signal.bandwidth;
  return {signal.frequency, std::max(signal.frequency - reach, signal.frequency / 2), signal.frequency + reach};
}

// A mode's sign is its solver's choice.
void turn_like(GuideMode& mode, const GuideMode& other) {
  if (mode.electric.size() != other.electric.size()) return;
  if (std::inner_product(mode.electric.begin(), mode.electric.end(), other.electric.begin(), 0.0) >= 0) return;
  for (std::vector<double>* values : {&mode.electric, &mode.driven})
    std::ranges::transform(*values, values->begin(), std::negate());
}

// A cut-off gives a filtered pulse an endless tail. This ends it gently, and with no net current.
void fade_out(std::vector<double>& pulse, std::size_t from) {
  const auto share = [&](std::size_t i, std::size_t start) {
    return static_cast<double>(i - start) / static_cast<double>(pulse.size() - start);
  };
  for (std::size_t i = from; i < pulse.size(); ++i) pulse[i] *= std::pow(std::cos(kPi / 2 * share(i, from)), 2);
  const double mean = std::reduce(pulse.begin(), pulse.end()) / static_cast<double>(pulse.size());
  for (std::size_t i = 0; i < pulse.size(); ++i) pulse[i] -= mean * (1 - std::cos(kTwoPi * share(i, 0)));
}

}  // namespace

// In a pipe with one filling, all that is interpolated is linear in ω², and so exact.
std::vector<Complex> ModeFeed::shares_at(double turn) const {
  const double omega = 2 * std::sin(turn / 2);
  std::vector<double> weights;
  double square = 0;
  double lengthwise = 0;
  for (const auto& [section, mode] : modes_) {
    double weight = 1;
    for (const Found& other : modes_) {
      const double node = other.section.omega * other.section.omega;
      if (&other.section != &section) weight *= (omega * omega - node) / (section.omega * section.omega - node);
    }
    weights.push_back(weight);
    square += weight * mode.square;
    lengthwise += weight * mode.lengthwise;
  }
  // A trace of loss keeps it finite at the cut-off.
  const Complex rate = std::sqrt(Complex(square, 1e-6 * omega * omega));
  // The strongest E is 1, whichever way it points.
  const Complex scale = lengthwise > std::abs(rate) ? rate / lengthwise : 1;
  // H is half a cell behind the plane, and half a step later.
  const Complex lag = std::exp(Complex(0, -0.5) * (modes_[0].section.per_cell(rate) + turn));
  std::vector<Complex> shares;
  for (std::size_t n = 0; n < modes_.size(); ++n)
    shares.insert(shares.end(),
                  {weights[n] * scale, weights[n] * scale * modes_[n].section.omega / omega * lag / rate});
  return shares;
}

void ModeFeed::filter_pulse(const waves::Signal& signal, double dt) {
  constexpr double kTailPeriods = 50;
  const auto steps = static_cast<std::size_t>(signal.duration() / dt) + 1;
  std::vector<double> pulse(std::bit_ceil(steps + static_cast<std::size_t>(kTailPeriods / (signal.frequency * dt))));
  for (std::size_t i = 0; i < steps; ++i) pulse[i] = pulse_at(signal, (static_cast<double>(i) + 0.5) * dt).real();
  Eigen::FFT<double> fft;
  fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  std::vector<Complex> spectrum;
  fft.fwd(spectrum, pulse);
  std::vector spectra(size(), spectrum);
  const double lowest = std::max(signal.frequency - 2 * signal.bandwidth, signal.frequency / 20);
  const double highest = std::min(signal.frequency + 2 * signal.bandwidth, 0.5 / dt);
  for (std::size_t k = 0; k < spectrum.size(); ++k) {
    const double frequency = static_cast<double>(k) / (static_cast<double>(pulse.size()) * dt);
    const std::vector<Complex> shares = shares_at(kTwoPi * std::clamp(frequency, lowest, highest) * dt);
    for (std::size_t n = 0; n < spectra.size(); ++n) spectra[n][k] *= std::conj(shares[n]);
  }
  for (const std::vector<Complex>& each : spectra) {
    fft.inv(pulses_.emplace_back(), each);
    fade_out(pulses_.back(), steps);
  }
}

void ModeFeed::connect(const Mode& source, const waves::Signal& signal, const Scene& scene, const Medium& medium,
                       Index first, Feeds& feeds) {
  const Grid& grid = medium.grid();
  first_ = first;
  const std::vector<Found> known = std::exchange(modes_, {});
  for (const double frequency : mode_frequencies(signal)) {
    const GuideSection section(source, frequency, scene, medium);
    const auto same = std::ranges::find(known, section, &Found::section);
    modes_.push_back({section, same != known.end() ? same->mode : solve_mode(section)});
    turn_like(modes_.back().mode, modes_.front().mode);
  }
  steady_shares_ = shares_at(kTwoPi * signal.frequency * grid.dt);
  pulses_.clear();
  if (signal.pulsed()) filter_pulse(signal, grid.dt);

  for (Index channel = first; const Found& found : modes_) {
    const int normal = found.section.normal;
    std::map<Index, std::size_t> edges;
    for (const GuideSection::Edge& edge : found.section.edges)
      edges.emplace(grid.index(Field::electric, edge.part, edge.cell), edges.size());
    const auto incident = [&](Field field, int part, Vec3 point) -> Taps {
      const int own = field == Field::electric ? part : 3 - normal - part;
      Cell cell{};
      for (const int a : kAxes) cell[a] = static_cast<int>(std::floor(grid.axes[a].index(point[a]) + 0.25));
      cell[normal] = 0;
      const auto edge = edges.find(grid.index(Field::electric, own, cell));
      if (edge == edges.end()) return {};
      if (field == Field::electric) return {{channel, static_cast<float>(found.mode.electric[edge->second])}};
      // H is reversed if the mode travels down the axis.
      const double sign = source.direction[normal] * (own == (normal + 1) % 3 ? 1 : -1);
      return {{channel + 1, static_cast<float>(sign * found.mode.driven[edge->second])}};
    };
    launch(medium, LaunchBox::ahead_of(grid, source.center, source.direction), incident, feeds);
    channel += 2;
  }
}

void ModeFeed::emit(Complex sent, std::int64_t age, std::span<float> table) const {
  for (Index n = 0; n < size(); ++n) {
    const double value =
        pulses_.empty() ? (sent * steady_shares_[n]).real() : (age < std::ssize(pulses_[n]) ? pulses_[n][age] : 0);
    table[first_ + n] = static_cast<float>(value);
  }
}

Vec3 ModeFeed::direction() const {
  const auto& [section, mode] = modes_[0];
  Vec3 squares;
  for (std::size_t i = 0; i < mode.electric.size(); ++i)
    squares[section.edges[i].part] += mode.electric[i] * mode.electric[i];
  return Vec3::along(main_axis(squares));
}

}  // namespace phasor::waves3d
