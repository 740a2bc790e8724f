#include "sim/waves/monitors/harmonics.h"

#include "sim/core/for_each.h"
#include "sim/waves/model/sent.h"
#include "sim/waves/monitors/ring_down.h"

namespace phasor::waves {
namespace {

constexpr int kUsualCount = 61;

// Nothing that the sources send may alias onto a monitored frequency.
int sampling_stride(const Scene& scene, double dt, const std::vector<double>& frequencies) {
  const double monitored = std::ranges::max(frequencies);
  double sent = monitored;
  for (const Source& source : scene.sending()) {
    if (source.speed() > 0) return 1;
    sent = std::max(sent, (scene.highest_harmonic > 1 || !scene.made_tones.empty() ? 4 : 1) * source.signal.frequency +
                              2 * source.signal.bandwidth);
  }
  return static_cast<int>(std::clamp(1 / (dt * (monitored + sent) * (scene.has_pulse() ? 1.2 : 4)), 1.0, 1e6));
}

std::vector<std::complex<double>> as_complex(const std::vector<Sum>& sums) {
  std::vector<std::complex<double>> values;
  values.reserve(sums.size());
  for (const Sum& sum : sums) values.emplace_back(sum.real, sum.imaginary);
  return values;
}

// Beside metal, the cells in it hold no field to interpolate, so the nearest cell stands alone.
std::optional<WeightedTap> lone_tap(const std::vector<WeightedTap>& reader, const std::vector<Place>& places,
                                    const Medium& medium) {
  const auto is_dead = [&](const WeightedTap& each) { return medium.gain(places[each.tap]) == 0; };
  if (std::ranges::none_of(reader, is_dead)) return std::nullopt;
  const bool hz = medium.grid().polarization == Polarization::hz;
  const auto nearness = [&](const WeightedTap& each) { return each.weight * (hz && is_dead(each) ? 0.3 : 1); };
  return WeightedTap{std::ranges::max(reader, {}, nearness).tap, 1};
}

}  // namespace

std::vector<double> monitored_frequencies(const Scene& scene, const Monitor& monitor) {
  Band band = monitor.band;
  for (const Signal& pulse : sent_signals(scene)) {
    if (monitor.band.count > 0 || !monitor.traits().is_spectral || !pulse.pulsed()) continue;
    const double lowest = std::max(pulse.frequency - pulse.bandwidth / 2, pulse.frequency / 10);
    band = {band.count > 0 ? std::min(band.from, lowest) : lowest, std::max(band.to, pulse.highest_frequency()),
            kUsualCount};
  }
  if (band.count == 0) return tones(scene);
  std::vector<double> frequencies(band.count);
  for (int i = 0; i < band.count; ++i)
    frequencies[i] = std::lerp(band.from, band.to, band.count > 1 ? 1.0 * i / (band.count - 1) : 0);
  return frequencies;
}

std::vector<double> weights_in_total(const Domain& domain, const Monitor& monitor, const Harmonics& harmonics) {
  constexpr double kSlack = 1 + kToneSlack;
  const Band& band = monitor.band;
  std::vector<double> weights;
  for (const double frequency : harmonics.frequencies()) {
    const bool within = frequency >= band.from / kSlack && frequency <= (band.count > 1 ? band.to : band.from) * kSlack;
    const double share = band.count == 0 ? 1 : (harmonics.is_transform() ? 1.0 / band.count : (within ? 1 : 0));
    weights.push_back(share * harmonics.power_scale(domain, frequency));
  }
  return weights;
}

double sent_intensity(const Scene& scene, const Harmonics& harmonics, double frequency) {
  double sum = 0;
  for (const Signal& signal : sent_signals(scene)) {
    if (signal.pulsed() != harmonics.is_transform()) continue;
    const double steady = frequency > 0 ? spectral_strength(signal, frequency) : 1;
    sum += std::pow(signal.amplitude * (signal.pulsed() ? pulse_transform(signal, frequency) : steady), 2);
  }
  return sum * harmonics.power_scale(scene.domain, frequency > 0 ? frequency : 1 / reference_period(scene));
}

void Harmonics::connect(const Scene& scene, const Grid& grid, const Monitor& monitor, const SummedPlaces& places,
                        std::int64_t step, Taps& taps) {
  Plan plan{.pieces = places.pieces,
            .area = places.area,
            .frequencies = scene.has_pulse() ? monitored_frequencies(scene, monitor) : tones(scene),
            .with_flow = monitor.traits().records == MonitorTraits::Records::flow_sums,
            .is_transform = scene.has_pulse()};
  plan.stride = sampling_stride(scene, grid.dt, plan.frequencies);
  const bool same = plan == plan_;
  if (!same) held_ = sums_.size() == 0 || is_transform() ? Sums() : steady_amplitudes();

  Taps own;
  readers_.clear();
  for (const Piece& piece : plan.pieces) {
    auto& [field, flow] = readers_.emplace_back();
    field = own.at(grid, kCentre, piece.point, !piece.on_face);
    for (const auto& [face, share] : {std::pair(kXFace, piece.normal.x), {kYFace, piece.normal.y}}) {
      if (!plan.with_flow || std::abs(share) < 1e-9) continue;
      for (const auto& [tap, weight] : own.at(grid, face, piece.point, !piece.on_face))
        flow.push_back({tap, -weight * share / grid.scale(face)});
    }
  }
  places_ = own.places();
  std::vector<int> shared;
  for (const Place place : places_) shared.push_back(taps.number(place));
  for (int y = plan.area.y1 - 1; y >= plan.area.y0; --y) {
    for (int x = plan.area.x0; x < plan.area.x1; ++x) shared.push_back(static_cast<int>(grid.offset(x, y)));
  }
  taps_.assign(shared);
  if (same) return;

  plan_ = std::move(plan);
  dt_ = grid.dt;
  start_ = step;
  progress_ = {};
  sums_.reset(shared.size() * plan_.frequencies.size());
  windows_.reset(is_transform() ? 0 : 2 * sums_.size());
  history_.reset(is_transform() ? places_.size() * RingDown::kSamples : 0);
  // While a slider is dragged, the last reading stands until there is a new one.
  if (held_.size() != sums_.size()) held_.assign(sums_.size(), 0);
}

void Harmonics::begin_windows(const WindowRule& rule, std::int64_t step, std::int64_t last_step) {
  rule_ = rule;
  edit_step_ = step;
  last_step_ = last_step;
  if (is_transform()) return;
  // A short one is left to finish, or a drag would never show a reading.
  const double seconds = static_cast<double>(progress_.open.count * plan_.stride) * dt_;
  if (progress_.open.count > 0 && seconds < 1.5 * rule.shortest) return;
  sums_.reset(sums_.size());
  open_window(progress_.samples);
}

void Harmonics::open_window(std::int64_t sample) {
  const double seconds = rule_ ? rule_->seconds(time_of(sample) - static_cast<double>(edit_step_) * dt_) : 0;
  auto count = static_cast<std::int64_t>(std::clamp(seconds / dt_ / plan_.stride, 8.0, 1e15));
  const std::int64_t left = (last_step_ - start_ + plan_.stride - 1) / plan_.stride - sample;
  if (2 * left >= count - 1 && left < 2 * count) count = left > count ? left / 2 : left;
  progress_.open = {sample, count};
}

void Harmonics::take(const Pass& pass, std::int64_t step, int steps) {
  const std::int64_t first = progress_.samples;
  const std::int64_t first_step = start_ + first * plan_.stride - step;
  if (first_step >= steps) return;
  const int samples = ceil_div(steps - static_cast<int>(first_step), plan_.stride);
  progress_.samples += samples;
  std::vector<AddHarmonics::Weight> weights;
  for (std::int64_t sample = first; sample < first + samples; ++sample) {
    const SampleWindow window = progress_.open;
    const double weight = is_transform() ? plan_.stride * dt_ : window.weight(sample);
    const bool closes = !is_transform() && sample + 1 == window.first + window.count;
    for (const double frequency : plan_.frequencies) {
      const std::complex<double> turn = std::polar(weight, kTwoPi * frequency * time_of(sample));
      weights.push_back({{turn.real(), turn.imag()}, closes});
    }
    if (!closes) continue;
    progress_.closed = {window, progress_.closed[0]};
    open_window(sample + 1);
  }
  weights_.resize(plan_.frequencies.size() * ceil_div(kBatchSteps, plan_.stride));
  weights_.write(0, weights);
  const auto count = static_cast<int>(sums_.size());
  const bool dense = !area().empty();
  for_each(processor_, AddHarmonics::kWidth, ceil_div(count, AddHarmonics::kWidth),
           AddHarmonics{.record = dense ? pass.in.field[kCentre] : pass.record,
                        .taps = taps_.data(),
                        .pitch = dense ? 1 : kBatchSteps,
                        .count = count,
                        .frequencies = static_cast<int>(plan_.frequencies.size()),
                        .weights = weights_.data(),
                        .first_step = dense ? 0 : static_cast<int>(first_step),
                        .stride = plan_.stride,
                        .samples = samples,
                        .sums = sums_.data(),
                        .windows = windows_.data()});
  if (!is_transform() || dense) return;
  for_each(processor_, samples, static_cast<int>(taps_.size()),
           KeepSamples{pass.record, taps_.data(), static_cast<int>(first_step), plan_.stride,
                       static_cast<int>(first % RingDown::kSamples), RingDown::kSamples, history_.data()});
}

Harmonics::Sums Harmonics::transforms() const {
  Sums sums = as_complex(sums_.read());
  if (progress_.samples < RingDown::kSamples || !area().empty()) return sums;
  std::vector<float> traces = history_.read();
  for (auto ring = traces.begin(); ring != traces.end(); ring += RingDown::kSamples)
    std::rotate(ring, ring + progress_.samples % RingDown::kSamples, ring + RingDown::kSamples);
  const std::optional<RingDown> ring_down = RingDown::fit(traces);
  const std::size_t count = plan_.frequencies.size();
  for (std::size_t f = 0; ring_down && f < count; ++f) {
    const double omega = kTwoPi * plan_.frequencies[f];
    const Sums weights = ring_down->tail_weights(omega * plan_.stride * dt_);
    const std::complex<double> next = std::polar(plan_.stride * dt_, omega * time_of(progress_.samples));
    for (std::size_t tap = 0; tap < places_.size(); ++tap) {
      const float* last = &traces[(tap + 1) * RingDown::kSamples - RingDown::kOrder];
      std::complex<double> tail;
      for (std::size_t n = 0; n < weights.size(); ++n) tail += weights[n] * static_cast<double>(last[n]);
      sums[tap * count + f] += next * tail;
    }
  }
  return sums;
}

Harmonics::Sums Harmonics::steady_amplitudes() const {
  constexpr double kMostChange = 0.01;  // in power, from one window to the next
  if (progress_.closed[0].count == 0) return held_;
  std::vector<double> turns;
  for (const double frequency : plan_.frequencies) turns.push_back(kTwoPi * frequency * plan_.stride * dt_);
  const auto separator = [&](int age) {
    return ToneSeparator(turns, progress_.closed.at(age), time_of(0) / (plan_.stride * dt_));
  };
  const auto separated = [&](const ToneSeparator& by, std::size_t age) {
    Sums sums = as_complex(windows_.read(age * sums_.size(), sums_.size()));
    if (turns.size() > 1) {
      for (std::size_t at = 0; at < sums.size(); at += turns.size())
        by.separate(std::span(sums).subspan(at, turns.size()));
      return sums;
    }
    // With one tone it is quicker to find what becomes of 1 and of i.
    Sums units{{1, 0}, {0, 1}};
    for (std::complex<double>& unit : units) by.separate({&unit, 1});
    for (std::complex<double>& sum : sums) sum = sum.real() * units[0] + sum.imag() * units[1];
    return sums;
  };
  const ToneSeparator last = separator(0);
  Sums sums = separated(last, 0);
  if (!last.is_delicate()) return sums;
  const Sums before = progress_.closed[1].count > 0 ? separated(separator(1), 1) : Sums(sums.size());
  double change = 0;
  double power = 0;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    change += std::norm(sums[i] - before[i]);
    power += std::norm(sums[i]);
  }
  if (!last.succeeds() || !(change <= kMostChange * power)) std::ranges::fill(sums, NAN);
  return sums;
}

std::vector<std::vector<Harmonics::Amplitudes>> Harmonics::read(const Medium& medium) const {
  const Sums sums = this->sums();
  const std::size_t count = plan_.frequencies.size();
  std::vector<std::vector<Amplitudes>> all(count);
  for (std::vector<Amplitudes>& each : all) each.reserve(readers_.size());
  for (const auto& [field, flow] : readers_) {
    const std::optional<WeightedTap> lone = plan_.with_flow ? std::nullopt : lone_tap(field, places_, medium);
    for (std::size_t f = 0; f < count; ++f) {
      const auto combine = [&](const std::vector<WeightedTap>& reader) {
        std::complex<double> sum;
        for (const auto& [tap, weight] : reader) sum += weight * sums[tap * count + f];
        return sum;
      };
      all[f].push_back({lone ? sums[lone->tap * count + f] : combine(field), combine(flow)});
    }
  }
  for (std::size_t f = 0; f < count; ++f) {
    const std::complex<double> half_step_earlier = std::polar(1.0, -kPi * plan_.frequencies[f] * dt_);
    for (Amplitudes& amplitudes : all[f]) amplitudes.flow *= half_step_earlier;
  }
  return all;
}

}  // namespace phasor::waves
