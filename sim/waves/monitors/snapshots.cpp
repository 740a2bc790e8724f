#include "sim/waves/monitors/snapshots.h"

#include "sim/core/for_each.h"
#include "sim/waves/monitors/operations.h"

namespace phasor::waves {

Sampler::Sampler(Processor& processor, std::span<const Place> places)
    : processor_(processor), values_(processor, places.size()) {
  places_.assign(places);
}

std::vector<float> Sampler::read(const Pass& pass) const {
  for_each(processor_, static_cast<int>(places_.size()), 1, Gather{pass, places_.data(), values_.data()});
  return values_.read();
}

int quadrature_stride(const std::vector<double>& frequencies, double dt, double patience) {
  const auto worst = [&](int stride) {
    double sine = 1;
    for (const double frequency : frequencies)
      sine = std::min(sine, std::abs(std::sin(kTwoPi * frequency * dt * stride)));
    return sine;
  };
  const int longest = static_cast<int>(std::clamp(0.5 / (std::ranges::min(frequencies) * dt), patience, 65536.0));
  int best = 1;
  for (const int multiple : {16, 8, 1}) {
    for (int stride = multiple; stride <= longest; stride += multiple) {
      if (worst(stride) > 0.6) return stride;
      if (worst(stride) > worst(best)) best = stride;
    }
  }
  return best;
}

}  // namespace phasor::waves
