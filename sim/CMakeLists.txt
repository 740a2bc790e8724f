phasor_library(phasor_core
  SOURCES
    core/backend.cpp core/cpu_processor.cpp core/expression.cpp core/expression_parser.cpp core/real.cpp
    core/system.cpp core/text.cpp core/thread_pool.cpp core/units.cpp
  CUDA_SOURCES core/cuda/compiler.cpp core/cuda/cuda_processor.cu
  LINK fmt::fmt hwy::hwy mpfr Threads::Threads ${CMAKE_DL_LIBS})

phasor_library(phasor_sim
  SOURCES
    fractal/attractors.cpp fractal/fate.cpp fractal/iterator.cpp fractal/launcher.cpp fractal/orbit_pool.cpp
    fractal/precision.cpp fractal/long_pass.cpp fractal/make_job.cpp fractal/scene.cpp fractal/sphere.cpp fractal/travel.cpp
    fractal/cpu/follow.cpp fractal/cpu/iterate.cpp fractal/cpu/perturb.cpp
    fractal/deep/exact_orbit.cpp fractal/deep/reference_orbit.cpp fractal/deep/references.cpp
    fractal/deep/series.cpp fractal/deep/skips.cpp
    fractal/formula/complex_writer.cpp fractal/formula/cuda_source.cpp fractal/formula/formula.cpp
    fractal/formula/critical_points.cpp fractal/formula/growth.cpp fractal/formula/newton.cpp fractal/formula/program.cpp
    fractal/dynamics/cycles.cpp fractal/dynamics/inverse.cpp fractal/dynamics/landmarks.cpp fractal/dynamics/rays.cpp
    picture/fractal_marks.cpp picture/overlay.cpp
    picture/arrows.cpp picture/fractal_look.cpp picture/fractal_picture.cpp picture/palette.cpp picture/wave_picture.cpp
    waves/advice.cpp waves/changes.cpp waves/edges.cpp waves/figure.cpp waves/geometry_sampler.cpp waves/grid.cpp
    waves/material.cpp waves/materials/fit.cpp waves/materials/least_squares.cpp waves/sent.cpp
    waves/materials/library.cpp waves/materials/resolver.cpp waves/materials/substance.cpp waves/materials/tables.cpp
    waves/medium.cpp waves/memory.cpp waves/noise_filter.cpp waves/run.cpp waves/scene.cpp
    waves/shape.cpp
    waves/sites.cpp waves/smoothing.cpp waves/solver.cpp waves/stencil.cpp waves/textbook.cpp waves/timeline.cpp
    waves/tones.cpp waves/checks/curve_measures.cpp waves/checks/measures.cpp
    waves/checks/check.cpp waves/checks/tolerance.cpp waves/segment_bins.cpp
    waves/theory/cylinders.cpp waves/theory/functions.cpp waves/theory/layers.cpp waves/theory/lens.cpp
    waves/theory/beams.cpp waves/theory/screens.cpp waves/theory/wire_grid.cpp waves/theory/zone_plate.cpp
    waves/coefficients.cpp waves/finish.cpp waves/layers.cpp waves/static_filter.cpp
    waves/resolution/cells.cpp waves/resolution/convergence.cpp waves/resolution/needs.cpp
    waves/surfaces/conductors.cpp waves/surfaces/cut_cells.cpp waves/surfaces/fitted_mesh.cpp
    waves/surfaces/stacks.cpp waves/surfaces/thin_conductors.cpp
    waves/monitors/figures.cpp waves/monitors/finality.cpp waves/monitors/flux.cpp waves/monitors/ring_down.cpp
    waves/monitors/steady_window.cpp
    waves/monitors/averages.cpp waves/monitors/far_field.cpp waves/monitors/harmonics.cpp
    waves/monitors/instruments.cpp waves/monitors/path.cpp waves/monitors/probe.cpp waves/monitors/readings.cpp
    waves/monitors/settling.cpp waves/monitors/snapshots.cpp waves/monitors/spectral.cpp
    waves/sources/beam.cpp waves/sources/currents.cpp waves/sources/emitter.cpp waves/sources/guided_mode.cpp
    waves/sources/incident_line.cpp waves/sources/launch.cpp waves/sources/plane_wave.cpp waves/sources/track.cpp
    waves/sources/layered_wave.cpp waves/sources/waveform.cpp
    waves/cpu/blocked.cpp waves/cpu/rows.cpp waves/cpu/tile.cpp waves/cpu/tile_sweep.cpp waves/cpu/vector_loop.cpp
    waves/cuda/balance.cpp waves/cuda/regions.cpp
  CUDA_SOURCES fractal/cuda/iterate.cu fractal/cuda/pace.cu picture/cuda/operations.cu
    waves/cuda/blocked.cu waves/cuda/operations.cu
  LINK phasor_core Eigen3::Eigen)
phasor_precompile(phasor_sim)
# Highway includes each of these in itself.
set_source_files_properties(fractal/cpu/follow.cpp fractal/cpu/iterate.cpp fractal/cpu/perturb.cpp waves/cpu/rows.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Eigen's solvers take longer to compile than all the rest of that folder.
set_source_files_properties(waves/monitors/spectral.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
phasor_embed(phasor_sim formula_headers core/portable.h fractal/globe.h fractal/job.h fractal/outcome.h
  fractal/component.h fractal/slice.h fractal/watched_orbit.h fractal/cuda/pixel.cuh)

phasor_library(phasor_lab
  SOURCES lab/array.cpp lab/launch.cpp lab/messages.cpp lab/outline.cpp lab/program.cpp lab/tokens.cpp
    lab/worker.cpp lab/ptx/module.cpp lab/ptx/parser.cpp
    lab/guard/call_guard.cpp lab/guard/check_writer.cpp lab/guard/function_guard.cpp lab/guard/guard.cpp
    lab/guard/instructions.cpp lab/guard/origins.cpp lab/guard/sites.cpp
  CUDA_SOURCES lab/cuda/arena.cpp lab/cuda/loaded_kernel.cpp lab/cuda/runner.cpp
  LINK phasor_core)
phasor_embed(phasor_lab lab_headers lab/prelude.cuh)
# The guard's device functions are linked into a user's kernel as PTX, so they must suit the oldest card.
set(runtime "${CMAKE_CURRENT_BINARY_DIR}/runtime.ptx")
if(PHASOR_WITH_CUDA)
  add_custom_command(OUTPUT "${runtime}" DEPFILE "${runtime}.d" DEPENDS lab/guard/runtime.cu
    COMMAND "${CMAKE_CUDA_COMPILER}" -ptx -rdc=true -arch=compute_75 -std=c++20 --expt-relaxed-constexpr
      "$<$<BOOL:${CMAKE_CUDA_HOST_COMPILER}>:-ccbin=${CMAKE_CUDA_HOST_COMPILER}>" -I "${PROJECT_SOURCE_DIR}"
      -MD -MF "${runtime}.d" -o "${runtime}" "${CMAKE_CURRENT_SOURCE_DIR}/lab/guard/runtime.cu"
    COMMAND_EXPAND_LISTS VERBATIM)
else()
  file(CONFIGURE OUTPUT "${runtime}" CONTENT "")
endif()
phasor_embed(phasor_lab guard_runtime "${runtime}")

# Floats gain nothing from Highway's other x86 targets, and each would be compiled in full.
target_compile_definitions(phasor_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
