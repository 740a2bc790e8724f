#include "sim/lab/ptx/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/errors.h"
#include "sim/core/text.h"
#include "sim/lab/ptx/workspaces.h"

namespace phasor::lab::ptx {
namespace {

using Kind = Statement::Kind;

std::string without_comments(std::string_view text) {
  std::string bare;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at = place_after(text, rest[1] == '/' ? "\n" : "*/", at + 2);
      bare += '\n';
    } else {
      const std::size_t end = rest[0] == '"' ? place_after(text, "\"", at + 1) : at + 1;
      bare += text.substr(at, end - at);
      at = end;
    }
  }
  return bare;
}

// At the commas that are in no bracket.
std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> parts;
  int depth = 0;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    const char letter = at < text.size() ? text[at] : ',';
    depth += std::string_view("([{").find(letter) != kNotFound ? 1 : 0;
    depth -= std::string_view(")]}").find(letter) != kNotFound ? 1 : 0;
    if (letter != ',' || depth > 0) continue;
    if (const std::string_view part = trimmed(text.substr(start, at - start)); !part.empty()) parts.emplace_back(part);
    start = at + 1;
  }
  return parts;
}

// Takes "(a, b)" from the start of the text, if it is there.
std::vector<Variable> take_variables(std::string_view& text) {
  std::vector<Variable> variables;
  if (!text.starts_with('(')) return variables;
  const std::size_t end = place_after(text, ")");
  for (const std::string& part : split_list(text.substr(1, end - 2))) variables.push_back(parse_variable(part));
  text = trimmed(text.substr(end));
  return variables;
}

// Takes the letters of a name, a register or an opcode. The colons of "L2::128B" are among them, but not a label's.
std::string_view take_word(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size()) {
    const bool colons = text.substr(end).starts_with("::");
    if (!colons && std::string_view(" \t\r\n;:,([{").find(text[end]) != kNotFound) break;
    if (end > 0 && text[end] == '%' && text[0] != '@' && text[0] != '!') break;
    end += colons ? 2 : 1;
  }
  const std::string_view word = text.substr(0, end);
  text = trimmed(text.substr(end));
  return word;
}

class PtxParser {
 public:
  explicit PtxParser(std::string_view text) : text_(without_comments(text)), rest_(trimmed(text_)) {}

  Module read_module() {
    Module module;
    while (!rest_.empty()) {
      std::string_view ahead = rest_;
      const std::string_view word = take_word(ahead);
      if (word == ".version" || word == ".target" || word == ".address_size") {
        module.header += std::string(take_through("\n")) + '\n';
      } else {
        read_declaration(module);
      }
    }
    return module;
  }

 private:
  std::string_view take_through(std::string_view mark) {
    const std::string_view taken = rest_.substr(0, place_after(rest_, mark));
    rest_ = trimmed(rest_.substr(taken.size()));
    return trimmed(taken);
  }

  void read_declaration(Module& module) {
    const std::string_view head = rest_.substr(0, rest_.find_first_of("{;"));
    const std::size_t keyword = std::min(head.find(".func"), head.find(".entry"));
    if (keyword == kNotFound) {
      const std::string_view text = take_through(";");
      module.variables.push_back(parse_variable(text.substr(0, text.size() - 1)));
      if (module.variables.back().space == Space::generic) throw InputError(fmt::format("the PTX {}", in_quotes(head)));
      return;
    }
    std::string_view signature = head.substr(keyword);
    const bool is_kernel = take_word(signature) == ".entry";
    Function function = parse_signature(signature);
    function.is_kernel = is_kernel;
    function.is_defined = rest_.substr(head.size()).starts_with('{');
    take_through(function.is_defined ? "{" : ";");
    if (function.is_defined) function.body = read_body();
    if (!function.is_defined && module.find_function(function.name)) return;
    std::erase_if(module.functions, [&](const Function& each) { return each.name == function.name; });
    module.functions.push_back(std::move(function));
  }

  void note_line(std::string_view record) {
    const std::vector<std::string_view> words = words_in(record);
    in_library_ = words.at(1) == "2";
    line_ = static_cast<int>(number_in(words.at(2)));
  }

  Statement read_statement() {
    if (rest_[0] == '{') return {Kind::open_scope, std::string(take_through("{"))};
    if (rest_[0] == '}') return {Kind::close_scope, std::string(take_through("}"))};
    std::string_view ahead = rest_;
    if (take_word(ahead); ahead.starts_with(':')) return {Kind::label, std::string(take_through(":"))};
    std::string_view text = take_through(";");
    Statement statement{text[0] == '.' ? Kind::directive : Kind::instruction, std::string(text), line_};
    statement.in_library = in_library_;
    text.remove_suffix(1);
    if (text.starts_with('@')) statement.predicate = take_word(text).substr(1);
    statement.opcode = take_word(text);
    statement.operands = split_list(text);
    return statement;
  }

  std::vector<Statement> read_body() {
    std::vector<Statement> body;
    line_ = 0;
    for (int depth = 1; !rest_.empty();) {
      if (std::string_view ahead = rest_; take_word(ahead) == ".loc") {
        note_line(take_through("\n"));
        continue;
      }
      Statement statement = read_statement();
      depth += (statement.kind == Kind::open_scope ? 1 : 0) - (statement.kind == Kind::close_scope ? 1 : 0);
      if (depth == 0) break;
      body.push_back(std::move(statement));
    }
    return body;
  }

  std::string text_;
  std::string_view rest_;
  bool in_library_ = false;
  int line_ = 0;
};

}  // namespace

Variable parse_variable(std::string_view declaration) {
  const std::string_view head = declaration.substr(0, declaration.find('='));
  const std::size_t bracket = std::min(head.find('['), head.size());
  std::vector<std::string_view> words = words_in(head.substr(0, bracket));
  if (words.size() < 2 || split_list(declaration).size() != 1)
    throw InputError(fmt::format("the PTX {}", in_quotes(declaration)));
  Variable variable{.name = std::string(words.back()), .text = std::string(declaration)};
  words.pop_back();
  std::size_t count = 1;
  for (const std::string_view word : words) {
    if (variable.space == Space::generic) variable.space = space_named(word);
    variable.bytes = std::max(variable.bytes, bytes_of_type(word));
    if (word == "v2" || word == "v4") count *= number_in(word.substr(1));
  }
  const auto align = std::ranges::find(words, "align");
  variable.alignment = std::max<std::size_t>(1, align == words.end() ? variable.bytes * count : number_in(align[1]));
  for (const std::string_view length : words_in(head.substr(bracket))) count *= number_in(length);
  variable.bytes *= count;
  variable.is_dynamic = variable.space == Space::shared && words[0] == "extern";
  return variable;
}

Variable declared_by(const Statement& directive) {
  return parse_variable(std::string_view(directive.text).substr(0, directive.text.size() - 1));
}

Function parse_signature(std::string_view text) {
  text = trimmed(text);
  Function function;
  function.results = take_variables(text);
  function.name = take_word(text);
  function.parameters = take_variables(text);
  function.attributes = text;
  return function;
}

Module parse(std::string_view text) { return PtxParser(with_own_workspaces(text)).read_module(); }

}  // namespace phasor::lab::ptx
