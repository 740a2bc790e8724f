#include "app/scene/schema/schema.h"
#include "sim/core/text.h"

namespace phasor::document {

Schema::Schema() {
  for (const Property& key : {parameter.self, domain.self, view.self, objects, sources, monitors, check.self, guides,
                              gauges, labels, arrows, compare.self})
    waves.add(key);
  for (const Property& key :
       {parameter.self, colour.self, inset.self, sphere.self, travel.self, ray.self, marks.self, bookmark.self})
    fractal.add(key);
  for (const Property& key : {fractal.c, fractal.center, fractal.height}) bookmark.add(key);
  for (const Property& key : {drude.self, lorentz.self, debye.self, mu_drude.self, mu_lorentz.self, gain.self})
    material.add(key);
  check.add(reason.self);
}

const Schema& schema() {
  static const Schema all;
  return all;
}

bool SignalKeys::is_pulse(const Node& source, const waves::Scene& /*scene*/) {
  const Choice<Form>& waveform = schema().signal.waveform;
  return same_word(source.text_of(waveform.key), waveform.option_of(Form::pulse).name);
}

}  // namespace phasor::document
