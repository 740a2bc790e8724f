#include "sim/waves/sources/layered_wave.h"

#include <bit>
#include <unsupported/Eigen/FFT>

namespace phasor::waves {

struct LayeredWave::Builder {
  // An incident value that some update lacks: a centre's, or that of the face at this place.
  struct Lack {
    Place target;
    Place place;
    double weight;
    double delay;  // of the wave's front, in seconds
  };

  const Grid& grid;
  const Layers& layers;
  const Incidence& incidence;
  std::vector<Lack> lacks{};
  double cell_along = length(grid.across(layers.along()));
  bool from_first = dot(incidence.heading, grid.across(layers.normal())) > 0;
  int entry_row = from_first ? layers.rows() : 0;
  int entry_column = incidence.along >= 0 ? std::numeric_limits<int>::max() : 0;

  void add(const Medium& medium, const std::vector<Crossing>& crossings) {
    const double slowness = incidence.around.travelling_index(incidence.signal.frequency) / grid.speed;
    double earliest = HUGE_VAL;
    for (const Crossing& crossing : crossings) {
      const double delay = dot(crossing.inside, incidence.heading) * slowness;
      const bool low = crossing.centre.x == crossing.face.x && crossing.centre.y == crossing.face.y;
      lacks.push_back({crossing.face, crossing.centre, crossing.face_weight, delay});
      lacks.push_back({crossing.centre, crossing.face, (low ? 1.0 : -1.0) * medium.gain(crossing.centre), delay});
      earliest = std::min(earliest, delay);
      const int row = layers.row_of(crossing.centre);
      const int column = layers.column_of(crossing.centre);
      entry_row = from_first ? std::min(entry_row, row) : std::max(entry_row, row);
      entry_column = incidence.along >= 0 ? std::min(entry_column, column) : std::max(entry_column, column);
    }
    for (Lack& lack : lacks) lack.delay -= earliest;
  }

  // For a signal of 1 at that frequency, the values of a row's three fields in the column where the wave comes in.
  [[nodiscard]] auto rows_at(double frequency) const {
    const Layers::Tuned tuned = layers.at(frequency);
    const double turn = incidence.along * frequency / incidence.signal.frequency * cell_along;
    // The amplitude is that of E where the wave comes in.
    const Complex k = tuned.wavenumber(from_first) * length(grid.across(layers.normal()));
    const Complex q =
        2.0 *
        std::asin(
            std::sqrt(k * k - std::pow(2 * std::sin(turn / 2) * length(grid.across(layers.normal())) / cell_along, 2)) /
            2.0);
    const int depth = from_first ? entry_row : layers.rows() - 1 - entry_row;
    Complex strength = std::polar(std::exp(std::min(std::abs(q.imag()) * depth, 600.0)), -std::abs(q.real()) * depth);
    if (grid.polarization == Polarization::hz)
      strength *= incidence.around.index(frequency) / incidence.around.permeability(frequency);
    return [tuned, strength, turn, field = tuned.field(turn, from_first), normal = layers.normal()](
               int row, Component component) {
      if (component == kCentre) return strength * field[row];
      const Complex next = component == normal ? field[row + 1] : field[row] * std::polar(1.0, turn);
      return strength * tuned.transfer(component, row) * (next - field[row]);
    };
  }

  [[nodiscard]] double distance_along(const Lack& lack) const {
    return (layers.column_of(lack.place) - entry_column) * cell_along;
  }

  // The signal is given for the middle of a step, and the faces' update reads the centres at its start.
  std::vector<Injection> steady(LayeredWave& wave) const {
    const double per_step = kTwoPi * incidence.signal.frequency * grid.dt;
    wave.stride_ = static_cast<int>(std::clamp(kPi / per_step, 1.0, 1e6));
    wave.turn_ = std::polar(1.0, -per_step * wave.stride_);
    const auto rows = rows_at(incidence.signal.frequency);
    std::vector<Injection> injections;
    for (const Lack& lack : lacks) {
      const Complex value = lack.weight * rows(layers.row_of(lack.place), lack.place.component) *
                            std::polar(1.0, incidence.along * distance_along(lack) +
                                                (lack.place.component == kCentre ? per_step / 2 : 0));
      const double strides = lack.delay / (wave.stride_ * grid.dt);
      for (const int node : {static_cast<int>(strides), static_cast<int>(strides) + 1}) {
        const Complex weight = value * (1 - std::abs(strides - node));
        wave.channels_ = std::max(wave.channels_, 2 * node + 2);
        if (weight == Complex()) continue;
        injections.push_back({lack.target, {2 * node, static_cast<float>(weight.real())}});
        injections.push_back({lack.target, {2 * node + 1, static_cast<float>(-weight.imag())}});
      }
    }
    wave.history_.resize(static_cast<std::size_t>(wave.channels_ / 2) * wave.stride_ + 1);
    return injections;
  }

