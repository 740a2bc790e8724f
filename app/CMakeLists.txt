phasor_library(phasor_files
  SOURCES
    document/drawing.cpp document/edits.cpp document/fields.cpp document/node.cpp document/read_checks.cpp
    document/read_fractal.cpp document/read_materials.cpp document/read_monitors.cpp document/read_objects.cpp
    document/read_parameters.cpp document/read_sources.cpp document/read_waves.cpp document/schema.cpp
    document/schema_fractal.cpp document/schema_sections.cpp document/setup.cpp document/theory_marks.cpp
    io/comments.cpp io/csv.cpp io/drawings.cpp io/files.cpp io/lessons.cpp io/npy.cpp io/palettes.cpp io/png.cpp
    io/png_scene.cpp io/preferences.cpp io/scenes.cpp io/toml.cpp io/toml_advice.cpp io/toml_writer.cpp io/variation.cpp
    io/file_version.cpp io/fonts.cpp io/output_folder.cpp io/unrecorded_results.cpp io/video.cpp
    io/places/fractint.cpp io/places/kalles_fraktaler.cpp io/places/place.cpp io/places/places.cpp
    io/places/toml_places.cpp io/places/xaos.cpp
  LINK phasor_sim phasor_lab nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PNG::PNG)
target_include_directories(phasor_files SYSTEM PRIVATE $<TARGET_PROPERTY:imgui::imgui,INTERFACE_INCLUDE_DIRECTORIES>)

# In the order of the Scenes menu and of `phasor list`.
set(scenes
  double-slit single-slit refraction two-sources point-source plane-mirror standing-wave total-reflection lens
  grating pulse-on-glass brewster coating fibre dipole prism parabolic-mirror phased-array metal-waveguide cavity
  tunnelling knife-edge wire-grid skin-depth fabry-perot michelson lloyds-mirror doppler photonic-crystal bragg-mirror
  plasma gaussian-beam cylinder ring-resonator zone-plate periodic-box wifi-at-home
  julia-spirals julia-rabbit julia-basilica julia-dendrite julia-siegel julia-airplane julia-cauliflower
  julia-san-marco julia-dragon julia-dust julia-sine julia-classic mandelbrot deep-minibrot deep-100 deep-1000
  rays-mandelbrot rays-rabbit julia-cycles julia-inverse bifurcation logistic-map julia-exp julia-carpet
  newton-roots newton-fails riemann-sphere)
list(TRANSFORM scenes REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/scenes/\\0.toml")
phasor_embed(phasor_files built_in_scenes ${scenes})
set(lessons interference refraction guiding-light antennas julia dynamics gpu)
list(TRANSFORM lessons REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/lessons/lesson-\\0.toml")
phasor_embed(phasor_files built_in_lessons ${lessons})
phasor_embed(phasor_files scene_templates "${PROJECT_SOURCE_DIR}/assets/empty.toml")

# All of the window that needs no display.
phasor_library(phasor_editor
  SOURCES
    edit/arrange.cpp edit/autosave.cpp edit/clipboard.cpp edit/course.cpp edit/draft.cpp edit/entry.cpp
    edit/fractal_edits.cpp edit/handles.cpp edit/marks.cpp edit/tool_table.cpp edit/tools.cpp edit/workspace.cpp
    play/cell_check.cpp
    play/clip.cpp play/engine.cpp play/measurement_reader.cpp play/plot_axes.cpp play/printer.cpp play/wave_player.cpp
    lab/arguments.cpp lab/examples.cpp lab/findings.cpp lab/host_code.cpp lab/settings.cpp lab/verdict.cpp
    lab/workbench.cpp
  LINK phasor_files)

# In the order of the lab's menu.
set(kernels times-three million four-left-over julia-blocks julia-threads yee shared-sum strided race mistakes)
list(TRANSFORM kernels REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/kernels/\\0.cu")
phasor_embed(phasor_editor built_in_kernels ${kernels})

phasor_library(phasor_ui
  SOURCES
    ui/actions.cpp ui/application.cpp ui/bottom_bar.cpp ui/desk.cpp ui/panel.cpp ui/rescue.cpp ui/stage.cpp
    ui/top_bar.cpp ui/wayland_screen.cpp ui/window.cpp
    ui/widgets/fonts.cpp ui/widgets/icons.cpp ui/widgets/keyboard.cpp ui/widgets/theme.cpp ui/widgets/widgets.cpp
    ui/files/file_picker.cpp ui/files/filing.cpp ui/files/gallery.cpp
    ui/waves/check_cards.cpp ui/waves/compare_controls.cpp ui/waves/detail_controls.cpp
    ui/waves/gauge_overlay.cpp ui/waves/inspector.cpp
    ui/waves/plots.cpp ui/waves/projection.cpp ui/waves/scene_list.cpp ui/waves/selector.cpp ui/waves/sketcher.cpp
    ui/waves/tool_strip.cpp ui/waves/wave_controls.cpp ui/waves/wave_overlay.cpp ui/waves/wave_view.cpp
    ui/julia/explorer.cpp ui/julia/formula_editor.cpp ui/julia/gradient_editor.cpp ui/julia/julia_controls.cpp
    ui/julia/julia_places.cpp ui/julia/julia_view.cpp ui/julia/orbit_tool.cpp
    ui/julia/julia_study.cpp ui/julia/landmark_finder.cpp ui/julia/mark_layer.cpp
    ui/lab/code_editor.cpp ui/lab/controls.cpp ui/lab/files.cpp ui/lab/lab_tab.cpp ui/lab/launch_view.cpp
    ui/lab/result_view.cpp
    ui/classroom/lesson_bar.cpp ui/classroom/presenter.cpp ui/classroom/recorder.cpp
  LINK phasor_editor phasor_render glfw imgui::imgui implot::implot wayland_client)
target_compile_definitions(phasor_ui PUBLIC IMGUI_DEFINE_MATH_OPERATORS)
file(GLOB pictures CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/thumbnails/*.png")
phasor_embed(phasor_ui thumbnails ${pictures})
phasor_embed(phasor_ui font_files ${PHASOR_FONTS})

add_executable(phasor
  main.cpp
  cli/arguments.cpp cli/bench.cpp cli/bench_cases.cpp cli/bench_editing.cpp cli/bench_fractals.cpp cli/bench_lab.cpp
  cli/bench_scaling.cpp cli/bench_window.cpp
  cli/common.cpp cli/info.cpp cli/kernel.cpp cli/list.cpp cli/progress.cpp
  cli/fractal_results.cpp cli/render.cpp cli/run.cpp cli/sweep.cpp cli/wave_results.cpp cli/window.cpp)
phasor_unite(phasor)
target_link_libraries(phasor PRIVATE phasor_ui CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(phasor PRIVATE PHASOR_VERSION="${PROJECT_VERSION}")

# None of this is a hot loop, and the first build is much shorter for it.
foreach(target phasor_files phasor_editor phasor_ui phasor)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  phasor_precompile(${target} <future> <app/document/setup.h>)
endforeach()
