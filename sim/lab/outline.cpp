#include "sim/lab/outline.h"

#include <algorithm>
#include <array>
#include <span>

#include "sim/core/text.h"
#include "sim/lab/tokens.h"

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

// Where a function's name is, before its parameters; else the end.
std::size_t name_in(Tokens head) {
  for (std::size_t i = 0; i + 1 < head.size() && head[i].text != "="; ++i) {
    const bool attribute = head[i].text.starts_with("__") || head[i].text == "alignas" || head[i].text == "decltype";
    if (head[i].kind == Token::Kind::word && !attribute && head[i + 1].text == "(") return i;
  }
  return head.size();
}

// A name is the last word before any array bounds or default value, or empty. The tokens start inside the bracket.
std::vector<Declaration::Parameter> parameters_in(Tokens tokens) {
  std::vector<Declaration::Parameter> parameters(1);
  int depth = 0;
  bool named = false;
  for (const Token& token : tokens) {
    depth += nesting(token, "(<[", ")>]");
    if (depth < 0) break;
    if (depth > 0) continue;
    if (token.text == ",") parameters.emplace_back();
    parameters.back().words.append(token.text).append(" ");
    named = token.text == "=" || (named && token.text != ",");
    const bool first = &token == tokens.data() || (&token)[-1].text == ",";
    if (token.kind == Token::Kind::word && !named && !first) parameters.back().name = token.text;
    if (token.text == "*" && !named) parameters.back().name.clear();
  }
  return parameters;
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
  int depth = 0;
  for (std::size_t i = head.size(); i < tokens.size(); ++i) {
    depth += nesting(tokens[i], "{", "}");
    if (depth == 0) return i + 1;
  }
  return tokens.size();
}

Declaration describe(Tokens tokens) {
  const Tokens head = before(tokens, "{");
  Declaration found{
      .first_line = tokens.front().line, .last_line = tokens.back().line, .is_template = has(head, "template")};
  const std::size_t name = name_in(head);
  if (name < head.size()) {
    found.name = head[name].text;
    found.parameters = parameters_in(head.subspan(name + 2));
  }
  constexpr std::array kDeviceWords{"__global__", "__device__", "__constant__", "__shared__", "threadIdx", "blockIdx"};
  // A word in capitals may be a macro for __device__.
  const bool macro_first = name > 1 && head[0].text.size() > 1 &&
                           head[0].text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string_view::npos;
  if (has(head, "__global__")) {
    found.kind = Kind::kernel;
  } else if ((has(head, "constexpr") ||
              std::ranges::any_of(kDeviceWords, [&](const char* word) { return has(tokens, word); })) &&
             found.name != "main") {
    found.kind = Kind::device_code;
  } else if (name > 0 && name < head.size() && !macro_first && !has(head, "typedef") && !has(head, "using")) {
    found.kind = Kind::host_function;
  }
  return found;
}

}  // namespace

Outline outline_of(std::string_view source) {
  Outline outline{std::string(source), {}};
  const auto blank = [&](const Token& token) {
    const auto first = outline.device_source.begin() + (token.text.begin() - source.begin());
    std::replace_if(first, first + std::ssize(token.text), [](char letter) { return letter != '\n'; }, ' ');
  };
  std::vector<Token> code;
  for (const Token& token : tokens_of(source)) {
    if (token.kind != Token::Kind::comment && token.kind != Token::Kind::directive) code.push_back(token);
    if (token.kind != Token::Kind::directive || !trimmed(token.text.substr(1)).starts_with("include")) continue;
    outline.declarations.push_back({Kind::include, std::string(trimmed(token.text)), {}, token.line, token.line});
    blank(token);
  }
  for (Tokens rest = code; !rest.empty();) {
    const Tokens tokens = rest.first(length_of_declaration(rest));
    rest = rest.subspan(tokens.size());
    const Declaration& found = outline.declarations.emplace_back(describe(tokens));
    if (found.kind == Kind::host_function || (tokens[0].text == "using" && has(tokens, "std") && !has(tokens, "=")))
      std::ranges::for_each(tokens, blank);
    // With no host code to launch it, a static kernel would be dropped.
    for (const Token& token : found.kind == Kind::kernel ? before(tokens, "(") : Tokens()) {
      if (token.text == "static") blank(token);
    }
  }
  return outline;
}

}  // namespace phasor::lab
