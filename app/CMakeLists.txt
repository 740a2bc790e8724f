# phasor_embed_folder(TARGET FUNCTION PATTERN) embeds each asset that matches.
function(phasor_embed_folder target function pattern)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/${pattern}")
  phasor_embed(${target} ${function} ${files})
endfunction()

phasor_layer(app . USES picture lab render LINK glfw wayland_client imgui::imgui implot::implot CLI11::CLI11 nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PNG::PNG)
target_include_directories(phasor_app SYSTEM PRIVATE $<TARGET_PROPERTY:imgui::imgui,INTERFACE_INCLUDE_DIRECTORIES>)
phasor_embed_folder(phasor_app built_in_scenes scenes/*.toml)
phasor_embed_folder(phasor_app built_in_lessons lessons/*.toml)
phasor_embed_folder(phasor_app scene_templates empty.toml)
# In the order of the lab's menu.
set(kernels times-three million four-left-over julia-blocks julia-threads yee shared-sum strided race mistakes)
list(TRANSFORM kernels REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/kernels/\\0.cu")
phasor_embed(phasor_app built_in_kernels ${kernels})

target_compile_definitions(phasor_app PUBLIC IMGUI_DEFINE_MATH_OPERATORS PRIVATE PHASOR_VERSION="${PROJECT_VERSION}")
phasor_embed_folder(phasor_app thumbnails thumbnails/*.png)
phasor_embed(phasor_app font_files ${PHASOR_FONTS})
target_compile_options(phasor_app PRIVATE $<$<CONFIG:Release>:-O1>)
phasor_precompile(phasor_app <future> <app/scene/document/setup.h>)

get_target_property(sources phasor_app SOURCES)
list(REMOVE_ITEM sources main.cpp)
set_target_properties(phasor_app PROPERTIES SOURCES "${sources}")
add_executable(phasor main.cpp)
target_link_libraries(phasor PRIVATE phasor_app)
