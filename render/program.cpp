#include "render/program.h"

#include <array>

namespace phasor::render {
namespace {

using Log = std::array<char, 2048>;

GlObject compile(GLenum stage, const std::string& name) {
  GlObject shader(glCreateShader(stage), [](GLuint old) { glDeleteShader(old); });
  const std::string source =
      kShaderVersion + ("\nprecision highp float;\n" + std::string(embedded_bytes(shader_files(), name)));
  const char* text = source.c_str();
  glShaderSource(shader.get(), 1, &text, nullptr);
  glCompileShader(shader.get());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_TRUE) return shader;
  Log log{};
  glGetShaderInfoLog(shader.get(), log.size(), nullptr, log.data());
  throw std::runtime_error("the shader " + name + " does not compile: " + log.data());
}

}  // namespace

GlObject make_program(const std::string& name) {
  GlObject program(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); });
  const GlObject vertex = compile(GL_VERTEX_SHADER, name + "_vertex");
  const GlObject fragment = compile(GL_FRAGMENT_SHADER, name + "_fragment");
  glAttachShader(program.get(), vertex.get());
  glAttachShader(program.get(), fragment.get());
  glLinkProgram(program.get());
  GLint linked = GL_FALSE;
  glGetProgramiv(program.get(), GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return program;
  Log log{};
  glGetProgramInfoLog(program.get(), log.size(), nullptr, log.data());
  throw std::runtime_error("the shaders " + name + " do not link: " + log.data());
}

}  // namespace phasor::render
