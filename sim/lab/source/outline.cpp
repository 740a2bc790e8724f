#include "sim/lab/source/outline.h"

#include <algorithm>
#include <array>
#include <span>

#include "sim/core/text.h"
#include "sim/lab/source/source.h"
#include "sim/lab/source/tokens.h"
#include "sim/lab/source/toolkit.h"

namespace phasor::lab {
namespace {

using Tokens = std::span<const Token>;
using Kind = Declaration::Kind;

bool has(Tokens tokens, std::string_view text) { return std::ranges::count(tokens, text, &Token::text) > 0; }

Tokens before(Tokens tokens, std::string_view text) {
  return {tokens.begin(), std::ranges::find(tokens, text, &Token::text)};
}

int nesting(const Token& token, std::string_view opening, std::string_view closing) {
  if (token.kind != Token::Kind::sign) return 0;
  return (opening.find(token.text) != std::string_view::npos ? 1 : 0) -
         (closing.find(token.text) != std::string_view::npos ? 1 : 0);
}

// Through the bracket that closes the first.
std::size_t length_of_brackets(Tokens tokens, std::string_view opening, std::string_view closing) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += nesting(tokens[i], opening, closing);
    if (depth == 0) return i + 1;
  }
  return tokens.size();
}

// Where a function's name is, before its parameters; else the end.
std::size_t name_in(Tokens head) {
  const std::size_t first =
      head.size() > 1 && head[0].text == "template" ? length_of_brackets(head.subspan(1), "<", ">") : 0;
  for (std::size_t i = first; i + 1 < head.size() && head[i].text != "="; ++i) {
    const bool attribute = head[i].text.starts_with("__") || head[i].text == "alignas" || head[i].text == "decltype";
    if (head[i].kind == Token::Kind::word && !attribute && head[i + 1].text == "(") return i;
  }
  return head.size();
}

// At its commas. The tokens start inside the bracket.
std::vector<Tokens> list_in(Tokens tokens) {
  std::vector<Tokens> parts;
  int depth = 0;
  for (std::size_t start = 0, at = 0; at < tokens.size() && depth >= 0; ++at) {
    depth += nesting(tokens[at], "(<[", ")>]");
    if (depth > 0 || (depth == 0 && tokens[at].text != ",")) continue;
    if (at > start) parts.push_back(tokens.subspan(start, at - start));
    start = at + 1;
  }
  return parts;
}

std::vector<Declaration::TemplateParameter> template_parameters_in(Tokens head) {
  std::vector<Declaration::TemplateParameter> parameters;
  if (head.size() < 2 || head[0].text != "template" || head[1].text != "<") return parameters;
  for (const Tokens each : list_in(head.subspan(2))) {
    const Tokens declared = before(each, "=");
    parameters.push_back({std::string(declared.empty() ? "" : declared.back().text),
                          each[0].text == "class" || each[0].text == "typename", has(each, "=") || has(each, ".")});
  }
  return parameters;
}

bool is_marked(Tokens tokens) {
  constexpr std::array kMarks{"__global__", "__device__", "__constant__", "__shared__", "__managed__"};
  return std::ranges::any_of(kMarks, [&](const char* mark) { return has(tokens, mark); });
}

// As in "template __global__ void fill<32>(float*)".
std::size_t name_of_instance(Tokens head) {
  const auto angle = std::ranges::find(head.subspan(std::min<std::size_t>(2, head.size())), "<", &Token::text);
  return std::min<std::size_t>(name_in(head), angle == head.end() ? head.size() : angle - head.begin() - 1);
}

// The declarations inside these are at the top level too.
bool opens_scope(Tokens head) {
  return has(head, "namespace") || (head.size() == 2 && head[0].text == "extern" && head[1].kind == Token::Kind::text);
}

