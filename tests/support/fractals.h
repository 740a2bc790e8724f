#pragma once

#include <cstdint>
#include <vector>

#include "sim/fractal/iterator.h"
#include "sim/picture/colour.h"

namespace phasor::test {

inline std::vector<std::int32_t> counts_of(Processor& processor, const fractal::Scene& scene, picture::Size size,
                                           fractal::Precision precision, std::optional<bool> find_cycles = {}) {
  const Buffer<std::int32_t> buffer(processor, size.pixels());
  fractal::Job job = make_job(scene, size.width, size.height);
  job.counts = buffer.data();
  job.find_cycles = find_cycles.value_or(job.find_cycles);
  fractal::Iterator iterator(processor);
  iterator.start(scene, job, precision);
  iterator.finish();
  return buffer.read();
}

}  // namespace phasor::test
