#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phasor::lab {

// Something at the top level of a source file.
struct Declaration {
  enum class Kind { kernel, device_code, host_function, include, other };
  struct Parameter {
    std::string name{};
    std::string words = " ";  // all of them, each between spaces
  };

  Kind kind = Kind::other;
  std::string name{};
  std::vector<Parameter> parameters{};
  int first_line = 0;
  int last_line = 0;
  bool is_template = false;
};

struct Outline {
  // The source without its includes and host functions, which NVRTC cannot compile. Every line keeps its number.
  std::string device_source;
  std::vector<Declaration> declarations;
};

Outline outline_of(std::string_view source);

}  // namespace phasor::lab
