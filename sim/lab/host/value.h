#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// The lab never runs a program's host code. It only reads through it once, keeping track of what is constant, to learn
// how the kernels are launched.
namespace phasor::lab::host {

inline constexpr double kTyped = 32;  // for what the program would ask its user

struct Value;
// A variable, or the result of an expression. A pointer to a variable is that variable.
using Cell = std::shared_ptr<Value>;

// Memory of the host's or the GPU's.
struct Buffer {
  enum class Contents { unset, zeros, ones, range, same, listed, other };

  std::optional<double> bytes{};
  std::vector<double> shape{};  // or else its elements along each axis, the slowest first
  Contents contents = Contents::unset;
  std::vector<double> values{};  // if they are listed; or the one, if they are the same
  std::string sampling{};        // of a texture, such as ",linear,wrap"
  Cell object{};                 // the struct that was copied into it

  [[nodiscard]] std::optional<double> count(double element_bytes) const;
  // Some elements have been given such values.
  void note(Contents written) {
    contents = contents == Contents::unset || contents == written ? written : Contents::other;
  }
};

struct Value {
  std::optional<double> number{};
  bool is_whole = true;
  bool varies = false;  // it is only the first of a loop's values
  std::string type{};   // without const and *
  std::string text{};   // of a string, or a name that means nothing to us
  bool is_string = false;
  bool is_kernel = false;
  int module_line = 0;        // where a script's string starts, for the module or the kernel that is made from it
  bool counts_items = false;  // it is a script's number of bytes, as if each element had one
  bool is_address = false;    // it was passed with &
  std::shared_ptr<Buffer> buffer{};
  double first = 0;  // the element that it points to
  std::map<std::string, Cell> members{};
  std::vector<Cell> items{};  // of a list in brackets

  std::shared_ptr<Buffer> owner{};  // of an element
  std::optional<double> index{};

  // It is made if need be.
  Cell member(const std::string& name);
  [[nodiscard]] bool is_known() const {
    return number || buffer || is_string || module_line > 0 || is_kernel || !members.empty() || !items.empty();
  }
  // A number, or the numbers of a list and of the lists in it. None if any is not known.
  [[nodiscard]] std::vector<double> numbers() const;
};

Cell unknown();
Cell number(double value, bool is_whole = true);
Cell with_buffer(Buffer buffer);
// It shares only the buffers; or with `freezes`, not even those.
Cell copy_of(const Cell& cell, bool freezes = false, int depth = 0);

struct Launch {
  std::string kernel;
  std::vector<std::string> template_arguments{};
  Cell grid;
  Cell block;
  Cell shared;
  std::vector<Cell> arguments;
  std::map<std::string, Cell> symbols{};  // what had been copied to the GPU's variables
  int module_line = 0;                    // as in Value
  bool is_cooperative = false;
  std::pair<std::size_t, std::size_t> same_arrays{};  // two of the arguments, if they differ
  int unreached = 0;  // functions around it that were read with no call, and so with guessed arguments
};

}  // namespace phasor::lab::host
