#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phasor::lab {

// Something at the top level of a source file.
struct Declaration {
  enum class Kind { kernel, launching_kernel, device_code, host_function, include, other };
  struct TemplateParameter {
    std::string name{};
    bool is_type = false;
    bool has_default = false;
  };

  Kind kind = Kind::other;
  std::string name{};
  std::string scope{};                    // such as "my::"
  std::vector<std::string> parameters{};  // the words of each, between spaces
  std::vector<TemplateParameter> template_parameters{};
  bool is_instance = false;  // of a template, written out
  int first_line = 0;
  int last_line = 0;
};

// A declaration, or a member of a struct, that is not marked for the GPU. It may be the host's alone.
struct Piece {
  std::size_t begin = 0;
  std::size_t end = 0;
  int first_line = 0;
  int last_line = 0;
};

struct Outline {
  // The source without its host functions, and its includes but the toolkit's. Every letter keeps its place.
  std::string device_source;
  std::vector<Declaration> declarations;
  std::vector<Piece> pieces;

  // Blanks it out, but for the directives that other code may need.
  void drop(const Piece& piece);
};

Outline outline_of(std::string_view source);

// The lines of each `if` that has a `return` at the end of one of its branches.
std::vector<int> lines_that_return(std::string_view source);

}  // namespace phasor::lab
