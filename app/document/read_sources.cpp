#include "app/document/read_waves.h"
#include "sim/core/constants.h"

namespace phasor::document {
namespace {

using waves::Source;

waves::Signal read_signal(const Fields& fields) {
  if (!fields.has("wavelength") && !fields.has("frequency")) {
    fields.fail("wavelength", "a source needs a wavelength (such as \"633 nm\") or a frequency (such as \"2.4 GHz\")");
  }
  waves::Signal signal{
      .frequency = fields.has("frequency") ? fields.quantity("frequency") : kLightSpeed / fields.quantity("wavelength"),
      .amplitude = fields.quantity("amplitude"),
      .phase = fields.quantity("phase") * kDegree};
  const double bandwidth = fields.optional_quantity("bandwidth").value_or(signal.frequency / 2);
  if (fields.word("waveform") == "pulse") signal.bandwidth = bandwidth;
  return signal;
}

}  // namespace

Source read_source(const Fields& fields) {
  Source source{
      .id = fields.node().id, .type = static_cast<Source::Type>(fields.choice("type")), .signal = read_signal(fields)};
  if (source.type == Source::Type::line) {
    source.from = fields.pair("from");
    source.to = fields.pair("to");
    if (source.from == source.to) fields.fail("to", "this must differ from 'from'");
  } else {
    source.center = fields.pair("center");
  }
  return source;
}

}  // namespace phasor::document
