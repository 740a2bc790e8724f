// The GPU's copies of the three-dimensional solver's for_each() operations.
#include "sim/core/cuda/for_each.cuh"
#include "sim/waves3d/solver/cuda/moves.h"

namespace phasor {

PHASOR_FOR_EACH(waves3d_fatbins, add_fields_kernel, waves3d::AddFields)
PHASOR_FOR_EACH(waves3d_fatbins, add_sums_kernel, waves3d::AddSums)
PHASOR_FOR_EACH(waves3d_fatbins, add_short_sums_kernel, waves3d::AddSumsInBatches<4>)
PHASOR_FOR_EACH(waves3d_fatbins, add_long_sums_kernel, waves3d::AddSumsInBatches<32>)
PHASOR_FOR_EACH(waves3d_fatbins, add_turned_kernel, waves3d::AddTurned)
PHASOR_FOR_EACH(waves3d_fatbins, copy_ghosts_kernel, waves3d::CopyGhosts)
PHASOR_FOR_EACH(waves3d_fatbins, fill_runs_kernel, waves3d::FillRuns)
PHASOR_FOR_EACH(waves3d_fatbins, look_ahead_kernel, waves3d::LookAhead)
PHASOR_FOR_EACH(waves3d_fatbins, move_listed_kernel, waves3d::MoveListed)
PHASOR_FOR_EACH(waves3d_fatbins, move_runs_kernel, waves3d::MoveRuns)
PHASOR_FOR_EACH(waves3d_fatbins, step_poles_kernel, waves3d::StepPoles)
PHASOR_FOR_EACH(waves3d_fatbins, textbook_step_kernel, waves3d::TextbookStep)

}  // namespace phasor
