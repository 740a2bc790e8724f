# phasor_embed_folder(TARGET FUNCTION PATTERN) embeds each asset that matches.
function(phasor_embed_folder target function pattern)
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/${pattern}")
  phasor_embed(${target} ${function} ${files})
endfunction()

phasor_layer(scene scene USES volume LINK nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PNG::PNG GIF::GIF
  plutosvg::plutosvg glm::glm-header-only)
target_include_directories(phasor_scene SYSTEM PRIVATE $<TARGET_PROPERTY:imgui::imgui,INTERFACE_INCLUDE_DIRECTORIES>)
phasor_embed_folder(phasor_scene built_in_scenes scenes/*.toml)
phasor_embed_folder(phasor_scene built_in_lessons lessons/*.toml)
phasor_embed_folder(phasor_scene scene_templates templates/*.toml)
phasor_embed(phasor_scene font_files ${PHASOR_FONTS})
# In the order of the lab's menu.
set(kernels times-three million four-left-over julia-blocks julia-threads yee shared-sum strided race mistakes)
set(exercises map stride picture reverse stencil sum rows transpose histogram scan product blur)
list(TRANSFORM exercises PREPEND exercises/exercise-)
list(TRANSFORM kernels PREPEND kernels/)
set(all_kernels ${kernels} ${exercises})
list(TRANSFORM all_kernels REPLACE ".+" "${PROJECT_SOURCE_DIR}/assets/\\0.cu")
phasor_embed(phasor_scene built_in_kernels ${all_kernels})

phasor_layer(figure figure USES scene)
phasor_layer(engine engine USES figure LINK miniaudio)
phasor_layer(platform platform USES render LINK imgui::imgui system::window)

phasor_layer(shell shell USES engine platform LINK implot::implot)
target_compile_definitions(phasor_shell PUBLIC IMGUI_DEFINE_MATH_OPERATORS)
phasor_embed_folder(phasor_shell thumbnails thumbnails/*.png)

# The window's modes. None uses another, and the shell uses none.
phasor_layer(waves_mode waves USES shell)
phasor_layer(space_mode space USES shell)
phasor_layer(julia_mode julia USES shell)
phasor_layer(lab_mode lab USES shell lab)
if(EMSCRIPTEN)
  phasor_compile_examples(phasor_lab_mode ${kernels})
endif()

phasor_layer(cli cli USES waves_mode space_mode julia_mode lab_mode LINK CLI11::CLI11)
target_compile_definitions(phasor_cli PRIVATE PHASOR_VERSION="${PROJECT_VERSION}")

add_executable(phasor main.cpp)
target_link_libraries(phasor PRIVATE phasor_cli)

# None of this is a hot loop, and the first build is much shorter for it, or a page smaller.
foreach(layer scene figure engine platform shell waves_mode space_mode julia_mode lab_mode cli)
  target_compile_options(phasor_${layer} PRIVATE $<$<CONFIG:Release>:$<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-O1>>)
endforeach()
foreach(layer scene figure engine shell waves_mode space_mode julia_mode lab_mode cli)
  phasor_precompile(phasor_${layer} <future>)
endforeach()
# In a unity build, GCC takes each file for a header, in which a coroutine or a member could not have a local type.
foreach(layer engine platform)
  target_compile_options(phasor_${layer} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endforeach()
