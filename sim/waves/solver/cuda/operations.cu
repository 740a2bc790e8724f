// The GPU's copies of the wave module's for_each() operations.
#include "sim/core/cuda/for_each.cuh"
#include "sim/waves/monitors/energy_operations.h"
#include "sim/waves/monitors/operations.h"
#include "sim/waves/solver/bulk_state.h"
#include "sim/waves/solver/noise_filter.h"
#include "sim/waves/solver/state_operations.h"
#include "sim/waves/solver/textbook.h"

namespace phasor {

PHASOR_FOR_EACH(wave_fatbins, add_at_places_kernel, waves::AddAtPlaces)
PHASOR_FOR_EACH(wave_fatbins, add_harmonics_kernel, waves::AddHarmonics)
PHASOR_FOR_EACH(wave_fatbins, add_scaled_kernel, waves::AddScaled)
PHASOR_FOR_EACH(wave_fatbins, keep_samples_kernel, waves::KeepSamples)
PHASOR_FOR_EACH(wave_fatbins, add_squares_kernel, waves::AddSquares)
PHASOR_FOR_EACH(wave_fatbins, add_tones_kernel, waves::AddTones)
PHASOR_FOR_EACH(wave_fatbins, clear_changed_bulk_kernel, waves::ClearChangedBulk)
PHASOR_FOR_EACH(wave_fatbins, column_peak_kernel, waves::ColumnPeak)
PHASOR_FOR_EACH(wave_fatbins, move_bulk_kernel, waves::MoveBulk)
PHASOR_FOR_EACH(wave_fatbins, clear_metal_kernel, waves::ClearMetal)
PHASOR_FOR_EACH(wave_fatbins, column_energy_kernel, waves::ColumnEnergy)
PHASOR_FOR_EACH(wave_fatbins, coupled_energy_kernel, waves::CoupledEnergy)
PHASOR_FOR_EACH(wave_fatbins, relax_fluxes_kernel, waves::RelaxFluxes)
PHASOR_FOR_EACH(wave_fatbins, filter_sweep_kernel, waves::FilterSweep)
PHASOR_FOR_EACH(wave_fatbins, gather_kernel, waves::Gather)
PHASOR_FOR_EACH(wave_fatbins, rescale_faces_kernel, waves::RescaleFaces)
PHASOR_FOR_EACH(wave_fatbins, textbook_faces_kernel, waves::TextbookFaces)
PHASOR_FOR_EACH(wave_fatbins, textbook_centres_kernel, waves::TextbookCentres)
PHASOR_FOR_EACH(wave_fatbins, textbook_sites_kernel, waves::TextbookSites)

}  // namespace phasor
