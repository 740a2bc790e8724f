#pragma once

#include <string>
#include <string_view>
#include <vector>

// A PyCUDA or CuPy script. It is never run.
namespace phasor::lab {

struct Script {
  // A string that holds CUDA, with the script's constants filled in.
  struct Code {
    std::string text;
    int first_line = 0;
    std::vector<int> lines;  // the script's, for each of the text's
  };

  std::vector<Code> kernels;
  std::string statements;  // the rest, turned into something like C++ for host::Reader
};

bool is_python(std::string_view text);
Script read_python(std::string_view text);

}  // namespace phasor::lab
