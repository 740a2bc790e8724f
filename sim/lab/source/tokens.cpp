#include "sim/lab/source/tokens.h"

#include <algorithm>

#include "sim/core/text.h"

namespace phasor::lab {
namespace {

bool in_word(char letter) { return is_digit(letter) || is_letter(letter); }

// Through the `closing` letter, or up to the end of the line. A backslash carries on past either.
std::size_t length_until(std::string_view text, char closing) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '\n' && text[at] != closing) at += text[at] == '\\' ? 2 : 1;
  return std::min(text.size(), at < text.size() && text[at] != '\n' ? at + 1 : at);
}

std::size_t length_of_number(std::string_view text) {
  std::size_t end = 1;
  for (; end < text.size(); ++end) {
    const bool is_exponents_sign =
        (text[end] == '-' || text[end] == '+') && (text[end - 1] == 'e' || text[end - 1] == 'E');
    if (!in_word(text[end]) && text[end] != '.' && text[end] != '\'' && !is_exponents_sign) break;
  }
  return end;
}

std::pair<Token::Kind, std::size_t> first_of(std::string_view text) {
  if (text.starts_with("/*")) return {Token::Kind::comment, place_after(text, "*/", 2)};
  if (text.starts_with("//")) return {Token::Kind::comment, length_until(text, '\n')};
  if (text.starts_with("R\"(")) return {Token::Kind::text, place_after(text, ")\"", 3)};
  if (text[0] == '"' || text[0] == '\'') return {Token::Kind::text, length_until(text, text[0])};
  if (text[0] == '#') {
    const std::string_view line = text.substr(0, length_until(text, '\n'));
    const std::size_t comment = line.rfind("/*");
    const bool left_open = comment != kNotFound && line.find("*/", comment) == kNotFound;
    return {Token::Kind::directive, left_open ? comment : line.size()};
  }
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
    return {Token::Kind::number, length_of_number(text)};
  if (!in_word(text[0])) return {Token::Kind::sign, 1};
  return {Token::Kind::word, std::ranges::find_if_not(text, in_word) - text.begin()};
}

}  // namespace

std::vector<Token> tokens_of(std::string_view source) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    const auto [kind, length] = first_of(source);
    const std::string_view text = source.substr(0, length);
    if (kind != Token::Kind::sign || static_cast<unsigned char>(text[0]) > ' ') tokens.push_back({kind, text, line});
    line += static_cast<int>(std::ranges::count(text, '\n'));
    source.remove_prefix(length);
  }
  return tokens;
}

}  // namespace phasor::lab
