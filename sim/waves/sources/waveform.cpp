#include "sim/waves/sources/waveform.h"

namespace phasor::waves {
namespace {

constexpr double kEasingPeriods = 0.3;  // of each filter; the amplitude is within 0.1% after four periods

std::complex<double> turned(double radians) { return {std::cos(radians), -std::sin(radians)}; }

}  // namespace

// A source that joins late takes the phase that it would have had from the start.
Waveform::Waveform(const Signal& signal, double dt, std::int64_t step)
    : signal_(signal), dt_(dt), turns_(std::fmod(signal.frequency * dt * static_cast<double>(step), 1.0)) {}

void Waveform::change(const Signal& signal) {
  if (finished() || signal.pulsed() != signal_.pulsed()) {
    age_ = 0;
  } else if (signal.pulsed()) {
    age_ = std::llround(static_cast<double>(age_) * (signal.duration() / signal_.duration()));
  }
  signal_ = signal;
}

bool Waveform::finished() const { return signal_.pulsed() && static_cast<double>(age_) * dt_ >= signal_.duration(); }

std::complex<double> Waveform::next() {
  const std::complex<double> pulse = (signal_.pulsed() || signal_.shape) && !finished()
                                         ? pulse_at(signal_, (static_cast<double>(age_) + 0.5) * dt_)
                                         : 0.0;
  ++age_;
  return pulse + next_continuous();
}

// It is the running sum that is ramped, and the signal is its difference.
std::complex<double> Waveform::next_continuous() {
  const double per_step = signal_.frequency * dt_;
  std::complex<double> eased = signal_.pulsed() || signal_.shape
                                   ? 0.0
                                   : -signal_.amplitude * turned(signal_.phase) / (2 * std::sin(kPi * per_step));
  for (std::complex<double>& stage : easing_)
    eased = stage += (eased - stage) * std::min(1.0, per_step / kEasingPeriods);
  turns_ += per_step;
  turns_ -= std::floor(turns_);
  const std::complex<double> before = sum_;
  sum_ = eased * turned(kTwoPi * turns_);
  return sum_ - before;
}

std::complex<double> pulse_at(const Signal& signal, double time) {
  if (signal.shape) return signal.amplitude * turned(signal.phase) * signal.shape->at(time);
  const double sigma = kPulseSigma / signal.bandwidth;
  const double from_peak = time - kPulsePeak / signal.bandwidth;
  const double omega = kTwoPi * signal.frequency;
  const double mean = std::exp(-omega * omega * sigma * sigma / 2);  // of the carrier, under the envelope
  const double envelope = signal.amplitude * std::exp(-from_peak * from_peak / (2 * sigma * sigma));
  return envelope * turned(signal.phase - kPi / 2) * (turned(omega * from_peak) - mean);
}

}  // namespace phasor::waves
