#include <tuple>

#include "app/document/read_waves.h"
#include "sim/core/constants.h"

namespace phasor::document {
namespace {

using waves::Source;

waves::Signal read_signal(const Fields& fields) {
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

Source read_source(const Fields& fields) {
  Source source{
      .id = fields.node().id, .type = static_cast<Source::Type>(fields.choice("type")), .signal = read_signal(fields)};
  using Type = Source::Type;
  if (source.type == Type::line || source.type == Type::moving) {
    std::tie(source.from, source.to) = fields.ends();
  } else if (source.type != Type::plane) {
    source.center = fields.pair("center");
  }
  if (fields.has("angle")) source.heading = direction(fields.quantity("angle") * kDegree);
  if (source.type == Type::plane) {
    source.inset = fields.quantity("inset");
  } else if (source.type == Type::beam) {
    source.waist = fields.quantity("waist");
    source.focus = fields.quantity("focus");
  } else if (source.type == Type::array) {
    source.count = fields.integer("count");
    source.spacing = fields.quantity("spacing");
    source.phase_step = fields.quantity("phase_step") * kDegree;
  } else if (source.type == Type::mode) {
    source.width = fields.quantity("width");
    source.order = fields.integer("order");
  } else if (source.type == Type::moving) {
    source.speed = fields.quantity("speed");
  }
  return source;
}

}  // namespace phasor::document
