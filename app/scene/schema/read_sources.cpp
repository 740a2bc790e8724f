#include <tuple>

#include "app/scene/schema/read_waves.h"
#include "sim/core/constants.h"

namespace phasor::document {
namespace {

using waves::Source;

waves::Signal read_signal(const TableReader& fields) {
  if (!fields.has("wavelength") && !fields.has("frequency")) {
    fields.fail("wavelength", R"(a source needs a wavelength, such as "633 nm", or a frequency, such as "2.4 GHz")");
  }
  waves::Signal signal{
      .frequency = fields.has("frequency") ? fields.quantity("frequency") : kLightSpeed / fields.quantity("wavelength"),
      .amplitude = fields.quantity("amplitude") * (fields.flag("enabled") ? 1 : 0),
      .phase = fields.quantity("phase") * kDegree};
  const double bandwidth = fields.optional_quantity("bandwidth").value_or(signal.frequency / 2);
  if (fields.word("waveform") == "pulse") signal.bandwidth = bandwidth;
  return signal;
}

}  // namespace

Source read_source(const TableReader& fields) {
  Source source{.id = fields.node().id,
                .type = static_cast<Source::Type>(fields.choice("type")),
                .signal = read_signal(fields),
                .enabled = fields.flag("enabled")};
  if (fields.takes("from")) std::tie(source.from, source.to) = fields.ends();
  if (fields.takes("center")) source.center = fields.pair("center");
  if (fields.has("angle")) source.heading = direction(fields.quantity("angle") * kDegree);
  if (fields.takes("phase_step")) source.phase_step = fields.quantity("phase_step") * kDegree;
  for (const auto& [key, member] : {std::pair("count", &Source::count), {"order", &Source::order}}) {
    if (fields.takes(key)) source.*member = fields.integer(key);
  }
  for (const auto& [key, member] : {std::pair("inset", &Source::inset),
                                    {"waist", &Source::waist},
                                    {"focus", &Source::focus},
                                    {"spacing", &Source::spacing},
                                    {"width", &Source::width},
                                    {"speed", &Source::speed}}) {
    if (fields.takes(key)) source.*member = fields.quantity(key);
  }
  return source;
}

}  // namespace phasor::document
