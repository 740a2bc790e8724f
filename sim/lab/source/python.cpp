#include "sim/lab/source/python.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/host/reader.h"
#include "sim/lab/source/outline.h"
#include "sim/lab/source/source.h"
#include "sim/lab/source/tokens.h"

namespace phasor::lab {
namespace {

struct Literal {
  Script::Code code;
  bool is_formatted = false;  // an f-string
  std::string name{};         // which stands for it among the statements
};

bool in_identifier(char letter) { return is_letter(letter) || is_digit(letter); }

bool holds_cuda(std::string_view text) {
  const bool is_marked = text.find("__global__") != kNotFound || text.find("__device__") != kNotFound;
  return (is_marked && text.find_first_of(";{") != kNotFound) || trimmed(text).starts_with("#define ") ||
         text.starts_with("-D");
}

// Takes the strings out of a script, and makes statements of the rest.
class ScriptReader {
 public:
  explicit ScriptReader(std::string_view text) : rest_(text) {
    while (!rest_.empty()) read_next();
    end_statement();
    statements.append(functions_.size(), '}');
  }

  std::vector<Literal> literals;
  std::string statements;

 private:
  bool skip(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    line_ += static_cast<int>(std::ranges::count(start, '\n'));
    rest_.remove_prefix(start.size());
    return true;
  }

