#pragma once

#include "sim/lab/host/strings.h"
#include "sim/lab/host/words.h"

namespace phasor::lab::host {

// The bytes of the user's own types, by their names.
using Sizes = std::map<std::string, std::size_t>;

struct Call {
  std::string name{};
  std::vector<std::string> template_arguments{};
  std::vector<Cell> arguments{};
  Cell object{};  // of a member function

  // Unknown if there is none.
  [[nodiscard]] Cell argument(std::size_t place) const {
    return place < arguments.size() ? arguments[place] : unknown();
  }
  // `names` have a space on each side.
  [[nodiscard]] bool is(std::string_view names) const { return names.find(' ' + name + ' ') != std::string_view::npos; }
};

// Goes through host code in order, with each loop's body once, and both ways where a condition is not known. It never
// fails: whatever it cannot follow is unknown. Its statements, its expressions and the libraries of C++ and Python
// each have a file.
class Reader {
 public:
  explicit Reader(Sizes sizes = {}) : sizes_(std::move(sizes)) {}

  // From main(), and then from each function whose launch that did not reach.
  void read_program(std::string_view source);
  // Statements, as python.cpp makes of a script.
  void read_script(std::string_view statements);
  Cell evaluate(Words words);
  // A script's CUDA.
  [[nodiscard]] std::vector<CodeString> modules() const { return strings_.modules(finder()); }

  std::vector<Launch> launches;
  std::map<std::string, Cell> symbols;  // what has been copied to the GPU's variables

 private:
  struct Function {
    std::vector<std::string> template_parameters;
    std::vector<Words> parameters;
    Words body;
  };
  struct Scope {
    std::map<std::string, Cell> variables{};
    std::map<std::string, std::string> aliases{};  // of types
    Cell result{};
  };

  // Each of these takes what it reads from the start of `words`.
  void read_top_level(Words& words);
  void read_statement(Words& words);
  void read_if(Words& words);
  void read_loop(Words& words);
  void read_definition(Words& words);
  void read_enumeration(Words names);
  // The statements for this value, up to their break. All of them if it is not known.
  Words chosen_case(Words body, std::optional<double> value);
  Cell read_expression(Words& words, int least_precedence = 0);
  Cell read_choice(const Cell& first, Words& words);
  Cell read_unary(Words& words);
  Cell read_primary(Words& words);
  Cell read_bracket(Words& words);
  Cell read_name(Words& words);
  Cell read_launch(Call call, Words& words);
  Cell read_member(const Cell& object, Words& words);
  Cell read_suffixes(Cell cell, Words& words);
  std::vector<Cell> read_list(Words& words);

  void read_all(Words words);
  void read_simple(Words words);
  void declare(const std::string& type, Words declarator);
  void enter_alone(const Function& function);
  Cell enter(const Function& function, const Call& call);
  Cell argument_for(Words parameter, std::size_t place, const Function& function, const Call& call);
  Cell operate(const std::string& sign, const Cell& left, const Cell& right);
  void assign(const Cell& target, const Cell& value) const;
  Cell make_call(const Call& call);
  Cell call_cuda(const Call& call);
  Cell call_python(const Call& call);
  Cell call_strings(const Call& call);
  Cell call_modules(const Call& call);
  void launch_from_python(const Call& call);
  void note_launch(Launch launch);
  std::string template_argument(Words words);

  [[nodiscard]] Cell find(const std::string& name) const;
  [[nodiscard]] Strings::Find finder() const { return std::bind_front(&Reader::find, this); }
  [[nodiscard]] Cell measure(Words operand) const;
  [[nodiscard]] std::string type_in(Words words) const;
  [[nodiscard]] bool is_type(const std::string& word) const;
  [[nodiscard]] std::optional<double> size_of(const std::string& type) const;
  // It counts the work, so that no source takes long.
  bool is_spent() { return ++steps_ > 300'000 || depth_ > 100; }

  Sizes sizes_;
  std::vector<std::string> words_;
  std::map<std::string, Function> functions_;
  std::vector<Scope> scopes_{1};

  bool is_script_ = false;
  Strings strings_;
  int unreached_ = 0;  // as in Launch
  int doubts_ = 0;     // conditions around this place that are not known
  int steps_ = 0;
  int depth_ = 0;
};

// As cudaMemcpy does.
void copy_contents(const Cell& to, const Cell& from);
// The number is made whole if the type is.
Cell converted(const Cell& value, const std::string& type);

}  // namespace phasor::lab::host
