// The GPU's copies of the colouring operations.
#include "sim/core/cuda/for_each.cuh"
#include "sim/picture/add_part.h"
#include "sim/picture/arrow_vectors.h"
#include "sim/picture/fractal_pixels.h"
#include "sim/picture/wave_pixels.h"

namespace phasor {

PHASOR_FOR_EACH(picture_fatbins, add_part_kernel, picture::AddPart)
PHASOR_FOR_EACH(picture_fatbins, arrow_vectors_kernel, picture::ArrowVectors)
PHASOR_FOR_EACH(picture_fatbins, wave_pixels_kernel, picture::WavePixels)
PHASOR_FOR_EACH(picture_fatbins, gather_floats_kernel, picture::GatherValues<float>)
PHASOR_FOR_EACH(picture_fatbins, gather_cycles_kernel, picture::GatherValues<fractal::Cycle>)
PHASOR_FOR_EACH(picture_fatbins, add_fractal_sample_kernel, picture::AddFractalSample)
PHASOR_FOR_EACH(picture_fatbins, fractal_pixels_kernel, picture::FractalPixels)

}  // namespace phasor
