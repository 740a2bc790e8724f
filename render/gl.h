#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/glad.h>
#endif

#include <stdexcept>
#include <string>
#include <utility>

#include "sim/core/platform/system.h"

namespace phasor::render {

// The first line of every shader.
inline constexpr const char* kShaderVersion = kInBrowser ? "#version 300 es" : "#version 330 core";

inline void check_gl(const char* doing) {
  if (kInBrowser) return;  // it checks and logs each call itself, and asking would stall the frame
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error(std::string("OpenGL failed ") + doing + " (error " + std::to_string(error) + ")");
  }
}

// Owns one OpenGL object. The context must outlive it.
class GlObject {
 public:
  using Destroy = void (*)(GLuint);

  GlObject(GLuint name, Destroy destroy) : name_(name), destroy_(destroy) {}
  ~GlObject() {
    if (name_ != 0) destroy_(name_);
  }
  GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
  GlObject& operator=(GlObject&&) = delete;

  [[nodiscard]] GLuint get() const { return name_; }

 private:
  GLuint name_;
  Destroy destroy_;
};

inline GlObject make_buffer() {
  GLuint name = 0;
  glGenBuffers(1, &name);
  return {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

inline GlObject make_texture() {
  GLuint name = 0;
  glGenTextures(1, &name);
  return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

inline GlObject make_vertex_array() {
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

}  // namespace phasor::render
