phasor_layer(render . USES core LINK glad::glad glm::glm-header-only)

file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*.glsl")
phasor_embed(phasor_render shader_files ${shaders})
