// The GPU's copies of the colouring operations.
#include "sim/core/cuda/for_each.cuh"
#include "sim/picture/arrow_vectors.h"
#include "sim/picture/fractal_pixels.h"
#include "sim/picture/wave_pixels.h"

namespace phasor {

template void for_each_on_gpu(Processor&, int, int, const picture::ArrowVectors&);
template void for_each_on_gpu(Processor&, int, int, const picture::WavePixels&);
template void for_each_on_gpu(Processor&, int, int, const picture::GatherValues<float>&);
template void for_each_on_gpu(Processor&, int, int, const picture::GatherValues<fractal::Cycle>&);
template void for_each_on_gpu(Processor&, int, int, const picture::AddFractalSample&);
template void for_each_on_gpu(Processor&, int, int, const picture::FractalPixels&);

}  // namespace phasor
