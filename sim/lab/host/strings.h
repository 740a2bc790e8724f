#pragma once

#include <functional>
#include <map>

#include "sim/lab/host/value.h"

// A script builds its CUDA from strings. Each line of code in them starts with a mark that has its line in the script,
// so that this goes with it, however the strings are joined and filled in.
namespace phasor::lab::host {

std::string line_mark(int line);

struct CodeString {
  std::string text;        // without marks
  std::vector<int> lines;  // the script's, for each of the text's
};

class Strings {
 public:
  // Gives the variable of that name, or null.
  using Find = std::function<Cell(const std::string& name)>;

  // `parts` are what it was made from.
  Cell make(std::string text, const std::vector<Cell>& parts = {});
  Cell joined(const std::string& separator, const std::vector<Cell>& parts);
  Cell replaced(const Cell& string, const Cell& old, const Cell& fresh);
  // `mark` is %, { or $. Places that have no name take `values` in turn.
  Cell filled(const Cell& string, char mark, const std::vector<Cell>& values, const Find& find);
  // Returns its first line.
  int note_compiled(const Cell& string);

  // The CUDA that was compiled, or that nothing else was made from. Options such as -DN=4 come first, as directives.
  [[nodiscard]] std::vector<CodeString> modules(const Find& find) const;

  int unreached = 0;  // as in Launch

 private:
  struct Use {
    int unreached = 0;
    std::size_t order = 0;
    bool is_part = false;
    bool is_compiled = false;
  };

  std::map<std::string, Use> all_;  // only those that are CUDA
  std::size_t bytes_ = 0;
};

}  // namespace phasor::lab::host
