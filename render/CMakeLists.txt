phasor_library(phasor_render
  SOURCES picture_texture.cpp picture_view.cpp program.cpp relief_view.cpp
  CUDA_SOURCES cuda/sharing.cpp
  LINK phasor_core glad::glad glm::glm-header-only)

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*.glsl")
phasor_embed(phasor_render shader_files ${shaders})