  // Each trace by a Fourier sum. Returns the most that is left in their last quarters, as a share of the amplitude.
  double fill(Pulse& pulse, const std::map<std::pair<int, Component>, std::size_t>& wanted, std::size_t samples) const {
    const Signal& signal = incidence.signal;
    const double interval = grid.dt / pulse.samples_per_step;
    std::vector<double> trace(samples);
    for (std::size_t i = 0; i < samples; ++i) trace[i] = pulse_at(signal, static_cast<double>(i) * interval).real();
    Eigen::FFT<double> fft;
    std::vector<Complex> sent;
    fft.fwd(sent, trace);
    const double resolution = 1 / (interval * static_cast<double>(samples));
    const auto first =
        static_cast<std::size_t>(std::max(1.0, (signal.frequency - kReach * signal.bandwidth) / resolution));
    const auto last =
        static_cast<std::size_t>(std::min(signal.frequency + kReach * signal.bandwidth, 0.45 / grid.dt) / resolution);
    std::vector<std::vector<std::complex<float>>> spectra(wanted.size());
    for (std::size_t bin = first; bin <= last; ++bin) {
      const auto rows = rows_at(static_cast<double>(bin) * resolution);
      // The transform's time goes as exp(+iωt).
      for (const auto& [key, number] : wanted)
        spectra[number].emplace_back(sent[bin] * std::conj(rows(key.first, key.second)));
    }
    double left = 0;
    pulse.traces.clear();
    for (const auto& spectrum : spectra) {
      std::vector<Complex> whole(samples);
      std::ranges::copy(spectrum, whole.begin() + static_cast<std::ptrdiff_t>(first));
      fft.inv(trace, whole);
      pulse.traces.emplace_back(trace.begin(), trace.end() - static_cast<std::ptrdiff_t>(samples / 8));
      for (std::size_t i = samples * 3 / 4; i < samples * 7 / 8; ++i) left = std::max(left, std::abs(trace[i]));
    }
    return signal.amplitude != 0 ? left / std::abs(signal.amplitude) : 0;
  }

  std::vector<Injection> pulsed(LayeredWave& wave) const {
    constexpr double kSamplesAtEdge = 10;  // at the edge of the spectrum; fewer would hide a good mirror's loss
    constexpr std::size_t kLongestSpectrum = std::size_t{1} << 26U;
    const Signal& signal = incidence.signal;
    Pulse pulse{.samples_per_step = kSamplesAtEdge * (signal.frequency + kReach * signal.bandwidth) * grid.dt};
    std::map<std::pair<int, Component>, std::size_t> wanted;
    std::vector<Injection> injections;
    double longest = 0;
    for (const Lack& lack : lacks) {
      if (lack.weight == 0) continue;
      const std::size_t trace =
          wanted.try_emplace({layers.row_of(lack.place), lack.place.component}, wanted.size()).first->second;
      const double steps = distance_along(lack) * incidence.along / (kTwoPi * signal.frequency * grid.dt);
      injections.push_back({lack.target, {wave.channels_++, static_cast<float>(lack.weight)}});
      pulse.channels.push_back({trace, (steps - (lack.place.component == kCentre ? 0 : 0.5)) * pulse.samples_per_step});
      longest = std::max(longest, lack.delay);
    }
    std::size_t samples = std::bit_ceil(
        static_cast<std::size_t>(2 * (signal.duration() + longest) / grid.dt * pulse.samples_per_step) + 16);
    double left = fill(pulse, wanted, samples);
    while (left > 2e-5 && 2 * samples * std::max<std::size_t>(wanted.size(), 256) <= kLongestSpectrum)
      left = fill(pulse, wanted, samples *= 2);
    pulse.cut_short = left > 1e-3;
    wave.pulse_ = std::make_shared<const Pulse>(std::move(pulse));
    return injections;
  }

  static constexpr double kReach = 2.2;  // bandwidths from a pulse's frequency to where it has a millionth left
};

std::vector<Injection> LayeredWave::connect(const Medium& medium, const Layers& layers, const Incidence& incidence,
                                            const std::vector<Crossing>& crossings) {
  channels_ = 0;
  pulse_.reset();
  Builder builder{medium.grid(), layers, incidence};
  builder.add(medium, crossings);
  if (crossings.empty()) return {};
  return incidence.signal.pulsed() ? builder.pulsed(*this) : builder.steady(*this);
}

void LayeredWave::emit(Complex signal, std::int64_t age, std::span<float> channels) {
  if (channels.empty()) return;
  if (!pulse_) {
    history_.push_front(signal);
    history_.pop_back();
    Complex turn = 1;
    for (std::size_t node = 0; 2 * node < channels.size(); ++node, turn *= turn_) {
      const std::complex<float> value(history_[node * stride_] * turn);
      channels[2 * node] = value.real();
      channels[2 * node + 1] = value.imag();
    }
    return;
  }
  // Lagrange's polynomial through six samples.
  constexpr std::array kDenominators{-120.0, 24.0, -12.0, 12.0, -24.0, 120.0};
  for (std::size_t i = 0; const auto& [number, delay] : pulse_->channels) {
    const std::vector<float>& trace = pulse_->traces[number];
    const double place = static_cast<double>(age) * pulse_->samples_per_step - delay;
    double value = 0;
    if (place >= 2 && place + 4 < static_cast<double>(trace.size())) {
      const auto first = static_cast<std::size_t>(place) - 2;
      const double offset = place - static_cast<double>(first);
      double product = 1;
      for (int node = 0; node < 6; ++node) {
        value = value * (offset - node) + product * trace[first + node] / kDenominators[node];
        product *= offset - node;
      }
    }
    channels[i++] = static_cast<float>(value);
  }
}

}  // namespace phasor::waves
