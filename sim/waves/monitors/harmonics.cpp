#include "sim/waves/monitors/harmonics.h"

#include "sim/core/constants.h"
#include "sim/core/for_each.h"
#include "sim/waves/tones.h"

namespace phasor::waves {
namespace {

constexpr int kUsualCount = 61;
constexpr double kWindowPeriods = 3;
constexpr double kLongestWindowPeriods = 200;

// Nothing that the sources send may alias onto a monitored frequency.
int sampling_stride(const Scene& scene, double dt, const std::vector<double>& frequencies) {
  const double monitored = std::ranges::max(frequencies);
  double sent = monitored;
  for (const Source& source : scene.sending()) {
    sent = std::max(
        sent, (source.type == Source::Type::moving ? 1e9 : 1) * source.signal.frequency + 2 * source.signal.bandwidth);
  }
  return static_cast<int>(std::clamp(1 / (dt * (monitored + sent) * (scene.has_pulse() ? 1.2 : 4)), 1.0, 64.0));
}

// Long enough to tell the sources' frequencies apart.
double window_seconds(const Scene& scene) {
  std::vector<double> all = tones(scene);
  std::ranges::sort(all);
  double seconds = kWindowPeriods / all.front();
  for (std::size_t i = 1; i < all.size(); ++i) seconds = std::max(seconds, 6 / (all[i] - all[i - 1]));
  return std::min(seconds, kLongestWindowPeriods / all.front());
}

}  // namespace

std::vector<double> monitored_frequencies(const Scene& scene, const Monitor& monitor) {
  Band band = monitor.band;
  const std::vector<Source> sending = scene.sending();
  const auto pulse = std::ranges::find_if(sending, &Signal::pulsed, &Source::signal);
  const bool spectral = monitor.type == Monitor::Type::flux || monitor.type == Monitor::Type::resonances;
  if (band.count == 0 && spectral && pulse != sending.end()) {
    const Signal& signal = pulse->signal;
    band = {std::max(signal.frequency - signal.bandwidth / 2, signal.frequency / 10), signal.highest_frequency(),
            kUsualCount};
  }
  if (band.count == 0) return tones(scene);
  std::vector<double> frequencies(band.count);
  for (int i = 0; i < band.count; ++i)
    frequencies[i] = std::lerp(band.from, band.to, band.count > 1 ? 1.0 * i / (band.count - 1) : 0);
  return frequencies;
}

void Harmonics::connect(const Scene& scene, const Grid& grid, const Monitor& monitor, std::int64_t step, Taps& taps) {
  Plan plan{.pieces = {},
            .frequencies = monitored_frequencies(scene, monitor),
            .with_flow = monitor.type != Monitor::Type::screen};
  plan.is_band = monitor.band.count > 0;
  plan.pieces = split_path(grid, monitor.path, true);
  plan.stride = sampling_stride(scene, grid.dt, plan.frequencies);
  if (!scene.has_pulse())
    plan.window = static_cast<int>(std::clamp(std::round(window_seconds(scene) / grid.dt / plan.stride), 4.0, 1e9));

  Taps own;
  readers_.clear();
  for (const Piece& piece : plan.pieces) {
    auto& [field, flow] = readers_.emplace_back();
    field = own.at(grid, kCentre, piece.point);
    for (const auto& [face, share] : {std::pair(kXFace, piece.normal.x), {kYFace, piece.normal.y}}) {
      if (!plan.with_flow || std::abs(share) < 1e-9) continue;
      for (const auto& [tap, weight] : own.at(grid, face, piece.point))
        flow.push_back({tap, -weight * share / grid.scale(face)});
    }
  }
  std::vector<int> shared;
  for (const Place place : own.places()) shared.push_back(taps.number(place));
  taps_.assign(shared);
  if (plan == plan_) return;

  plan_ = std::move(plan);
  dt_ = grid.dt;
  start_ = step;
  sums_.reset(shared.size() * plan_.frequencies.size());
  // While a slider is dragged, the last reading stands until there is a new one.
  if (last_window_.size() != sums_.size()) last_window_.reset(sums_.size());
}

void Harmonics::take(const Pass& pass, std::int64_t step, int steps) {
  const std::int64_t first = (step - start_ + plan_.stride - 1) / plan_.stride;
  const auto first_step = static_cast<int>(start_ + first * plan_.stride - step);
  if (first_step >= steps) return;
  const int samples = ceil_div(steps - first_step, plan_.stride);
  std::vector<Phasor> weights;
  for (std::int64_t sample = first; sample < first + samples; ++sample) {
    const double time = static_cast<double>(start_ + sample * plan_.stride + 1) * dt_;
    const double share = is_transform() ? 0 : (static_cast<double>(sample % plan_.window) + 0.5) / plan_.window;
    const double weight = is_transform() ? plan_.stride : 2 * (1 - std::cos(kTwoPi * share)) / plan_.window;
    for (const double frequency : plan_.frequencies) {
      const std::complex<float> turn(std::polar(weight, kTwoPi * frequency * time));
      weights.push_back({turn.real(), turn.imag()});
    }
  }
  weights_.resize(plan_.frequencies.size() * kBatchSteps);
  weights_.write(0, weights);
  const auto count = static_cast<int>(sums_.size());
  for_each(processor_, AddHarmonics::kWidth, ceil_div(count, AddHarmonics::kWidth),
           AddHarmonics{.record = pass.record,
                        .taps = taps_.data(),
                        .count = count,
                        .frequencies = static_cast<int>(plan_.frequencies.size()),
                        .weights = weights_.data(),
                        .first_step = first_step,
                        .stride = plan_.stride,
                        .samples = samples,
                        .until_full = is_transform() ? 0 : plan_.window - static_cast<int>(first % plan_.window),
                        .window = plan_.window,
                        .sums = sums_.data(),
                        .last_window = last_window_.data()});
}

std::vector<std::vector<Harmonics::Amplitudes>> Harmonics::read() const {
  const std::vector<Phasor> sums = (is_transform() ? sums_ : last_window_).read();
  const std::size_t count = plan_.frequencies.size();
  const double unit = is_transform() ? dt_ : 1;
  std::vector<std::vector<Amplitudes>> all(count);
  for (std::size_t f = 0; f < count; ++f) {
    const auto combine = [&](const std::vector<WeightedTap>& reader) {
      std::complex<double> sum;
      for (const auto& [tap, weight] : reader)
        sum += weight * unit * std::complex<double>(sums[tap * count + f].real, sums[tap * count + f].imaginary);
      return sum;
    };
    const std::complex<double> half_step_earlier = std::polar(1.0, -kPi * plan_.frequencies[f] * dt_);
    for (const auto& [field, flow] : readers_) all[f].push_back({combine(field), combine(flow) * half_step_earlier});
  }
  return all;
}

}  // namespace phasor::waves
