#pragma once

#include <string_view>
#include <vector>

namespace phasor::lab {

// A piece of CUDA source.
struct Token {
  enum class Kind { word, number, text, comment, directive, sign };

  Kind kind = Kind::sign;
  std::string_view text;
  int line = 0;  // where it starts
};

// All but the white space. Any text has tokens; they point into it.
std::vector<Token> tokens_of(std::string_view source);

}  // namespace phasor::lab