std::size_t length_of_declaration(Tokens tokens) {
  const Tokens head{tokens.begin(), std::ranges::find_if(tokens, [](const Token& token) {
                      return token.text == "{" || token.text == ";" || token.text == "}";
                    })};
  if (head.size() == tokens.size()) return head.size();
  if (tokens[head.size()].text != "{" || opens_scope(head)) return head.size() + 1;
  // A function ends with its body. A struct or a list goes on to a semicolon.
  const bool is_specialised = has(head, "template") && head.back().text == ")";  // as in fill<4>(float* a)
  const bool is_function = has(head, ")") && head.back().text != "=" &&
                           (name_in(head) < head.size() || is_specialised || has(head, "operator") || has(head, "~"));
  for (std::size_t end = head.size(); end < tokens.size();) {
    const bool is_body = tokens[end].text == "{";
    end += length_of_brackets(tokens.subspan(end), "{", "}");
    const bool goes_on = end < tokens.size() && (tokens[end].text == "," || tokens[end].text == "{");  // after a{1}
    if (tokens[end - 1].text == ";" || (is_body && is_function && !goes_on)) return end;
  }
  return tokens.size();
}

bool launches(Tokens tokens) { return !std::ranges::search_n(tokens, 3, "<", {}, &Token::text).empty(); }

Declaration describe(Tokens tokens) {
  const Tokens head = before(tokens, "{");
  Declaration found{.template_parameters = template_parameters_in(head),
                    .first_line = tokens.front().line,
                    .last_line = tokens.back().line};
  found.is_instance = has(head, "template") && found.template_parameters.empty();
  const std::size_t name = found.is_instance ? name_of_instance(head) : name_in(head);
  if (name < head.size()) found.name = head[name].text;
  for (const Tokens parameter : list_in(head.subspan(std::min(head.size(), name + 2)))) {
    std::string& words = found.parameters.emplace_back(" ");
    for (const Token& token : parameter) words.append(token.text).append(" ");
  }
  constexpr std::array kDeviceWords{"__global__", "__device__", "__constant__", "__shared__", "threadIdx", "blockIdx"};
  // A word in capitals may be a macro for __device__.
  const bool macro_first = name > 1 && head[0].text.size() > 1 &&
                           head[0].text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos;
  if (has(head, "__global__")) {
    found.kind = launches(tokens) ? Kind::launching_kernel : Kind::kernel;
  } else if ((has(head, "constexpr") ||
              std::ranges::any_of(kDeviceWords, [&](const char* word) { return has(tokens, word); })) &&
             found.name != "main" && (is_marked(head) || !launches(tokens))) {
    found.kind = Kind::device_code;
  } else if (name > 0 && name < head.size() && !macro_first && !has(head, "typedef") && !has(head, "using")) {
    found.kind = Kind::host_function;
  }
  return found;
}

void blank(std::string& text, std::size_t begin, std::size_t length) {
  const auto first = text.begin() + static_cast<std::ptrdiff_t>(begin);
  std::replace_if(first, first + static_cast<std::ptrdiff_t>(length), [](char letter) { return letter != '\n'; }, ' ');
}

std::vector<Token> code_in(std::string_view source) {
  std::vector<Token> code = tokens_of(source);
  std::erase_if(code, [](const Token& token) {
    return token.kind == Token::Kind::comment || token.kind == Token::Kind::directive;
  });
  return code;
}

class Outliner {
 public:
  explicit Outliner(std::string_view source) : outline{std::string(source), {}, {}}, source_(source) {
    for (const Token& token : tokens_of(source)) {
      const std::string header = token.kind == Token::Kind::directive ? included_by(token.text) : "";
      if (header.empty() || is_toolkit_header(header)) continue;
      outline.declarations.push_back(
          {.kind = Kind::include, .name = header, .first_line = token.line, .last_line = token.line});
      blank_token(token);
    }
    const std::vector<Token> code = code_in(source);
    for (Tokens rest = code; !rest.empty();) {
      const Tokens tokens = rest.first(length_of_declaration(rest));
      rest = rest.subspan(tokens.size());
      add(tokens);
    }
  }

  Outline outline;

 private:
  void blank_token(const Token& token) {
    blank(outline.device_source, token.text.data() - source_.data(), token.text.size());
  }