  void read_next() {
    const char letter = rest_[0];
    if (letter == '"' || letter == '\'') return read_strings();
    if (skip("\\\n")) return;
    if (letter == '#') {
      skip(rest_.substr(0, rest_.find('\n')));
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

  void read_string(Literal& literal, std::string_view prefix) {
    Script::Code& code = literal.code;
    const bool is_raw = prefix.find('r') != kNotFound;
    literal.is_formatted = literal.is_formatted || prefix.find('f') != kNotFound;
    const std::string quotes(rest_.starts_with(std::string(3, rest_[0])) ? 3 : 1, rest_[0]);
    for (skip(quotes); !rest_.empty() && !skip(quotes) && (quotes.size() == 3 || rest_[0] != '\n');) {
      if (code.text.empty() || code.text.back() == '\n') code.lines.push_back(line_);
      const std::string_view next = rest_.substr(0, rest_[0] == '\\' ? 2 : 1);
      skip(next);
      const std::size_t escape = next.size() == 2 && !is_raw ? std::string_view("nt\\'\"").find(next[1]) : kNotFound;
      if (escape != kNotFound) {
        code.text += "\n\t\\'\""[escape];
      } else if (is_raw || next != "\\\n") {
        code.text += next;
      } else if (code.text.empty() || code.text.back() == '\n') {
        code.lines.pop_back();
      }
    }
  }

  // Strings that stand side by side are one.
  void read_strings() {
    Literal literal{{.text = "", .first_line = line_, .lines = {}}};
    const std::size_t start =
        statement_.size() -
        (std::ranges::find_if_not(statement_.rbegin(), statement_.rend(), in_identifier) - statement_.rbegin());
    read_string(literal, lowercase(statement_.substr(start)));
    statement_.resize(start);
    for (std::size_t next = 0; depth_ > 0 && (next = rest_.find_first_not_of(" \n\t")) != kNotFound &&
                               (rest_[next] == '"' || rest_[next] == '\'');) {
      skip(rest_.substr(0, next));
      read_string(literal, "");
    }
    const std::string& text = literal.code.text;
    if (const bool is_key = depth_ > 0 && trimmed(rest_).starts_with(':') && std::ranges::all_of(text, in_identifier);
        is_key) {
      statement_ += text + " =";
      skip(rest_.substr(0, rest_.find(':') + 1));
    } else if (holds_cuda(text)) {
      literal.name = fmt::format("#{}", literals.size());
      statement_ += '"' + literal.name + '"';
    } else {
      statement_ += text.find_first_of("\"\\\n") == kNotFound ? '"' + text + '"' : "\"\"";
    }
    const bool is_docstring = trimmed(statement_).starts_with('"') && depth_ == 0;
    if (holds_cuda(text) && !is_docstring) literals.push_back(std::move(literal));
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
    statements += fmt::format("def {}({}) {{\n", words[1], fmt::join(parameters, ", "));
    functions_.push_back({indent});
  }

  // The body of an `if` or a loop is read where it stands, once.
  void end_statement() {
    const std::string whole = std::exchange(statement_, {});
    std::string_view text = trimmed(whole);
    depth_ = 0;
    if (text.empty()) return;
    const std::size_t indent = text.data() - whole.data();
    for (; !functions_.empty() && indent <= functions_.back().indent; functions_.pop_back()) statements += "}\n";
    if (!functions_.empty() && functions_.back().body_indent == 0) functions_.back().body_indent = indent;
    if (text.starts_with("def ")) return start_function(text, indent);
    if (text.starts_with("return ")) {
      const bool is_certain = !functions_.empty() && indent == functions_.back().body_indent;
      statements += fmt::format("{}({});\n", is_certain ? "return " : "", text.substr(7));
      return;
    }
    if (text.ends_with(':') || text.starts_with("import ") || text.starts_with("from ")) return;
    const std::vector<std::string> words = host::words_of(text);
    const std::vector<host::Words> sides = host::split(words, "=");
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
  int line_ = 1;
  int depth_ = 0;
  std::string statement_;
};

// Nothing if the script does not say. A name that means nothing has that as its text.
std::optional<std::string> text_of(const host::Cell& value, std::string_view name = {}) {
  if (value->number)
    return fmt::format("{}{}", *value->number,
                       !value->is_whole && *value->number == std::floor(*value->number) ? ".0" : "");
  return value->text.empty() || value->text == name || value->text[0] == '#' ? std::nullopt
                                                                             : std::optional(value->text);
}

std::optional<std::string> value_text(host::Reader& reader, std::string_view expression) {
  const std::string_view bare = trimmed(expression.substr(0, expression.find(':')));
  if (bare.empty() || expression.find_first_of("\n;,\"={") != kNotFound) return std::nullopt;
  return text_of(reader.evaluate(host::words_of(ScriptReader(bare).statements)), bare);
}

// Each is such as %d, or else {} or {1}. Doubled marks stay.
std::string filled_in_turn(std::string_view text, const std::vector<host::Cell>& values, bool has_braces) {
  std::string result;
  for (std::size_t next = 0; !text.empty();) {
    const bool is_mark = text[0] == (has_braces ? '{' : '%');
    const std::size_t end = text.find_first_not_of(has_braces ? "0123456789" : ".0123456789", 1);
    std::optional<std::string> value;
    if (is_mark && end != kNotFound && std::string_view(has_braces ? "}" : "sdifgr").find(text[end]) != kNotFound) {
      const std::size_t place = has_braces && end == 2 ? text[1] - '0' : next++;
      if (place < values.size()) value = text_of(values[place]);
    }
    const std::size_t length = value ? end + 1 : (is_mark && text.size() > 1 && text[1] == text[0] ? 2 : 1);
    result += value.value_or(std::string(text.substr(0, length)));
    text.remove_prefix(length);
  }
  return result;
}

// Each is a name between two marks: %(N)d, ${N} or {N}; or after one, as in $N.
std::string filled_in(std::string text, host::Reader& reader, std::string_view opening, std::string_view closing,
                      int letters_after) {
  for (std::size_t at = 0; (at = text.find(opening, at)) != kNotFound; ++at) {
    const std::size_t start = at + opening.size();
    const std::size_t end = closing.empty() ? std::find_if_not(text.begin() + static_cast<std::ptrdiff_t>(start),
                                                               text.end(), in_identifier) -
                                                  text.begin()
                                            : text.find(closing, start);
    if (end >= text.size() || (letters_after > 0 && std::string_view("sdifgr").find(text[end + 1]) == kNotFound))
      continue;
    if (const std::optional<std::string> value = value_text(reader, std::string_view(text).substr(start, end - start)))
      text.replace(at, end + closing.size() + letters_after - at, *value);
  }
  return text;
}

std::string undoubled(std::string_view text, std::string_view letters) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    result += text[i];
    if (i + 1 < text.size() && text[i] == text[i + 1] && letters.find(text[i]) != kNotFound) ++i;
  }
  return result;
}

std::string finished(const Literal& literal, host::Reader& reader) {
  std::string text = literal.code.text;
  const host::Filling filling = reader.fillings[literal.name];
  for (const auto& [old, value] : filling.replaced) {
    const std::string fresh = text_of(value).value_or(old);
    for (std::size_t at = 0; !old.empty() && text.size() < kLargestSource && (at = text.find(old, at)) != kNotFound;
         at += fresh.size())
      text.replace(at, old.size(), fresh);
  }
  // With format(), even a function's own brace is doubled.
  const std::size_t body = text.find('{', text.find(')', text.find("__global__")));
  if (literal.is_formatted || (body != kNotFound && text[body + 1] == '{') ||
      (text.starts_with("-D") && text.ends_with('}')))
    return undoubled(filled_in(filled_in_turn(text, filling.in_turn, true), reader, "{", "}", 0), "{}");
  const std::string with_percents = filled_in(filled_in_turn(text, filling.in_turn, false), reader, "%(", ")", 1);
  if (with_percents != text) return undoubled(with_percents, "%");
  return filled_in(filled_in(text, reader, "${", "}", 0), reader, "$", "", 0);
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

Script read_python(std::string_view text) {
  ScriptReader read(text);
  host::Reader reader;
  reader.read_script(read.statements);
  Script script{{}, read.statements};
  std::set<std::string> names;
  // An option for the compiler, such as "-DN=4", goes before all the code.
  const auto is_option = [](const Literal& each) { return each.code.text.starts_with("-D"); };
  std::ranges::stable_partition(read.literals, is_option);
  for (Literal& literal : read.literals) {
    std::string& code = literal.code.text = finished(literal, reader);
    if (is_option(literal)) {
      const std::size_t equals = std::min(code.find('='), code.size());
      code = fmt::format("#define {} {}", code.substr(2, equals - 2),
                         equals < code.size() ? code.substr(equals + 1) : "1");
    }
    // Each string is a module of its own, so two may use one name.
    std::set<std::string> own;
    for (const Declaration& found : outline_of(code).declarations) {
      if (found.kind != Declaration::Kind::include && !found.name.empty()) own.insert(found.name);
    }
    if (std::ranges::any_of(own, [&](const std::string& name) { return names.contains(name); })) {
      for (std::size_t at = 0; (at = code.find("extern \"C\"")) != kNotFound;) code.insert(at + 9, "++");
      code = fmt::format("namespace line{} {{\n{}\n}}", literal.code.first_line, code);
      literal.code.lines.insert(literal.code.lines.begin(), literal.code.first_line);
    }
    names.merge(own);
    script.kernels.push_back(std::move(literal.code));
  }
  return script;
}

}  // namespace phasor::lab
