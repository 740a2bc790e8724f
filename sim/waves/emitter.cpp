#include "sim/waves/emitter.h"

#include "sim/waves/currents.h"

namespace phasor::waves {

void Emitter::change(const Source& source) {
  if (source != source_) waveform_.change(source.signal);
  source_ = source;
}

std::vector<Injection> Emitter::connect(const Scene& /*scene*/, const Medium& medium) {
  const std::vector<Current> currents = source_.type == Source::Type::point
                                            ? point_currents(medium, source_.center, source_.signal.frequency)
                                            : line_currents(medium, source_.from, source_.to);
  std::vector<Injection> injections;
  for (const auto& [place, weight] : currents) {
    if (weight.real() != 0) injections.push_back({place, {0, static_cast<float>(weight.real())}});
    if (weight.imag() != 0) injections.push_back({place, {1, static_cast<float>(-weight.imag())}});
  }
  return injections;
}

void Emitter::emit(std::span<float> channels) {
  const std::complex<double> value = waveform_.next();
  channels[0] = static_cast<float>(value.real());
  channels[1] = static_cast<float>(value.imag());
}

}  // namespace phasor::waves