  [[nodiscard]] Piece piece_of(Tokens tokens) const {
    const auto place_of = [&](const Token& token) {
      return static_cast<std::size_t>(token.text.data() - source_.data());
    };
    return {place_of(tokens.front()), place_of(tokens.back()) + tokens.back().text.size(), tokens.front().line,
            tokens.back().line};
  }

  void add(Tokens tokens) {
    if (tokens.back().text == "{" && opens_scope(before(tokens, "{"))) {
      const bool is_named = tokens.size() > 2 && tokens[0].text == "namespace";
      return scopes_.push_back(is_named ? std::string(tokens[1].text) + "::" : "");
    }
    if (tokens[0].text == "}" && !scopes_.empty()) return scopes_.pop_back();
    Declaration& found = outline.declarations.emplace_back(describe(tokens));
    for (const std::string& scope : scopes_) found.scope += scope;
    if (found.kind == Kind::host_function || found.kind == Kind::launching_kernel ||
        (tokens.size() > 2 && tokens[0].text == "using" && tokens[2].text == "std"))
      return outline.drop(piece_of(tokens));
    // With no host code to use it, a static kernel would be dropped, and a static variable taken for a constant.
    const Tokens head = before(tokens, "{");
    for (const Token& token :
         found.kind == Kind::kernel || (is_marked(head) && !has(head, "(")) ? before(head, "(") : Tokens()) {
      if (token.text == "static") blank_token(token);
    }
    add_pieces(tokens, 0);
  }

  void add_pieces(Tokens tokens, int depth) {
    const Tokens head = before(tokens, "{");
    if (is_marked(head) || depth > 8) return;
    outline.pieces.push_back(piece_of(tokens));
    if (head.size() == tokens.size() || has(head, ")") || (!has(head, "struct") && !has(head, "class"))) return;
    for (Tokens rest = tokens.subspan(head.size() + 1); !rest.empty() && rest[0].text != "}";) {
      const bool is_label = rest.size() > 2 && rest[1].text == ":" && rest[2].text != ":";  // as in public:
      const Tokens member = rest.first(is_label ? 2 : length_of_declaration(rest));
      rest = rest.subspan(member.size());
      if (!is_label) add_pieces(member, depth + 1);
    }
  }

  std::string_view source_;
  std::vector<std::string> scopes_;
};

// Returns its length. Notes whether its last statement is a `return`.
std::size_t read_branch(Tokens tokens, bool& returns) {
  if (tokens.empty()) return 0;
  const bool is_block = tokens[0].text == "{";
  const std::size_t length =
      is_block ? length_of_brackets(tokens, "{", "}") : std::min(tokens.size(), before(tokens, ";").size() + 1);
  const Token* last = length >= 3 && is_block ? &tokens[length - 3] : nullptr;
  const bool ends_in_return = last && last->text == "return" && last[-1].text != ")" && last[-1].text != "else";
  returns = returns || ends_in_return || tokens[0].text == "return";
  return length;
}

}  // namespace

void Outline::drop(const Piece& piece) {
  const std::string text = device_source.substr(piece.begin, piece.end - piece.begin);
  for (const Token& token : tokens_of(text)) {
    if (token.kind != Token::Kind::directive || token.text.find("pragma") != kNotFound)
      blank(device_source, piece.begin + (token.text.data() - text.data()), token.text.size());
  }
}

Outline outline_of(std::string_view source) { return Outliner(source).outline; }

std::vector<int> lines_that_return(std::string_view source) {
  std::vector<int> lines;
  const std::vector<Token> code = code_in(source);
  for (Tokens rest = code; rest.size() > 1; rest = rest.subspan(1)) {
    if (rest[0].text != "if") continue;
    const std::size_t condition = 1 + length_of_brackets(rest.subspan(1), "(", ")");
    bool returns = false;
    const std::size_t end = condition + read_branch(rest.subspan(condition), returns);
    if (end < rest.size() && rest[end].text == "else") read_branch(rest.subspan(end + 1), returns);
    for (int line = rest[0].line; returns && line <= rest[condition - 1].line; ++line) lines.push_back(line);
  }
  return lines;
}

}  // namespace phasor::lab
