#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "sim/core/errors.h"
#include "sim/core/expression.h"
#include "sim/core/text.h"

namespace phasor {
namespace {

using Step = Expression::Step;
using Kind = Step::Kind;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Bytes past ASCII count as letters, so that names may be Greek and units may be µm or °.
bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

// Replaces the signs and spaces that web pages and word processors use.
std::string plain_signs(std::string_view typed) {
  constexpr auto kSigns = std::to_array<std::pair<std::string_view, std::string_view>>({{"−", "-"},
                                                                                        {"–", "-"},
                                                                                        {"×", "*"},
                                                                                        {"·", "*"},
                                                                                        {"÷", "/"},
                                                                                        {"\u00a0", " "},
                                                                                        {"\u2009", " "},
                                                                                        {"\u202f", " "},
                                                                                        {"\t", " "},
                                                                                        {"\n", " "},
                                                                                        {"\r", " "},
                                                                                        {"**", "^"},
                                                                                        {"²", "^2"}});
  std::string text(typed);
  for (const auto& [fancy, plain] : kSigns) {
    for (auto at = text.find(fancy); at != std::string::npos; at = text.find(fancy, at)) {
      text.replace(at, fancy.size(), plain);
    }
  }
  return text;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(plain_signs(text)) {}

  std::vector<Step> parse() {
    sum();
    if (peek() != '\0' || at_ < text_.size()) unexpected("an operator");
    return std::move(steps_);
  }

 private:
  [[nodiscard]] char letter(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  char peek() {
    while (letter(at_) == ' ') ++at_;
    return letter(at_);
  }

  bool accept(char sign) {
    if (peek() != sign) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    if (letter(at_) == ',' && at_ > 0 && is_digit(text_[at_ - 1]) && is_digit(letter(at_ + 1))) {
      throw InputError(in_quotes(text_) + " has a decimal comma; write a point, as in 1.5");
    }
    const std::string place = at_ < text_.size() ? "before " + in_quotes(text_.substr(at_)) : "at the end";
    throw InputError(fmt::format("{} needs {} {}", in_quotes(text_), wanted, place));
  }

  void sum() {
    product();
    for (char sign = peek(); sign == '+' || sign == '-'; sign = peek()) {
      ++at_;
      product();
      steps_.push_back({.kind = sign == '+' ? Kind::add : Kind::subtract});
    }
  }

  void product() {
    signed_power();
    for (char sign = peek(); sign == '*' || sign == '/'; sign = peek()) {
      ++at_;
      signed_power();
      steps_.push_back({.kind = sign == '*' ? Kind::multiply : Kind::divide});
    }
  }

  void signed_power() {
    if (++depth_ > Expression::kDeepestNesting) {
      throw InputError(fmt::format("the expression is nested more than {} deep", Expression::kDeepestNesting));
    }
    if (accept('-')) {
      signed_power();
      steps_.push_back({.kind = Kind::negate});
    } else if (accept('+')) {
      signed_power();
    } else {
      atom();
      if (accept('^')) {
        signed_power();
        steps_.push_back({.kind = Kind::power});
      }
    }
    --depth_;
  }

  void atom() {
    const char first = peek();
    if (is_digit(first) || first == '.') return number();
    if (is_letter(first)) return name_or_call();
    if (!accept('(')) unexpected("a number or a name");
    sum();
    if (!accept(')')) unexpected("a closing bracket");
  }

  std::string word() {
    const std::size_t start = at_;
    while (is_letter(letter(at_)) || is_digit(letter(at_))) ++at_;
    return text_.substr(start, at_ - start);
  }

  void name_or_call() {
    Step step{.kind = Kind::name, .name = word()};
    if (accept('(')) {
      step.kind = Kind::call;
      for (bool more = true; more; more = accept(',')) {
        sum();
        ++step.arguments;
      }
      if (!accept(')')) unexpected("a closing bracket");
    }
    steps_.push_back(std::move(step));
  }

  Unit unit() {
    if (accept('%')) return find_unit("%").value_or(Unit{});
    if (!is_letter(peek())) return {};
    const std::string symbol = word();
    if (const std::size_t slash = at_; letter(at_) == '/') {
      ++at_;
      if (const auto ratio = find_unit(symbol + "/" + word())) return *ratio;
      at_ = slash;
    }
    if (const auto found = find_unit(symbol)) return *found;
    throw InputError(fmt::format(
        "{} is not a unit (units keep their case, as in nm, MHz, fs, deg); to multiply, write *", in_quotes(symbol)));
  }

  void number() {
    double value = 0;
    const std::size_t start = at_;
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), value);
    if (error == std::errc::result_out_of_range) throw InputError(in_quotes(text_) + " is too large or too small");
    if (error != std::errc{}) unexpected("a number");
    at_ = static_cast<std::size_t>(end - text_.data());
    const std::string digits = lowercase(text_.substr(start, at_ - start));
    const Unit scale = unit();
    if (scale.exponent != 0 && value != 0) {
      // Shifting the exponent in the text rounds once, as the same value in plain SI would.
      const auto mark = digits.find('e');
      const int own = mark == std::string::npos ? 0 : std::stoi(digits.substr(mark + 1));
      const std::string shifted = fmt::format("{}e{}", digits.substr(0, mark), own + scale.exponent);
      if (std::from_chars(shifted.data(), shifted.data() + shifted.size(), value).ec != std::errc{}) {
        throw InputError(in_quotes(text_) + " is too large or too small");
      }
    }
    steps_.push_back({.kind = Kind::constant, .constant = {value * scale.factor, scale.dimension}});
  }

  std::string text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<Step> steps_;
};

}  // namespace

Expression::Expression(std::string_view text) {
  if (text.size() > kLongestText) throw InputError(fmt::format("a value may have at most {} characters", kLongestText));
  steps_ = Parser(text).parse();
}

bool is_identifier(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && plain_signs(text) == text &&
         std::ranges::all_of(text, [](char letter) { return is_letter(letter) || is_digit(letter); });
}

}  // namespace phasor
