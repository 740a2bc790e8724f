// The GPU's copies of the volume's for_each() operations.
#include "sim/core/cuda/for_each.cuh"
#include "sim/volume/pixels.h"

namespace phasor {

PHASOR_FOR_EACH(volume_fatbins, fill_voxels_kernel, volume::FillVoxels)
PHASOR_FOR_EACH(volume_fatbins, march_rays_kernel, volume::MarchRays)
PHASOR_FOR_EACH(volume_fatbins, paint_volume_kernel, volume::PaintVolume)

}  // namespace phasor
