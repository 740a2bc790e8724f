#pragma once

// GLFW's own objects. X11's headers are left out, since they define common words as macros.
#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

extern "C" unsigned long glfwGetX11Window(GLFWwindow* window);  // NOLINT(readability-identifier-naming)
