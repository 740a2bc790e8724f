#include "sim/lab/source/python.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/host/reader.h"
#include "sim/lab/source/outline.h"
#include "sim/lab/source/tokens.h"

namespace phasor::lab {
namespace {

bool in_identifier(char letter) { return is_letter(letter) || is_digit(letter); }

// A name, an option or a key gets no marks of its lines.
bool may_be_code(std::string_view text) {
  return text.find_first_of(";\n") != kNotFound || text.find("__global__") != kNotFound ||
         text.find("__device__") != kNotFound || trimmed(text).starts_with('#');
}

std::string as_literal(std::string_view text) {
  std::string word = "\"";
  for (const char letter : text) {
    if (letter == '\n' || letter == '"' || letter == '\\') word += '\\';
    word += letter == '\n' ? 'n' : letter;
  }
  return word + '"';
}

std::string expression_from(std::string_view python);

// As a sum of its pieces.
std::string from_f_string(std::string_view text) {
  std::string sum;
  std::string piece;
  while (!text.empty()) {
    const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
    if (const std::size_t end = text[0] == '{' && !is_doubled ? text.find('}') : kNotFound; end != kNotFound) {
      sum += fmt::format("{} + {} + ", as_literal(std::exchange(piece, {})),
                         expression_from(text.substr(1, text.find_first_of(":!}") - 1)));
      text.remove_prefix(end + 1);
    } else {
      piece += text[0];
      text.remove_prefix(is_doubled ? 2 : 1);
    }
  }
  return sum + as_literal(piece);
}

// Makes statements like those of C++ from a script.
class ScriptReader {
 public:
  explicit ScriptReader(std::string_view text) : rest_(text) {
    while (!rest_.empty()) read_next();
    end_statement();
    statements.append(functions_.size(), '}');
  }

  std::string statements;
  std::vector<host::CodeString> includes;  // for each file of CUDA that it names

 private:
  bool skip(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    line_ += static_cast<int>(std::ranges::count(start, '\n'));
    rest_.remove_prefix(start.size());
    return true;
  }

  void read_next() {
    const char letter = rest_[0];
    if (letter == '"' || letter == '\'') return read_string();
    if (skip("\\\n")) return;
    if (letter == '#') {
      skip(rest_.substr(0, rest_.find('\n')));
    } else if (depth_ <= 0 && skip(";")) {
      const std::string indent = statement_.substr(0, statement_.find_first_not_of(" \t"));
      end_statement();
      statement_ = indent;
      skip(rest_.substr(0, rest_.find_first_not_of(" \t")));
    } else if (skip("//")) {
      statement_ += '@';
    } else if (skip("/")) {
      statement_ += "* 1.0 /";
    } else {
      skip(rest_.substr(0, 1));
      depth_ += (std::string_view("([{").find(letter) != kNotFound ? 1 : 0) -
                (std::string_view(")]}").find(letter) != kNotFound ? 1 : 0);
      letter == '\n' && depth_ <= 0 ? end_statement() : statement_.push_back(letter);
    }
  }

  // Returns it without the marks of its lines, and with them.
  std::pair<std::string, std::string> read_letters(bool is_raw) {
    std::string text;
    std::string marked;
    const std::string quotes(rest_.starts_with(std::string(3, rest_[0])) ? 3 : 1, rest_[0]);
    for (skip(quotes); !rest_.empty() && !skip(quotes) && (quotes.size() == 3 || rest_[0] != '\n');) {
      if (!is_raw && skip("\\\n")) continue;
      if (text.empty() || text.back() == '\n') marked += host::line_mark(line_);
      std::string next(rest_.substr(0, rest_[0] == '\\' ? 2 : 1));
      skip(next);
      const std::size_t escape = next.size() == 2 && !is_raw ? std::string_view("nt\\'\"").find(next[1]) : kNotFound;
      if (escape != kNotFound) next = "\n\t\\'\""[escape];
      text += next;
      marked += next;
    }
    return {text, marked};
  }

  // Strings that stand side by side are one, and so are added.
  void read_string() {
    const auto start = std::ranges::find_if_not(statement_.rbegin(), statement_.rend(), in_identifier).base();
    const std::string prefix = lowercase(std::string(start, statement_.end()));
    statement_.erase(start, statement_.end());
    const bool is_docstring = trimmed(statement_).empty();
    const auto [text, marked] = read_letters(prefix.find('r') != kNotFound);
    if (is_docstring) return;
    if (depth_ > 0 && trimmed(rest_).starts_with(':') && std::ranges::all_of(text, in_identifier)) {
      statement_ += text + " =";  // a key
      skip(rest_.substr(0, rest_.find(':') + 1));
      return;
    }
    if (text.ends_with(".cu") && !may_be_code(text)) includes.push_back({"#include " + as_literal(text), {line_}});
    const std::string& kept = may_be_code(text) ? marked : text;
    const bool follows_another =
        end_of_string_ > 0 &&
        trimmed(std::string_view(statement_).substr(std::min(end_of_string_, statement_.size()))).empty();
    follows_another ? statement_.replace(end_of_string_ - 1, 1, " + ") : statement_ += '(';
    statement_ += (prefix.find('f') != kNotFound ? from_f_string(kept) : as_literal(kept)) + ')';
    end_of_string_ = statement_.size();
  }

