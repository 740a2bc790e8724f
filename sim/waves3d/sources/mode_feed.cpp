#include "sim/waves3d/sources/mode_feed.h"

#include <bit>
#include <map>
#include <numeric>
#include <unsupported/Eigen/FFT>

#include "sim/waves/sources/waveform.h"

namespace phasor::waves3d {
namespace {

constexpr double kMarginPeriods = 50;  // that the filter's response takes to die away

std::vector<Complex> spectrum_of(const std::vector<double>& samples) {
  Eigen::FFT<double> fft;
  fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  std::vector<Complex> spectrum;
  fft.fwd(spectrum, samples);
  return spectrum;
}

// Where an endless waveform has more than a twentieth of its strongest tone, up to four times its frequency.
waves::Band band_of_endless(const waves::ShapedSignal& shape, double frequency) {
  constexpr int kPeriods = 256;
  constexpr int kSamples = 32 * kPeriods;
  std::vector<double> samples(kSamples);
  for (int i = 0; i < kSamples; ++i)
    samples[i] = shape.at(i * kPeriods / (frequency * kSamples)).real() * std::pow(std::sin(kPi * i / kSamples), 2);
  const std::vector<Complex> spectrum = spectrum_of(samples);
  const double peak = std::abs(std::ranges::max(spectrum, {}, [](Complex each) { return std::norm(each); }));
  waves::Band band{0.95 * frequency, 1.05 * frequency};
  for (int k = kPeriods / 20; k <= 4 * kPeriods; ++k) {
    const double own = frequency * k / kPeriods;
    if (std::abs(spectrum[k]) > peak / 20) band = {std::min(band.from, own), std::max(band.to, own)};
  }
  return band;
}

waves::Band band_of(const waves::Signal& signal) {
  if (signal.shape && !signal.pulsed()) return band_of_endless(*signal.shape, signal.frequency);
  return {std::max(signal.frequency - 2 * signal.bandwidth, signal.frequency / 20),
          signal.frequency + 2 * signal.bandwidth};
}

std::vector<double> mode_frequencies(const waves::Signal& signal, waves::Band band) {
  const double own = signal.frequency;
  if (signal.pulsed()) return {own, std::max(own - 0.45 * signal.bandwidth, own / 2), own + 0.45 * signal.bandwidth};
  if (!signal.shape) return {own};
  // Where the band is all on one side, the third goes in its middle.
  if (own - band.from < (band.to - own) / 4) return {own, (own + band.to) / 2, band.to};
  return {own, band.from, band.to - own < (own - band.from) / 4 ? (own + band.from) / 2 : band.to};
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

std::vector<std::vector<double>> ModeFeed::filtered(const std::vector<double>& samples) const {
  std::vector spectra(size(), spectrum_of(samples));
  for (std::size_t k = 0; k < spectra[0].size(); ++k) {
    const double frequency = static_cast<double>(k) / (static_cast<double>(samples.size()) * dt_);
    const std::vector<Complex> shares =
        shares_at(kTwoPi * std::min(std::clamp(frequency, band_.from, band_.to) * dt_, 0.5));
    for (std::size_t n = 0; n < spectra.size(); ++n) spectra[n][k] *= std::conj(shares[n]);
  }
  Eigen::FFT<double> fft;
  fft.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  std::vector<std::vector<double>> values;
  for (const std::vector<Complex>& each : spectra) fft.inv(values.emplace_back(), each);
  return values;
}

void ModeFeed::filter_pulse() {
  const auto steps = static_cast<std::size_t>(signal_.duration() / dt_) + 1;
  std::vector<double> pulse(
      std::bit_ceil(steps + static_cast<std::size_t>(kMarginPeriods / (signal_.frequency * dt_))));
  for (std::size_t i = 0; i < steps; ++i) pulse[i] = pulse_at(signal_, (static_cast<double>(i) + 0.5) * dt_).real();
  values_ = filtered(pulse);
  for (std::vector<double>& each : values_) fade_out(each, steps);
}

// The stretch is the middle half of what is filtered, and the rest fades in and out. Stretches start at fixed ages, so
// that a run is the same after rewinding.
void ModeFeed::filter_from(std::int64_t age) {
  const auto margin =
      static_cast<std::int64_t>(std::bit_ceil(static_cast<std::size_t>(kMarginPeriods / (signal_.frequency * dt_))));
  first_age_ = age - age % (2 * margin);
  std::vector<double> samples(4 * margin);
  for (std::int64_t i = 0; i < 4 * margin; ++i) {
    const double from_edge =
        std::min(1.0, static_cast<double>(std::min(i, 4 * margin - i)) / static_cast<double>(margin));
    samples[i] = pulse_at(signal_, (static_cast<double>(first_age_ - margin + i) + 0.5) * dt_).real() *
                 std::pow(std::sin(kPi / 2 * from_edge), 2);
  }
  values_ = filtered(samples);
  for (std::vector<double>& each : values_) each = {each.begin() + margin, each.end() - margin};
}

void ModeFeed::connect(const Mode& source, const waves::Signal& signal, const Scene& scene, const Medium& medium,
                       Index first, Feeds& feeds) {
  const Grid& grid = medium.grid();
  first_ = first;
  signal_ = signal;
  dt_ = grid.dt;
  band_ = band_of(signal);
  const std::vector<Found> known = std::exchange(modes_, {});
  for (const double frequency : mode_frequencies(signal, band_)) {
    const GuideSection section(source, frequency, scene, medium);
    const auto same = std::ranges::find(known, section, &Found::section);
    modes_.push_back({section, same != known.end() ? same->mode : solve_mode(section)});
    turn_like(modes_.back().mode, modes_.front().mode);
  }
  steady_shares_ = shares_at(kTwoPi * signal.frequency * grid.dt);
  values_.clear();
  first_age_ = 0;
  if (signal.pulsed()) filter_pulse();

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

void ModeFeed::emit(Complex sent, std::int64_t age, std::span<float> table) {
  const auto has_age = [&] {
    return !values_.empty() && age >= first_age_ && age - first_age_ < std::ssize(values_[0]);
  };
  if (signal_.shape && !signal_.pulsed() && !has_age()) filter_from(age);
  for (Index n = 0; n < size(); ++n) {
    const double value =
        values_.empty() ? (sent * steady_shares_[n]).real() : (has_age() ? values_[n][age - first_age_] : 0);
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
