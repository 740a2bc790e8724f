phasor_layer(core core LINK fmt::fmt hwy::hwy Threads::Threads system::core)
phasor_fatbins(phasor_core core_fatbins core/cuda/probe.cu)
# Floats gain nothing from Highway's other x86 targets, and each would be compiled in full.
target_compile_definitions(phasor_core PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")

phasor_layer(waves waves USES core LINK Eigen3::Eigen)
phasor_fatbins(phasor_waves wave_fatbins waves/solver/cuda/operations.cu waves/solver/cuda/pass.cu)
phasor_precompile(phasor_waves)

phasor_layer(fractal fractal USES core LINK mpfr Eigen3::Eigen)
phasor_fatbins(phasor_fractal fractal_fatbins fractal/cuda/iterate.cu)
phasor_precompile(phasor_fractal)
phasor_embed(phasor_fractal formula_headers core/portable.h fractal/globe.h fractal/job.h fractal/outcome.h
  fractal/component.h fractal/slice.h fractal/watched_orbit.h fractal/cuda/pixel.cuh)

# Highway includes each of these in itself. And Eigen's solvers take longer to compile than all the rest of their folder.
set_source_files_properties(fractal/cpu/follow.cpp fractal/cpu/iterate.cpp fractal/cpu/perturb.cpp
  waves/solver/cpu/rows.cpp waves3d/solver/cpu_rows.cpp waves/monitors/spectral.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

phasor_layer(picture picture USES waves fractal)
phasor_fatbins(phasor_picture picture_fatbins picture/cuda/operations.cu)

phasor_layer(waves3d waves3d USES waves)
phasor_fatbins(phasor_waves3d waves3d_fatbins waves3d/solver/cuda/operations.cu waves3d/solver/cuda/blocked.cu)
phasor_precompile(phasor_waves3d)

phasor_layer(volume volume USES waves3d picture)
phasor_fatbins(phasor_volume volume_fatbins volume/cuda/operations.cu)

phasor_layer(lab lab USES core)
phasor_precompile(phasor_lab)
phasor_unite(phasor_lab "cuda|cpu|host")
phasor_embed(phasor_lab lab_headers lab/prelude.cuh)
# The guard's device functions are linked into a user's kernel as PTX, so they must suit the oldest card.
set(runtime "${CMAKE_CURRENT_BINARY_DIR}/runtime.ptx")
if(PHASOR_WITH_CUDA)
  phasor_nvcc("${runtime}" "${CMAKE_CURRENT_SOURCE_DIR}/lab/guard/runtime.cu" -ptx -rdc=true -arch=compute_75
    -DPHASOR_LONG_BYTES=$<IF:$<PLATFORM_ID:Windows>,4,8>)
else()
  file(CONFIGURE OUTPUT "${runtime}" CONTENT "")
endif()
phasor_embed(phasor_lab guard_runtime "${runtime}")