  // As "def f(auto a, auto b = 1) {".
  void start_function(std::string_view head, std::size_t indent) {
    const std::vector<std::string> words = host::words_of(head);
    if (words.size() < 3) return;
    std::vector<std::string> parameters;
    for (const host::Words each : host::split(host::inside(host::Words(words).subspan(2)), ",")) {
      if (each.empty() || !host::is_name(each[0]) || each[0] == "self") continue;
      parameters.push_back(
          fmt::format("auto {} {}", each[0], fmt::join(std::ranges::find(each, "="), each.end(), " ")));
    }
    statements +=
        fmt::format("def {}({}) {{\n", words[1] == "__init__" ? last_class_ : words[1], fmt::join(parameters, ", "));
    functions_.push_back({indent});
  }

  // The body of an `if` or a loop is read where it stands, once.
  void end_statement() {
    const std::string whole = std::exchange(statement_, {});
    const std::string_view text = trimmed(whole);
    depth_ = 0;
    end_of_string_ = 0;
    if (text.empty()) return;
    const std::size_t indent = text.data() - whole.data();
    for (; !functions_.empty() && indent <= functions_.back().indent; functions_.pop_back()) statements += "}\n";
    if (!functions_.empty() && functions_.back().body_indent == 0) functions_.back().body_indent = indent;
    if (text.starts_with("class ")) last_class_ = text.substr(6, text.find_first_of("(:") - 6);
    if (text.starts_with("def ")) return start_function(text, indent);
    if (text.starts_with("return ")) {
      const bool is_certain = !functions_.empty() && indent == functions_.back().body_indent;
      statements += fmt::format("{}({});\n", is_certain ? "return " : "", text.substr(7));
      return;
    }
    if (const std::size_t in = text.find(" in ["); text.starts_with("for ") && in != kNotFound && text.ends_with(':'))
      return add_statement(
          fmt::format("{} = {}[0]", text.substr(4, in - 4), text.substr(in + 4, text.size() - in - 5)));
    if (!text.ends_with(':') && !text.starts_with("import ") && !text.starts_with("from ")) add_statement(text);
  }

  void add_statement(std::string_view text) {
    const std::vector<std::string> words = host::words_of(text);
    const std::vector<host::Words> sides = host::split(words, "=");
    if (sides.size() == 2 && sides[0].size() > 2 && sides[0][1] == ":") {  // as in n: int = 4
      statements += fmt::format("({} {});\n", words[0], text.substr(text.find('=')));
      return;
    }
    const std::vector<host::Words> targets =
        sides.size() == 2 ? host::split(sides[0], ",") : std::vector<host::Words>();
    if (targets.size() < 2) {
      statements += fmt::format("({});\n", text);
      return;
    }
    statements += fmt::format("unpacked = ({});\n", text.substr(text.find('=') + 1));
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i].size() == 1) statements += fmt::format("{} = unpacked[{}];\n", targets[i][0], i);
    }
  }

  struct OpenFunction {
    std::size_t indent = 0;
    std::size_t body_indent = 0;
  };

  std::string_view rest_;
  std::vector<OpenFunction> functions_;
  std::string last_class_ = "__init__";
  int line_ = 1;
  int depth_ = 0;
  std::string statement_;
  std::size_t end_of_string_ = 0;  // of the last in that
};

// It has no f-string of its own, so that they cannot nest without end.
std::string expression_from(std::string_view python) {
  if (python.find_first_of("{;\n") != kNotFound) return "unknown";
  const std::string statement = ScriptReader(python).statements;
  return statement.starts_with('(') ? statement.substr(0, statement.rfind(';')) : "unknown";
}

}  // namespace

// No line of C++ starts so, unless in a comment or a string.
bool is_python(std::string_view text) {
  const std::vector<Token> tokens = tokens_of(text);
  for (std::size_t i = 0, first = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].line != tokens[first].line) first = i;
    const bool imports =
        tokens[i].text == "import" && tokens[i + 1].kind == Token::Kind::word && tokens[i + 1].line == tokens[i].line;
    if (imports && (i == first || tokens[first].text == "from")) return true;
  }
  return false;
}

std::string scope_of_module(int line) { return fmt::format("line{}", line); }

Script read_python(std::string_view text) {
  const ScriptReader read(text);
  host::Reader reader;
  reader.read_script(read.statements);
  Script script{reader.modules(), read.statements};
  const auto has_kernel = [](const host::CodeString& each) { return each.text.find("__global__") != kNotFound; };
  if (std::ranges::none_of(script.kernels, has_kernel))
    script.kernels.insert(script.kernels.end(), read.includes.begin(), read.includes.end());
  // Each string is a module of its own, so two may use one name.
  for (std::set<std::string> names; auto& [code, lines] : script.kernels) {
    std::set<std::string> own;
    for (const Declaration& found : outline_of(code).declarations) {
      if (found.kind != Declaration::Kind::include && !found.name.empty()) own.insert(found.name);
    }
    if (std::ranges::any_of(own, [&](const std::string& name) { return names.contains(name); })) {
      for (std::size_t at = 0; (at = code.find("extern \"C\"")) != kNotFound;) code.insert(at + 9, "++");
      const int first = lines[0];
      code = fmt::format("namespace {} {{\n{}}}", scope_of_module(first), code);
      lines.insert(lines.begin(), first);
    }
    names.merge(own);
  }
  return script;
}

}  // namespace phasor::lab
