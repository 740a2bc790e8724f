#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/core/errors.h"
#include "sim/core/expression.h"
#include "sim/core/text.h"

namespace phasor {
namespace {

using Step = Expression::Step;
using Kind = Step::Kind;

// `origins` gets the place in `typed` of each byte of the result, and then of its end.
std::string with_plain_signs(std::string_view typed, std::vector<std::size_t>& origins) {
  using Sign = std::pair<std::string_view, std::string_view>;
  // clang-format off
  constexpr auto kSigns = std::to_array<Sign>({
      {"−", "-"}, {"–", "-"}, {"×", "*"}, {"·", "*"}, {"÷", "/"}, {"**", "^"}, {"²", "^2"}, {"³", "^3"},
      {"\u00a0", " "}, {"\u2009", " "}, {"\u202f", " "}, {"\t", " "}, {"\n", " "}, {"\r", " "}});
  // clang-format on
  std::string text;
  origins.reserve(typed.size() + 1);
  for (std::size_t at = 0; at < typed.size();) {
    const std::string_view rest = typed.substr(at);
    const auto found = is_digit(rest[0]) ? kSigns.end() : std::ranges::find_if(kSigns, [&](const Sign& sign) {
      return rest.starts_with(sign.first);
    });
    const Sign sign = found != kSigns.end() ? *found : Sign{rest.substr(0, 1), rest.substr(0, 1)};
    text += sign.second;
    origins.resize(text.size(), at);
    at += sign.first.size();
  }
  origins.push_back(typed.size());
  return text;
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, Expression::Dialect dialect)
      : text_(with_plain_signs(text, origins_)), formula_(dialect == Expression::Dialect::formula) {}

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

  [[nodiscard]] Mistake::Place place(std::size_t begin, std::size_t end) const {
    return {origins_[std::min(begin, text_.size())], origins_[std::min(end, text_.size())]};
  }

  [[noreturn]] void fail(const std::string& message) const { throw Mistake(message, place(at_, at_ + 1)); }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    if (letter(at_) == ',' && at_ > 0 && is_digit(text_[at_ - 1]) && is_digit(letter(at_ + 1)))
      fail(in_quotes(text_) + " has a decimal comma; write a point, as in 1.5");
    if (formula_ && letter(at_) == '=') fail("a formula has no '='; write only what z becomes, as in z^2 + c");
    const std::string where = at_ < text_.size() ? "before " + in_quotes(text_.substr(at_)) : "at the end";
    fail(fmt::format("{} needs {} {}", in_quotes(text_), wanted, where));
  }

  void sum() {
    product();
    for (char sign = peek(); sign == '+' || sign == '-'; sign = peek()) {
      const std::size_t start = at_++;
      product();
      steps_.push_back({.kind = sign == '+' ? Kind::add : Kind::subtract, .place = place(start, start + 1)});
    }
  }

  void product() {
    signed_power();
    for (char sign = peek(); sign == '*' || sign == '/' || (formula_ && (is_letter(sign) || sign == '('));
         sign = peek()) {
      const std::size_t start = at_;
      if (sign == '*' || sign == '/') ++at_;
      signed_power();
      steps_.push_back({.kind = sign == '/' ? Kind::divide : Kind::multiply, .place = place(start, start + 1)});
    }
  }

  void signed_power() {
    if (++depth_ > Expression::kDeepestNesting)
      fail(fmt::format("the expression is nested more than {} deep", Expression::kDeepestNesting));
    if (accept('-')) {
      const Mistake::Place sign = place(at_ - 1, at_);
      signed_power();
      steps_.push_back({.kind = Kind::negate, .place = sign});
    } else if (accept('+')) {
      signed_power();
    } else {
      atom();
      if (accept('^')) {
        const Mistake::Place sign = place(at_ - 1, at_);
        signed_power();
        steps_.push_back({.kind = Kind::power, .place = sign});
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
    const std::size_t start = at_;
    Step step{.kind = Kind::name, .name = word(), .place = place(start, at_)};
    const bool is_factor = formula_ && (is_one_letter(step.name) || same_word(step.name, "pi"));
    if (!is_factor && accept('(')) {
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
      const std::string ratio = symbol + "/" + word();
      if (const auto cubic = text_.compare(at_, 2, "^3") == 0 ? find_unit(ratio + "3") : std::nullopt) {
        at_ += 2;
        return *cubic;
      }
      if (const auto found = find_unit(ratio)) return *found;
      at_ = slash;
    }
    if (const auto found = find_unit(symbol)) return *found;
    throw InputError(fmt::format(
        "{} is not a unit (units keep their case, as in nm, MHz, fs, deg); to multiply, write *", in_quotes(symbol)));
  }

  void number() {
    double value = 0;
    const std::size_t start = at_;
    const auto [end, error] = read_decimal(text_.data() + at_, text_.data() + text_.size(), value);
    if (error == std::errc::result_out_of_range) fail(in_quotes(text_) + " is too large or too small");
    if (error != std::errc{}) unexpected("a number");
    at_ = static_cast<std::size_t>(end - text_.data());
    const std::string digits = lowercase(text_.substr(start, at_ - start));
    const Unit scale = formula_ ? Unit{} : unit();
    if (scale.exponent != 0 && value != 0) {
      // Shifting the exponent in the text rounds once, as the same value in plain SI would.
      const auto mark = digits.find('e');
      const int own = mark == std::string::npos ? 0 : std::stoi(digits.substr(mark + 1));
      const std::string shifted = fmt::format("{}e{}", digits.substr(0, mark), own + scale.exponent);
      if (read_decimal(shifted.data(), shifted.data() + shifted.size(), value).ec != std::errc{}) {
        throw InputError(in_quotes(text_) + " is too large or too small");
      }
    }
    steps_.push_back(
        {.kind = Kind::constant, .constant = {value * scale.factor, scale.dimension}, .place = place(start, at_)});
  }

  std::vector<std::size_t> origins_;
  std::string text_;
  bool formula_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<Step> steps_;
};

}  // namespace

Expression::Expression(std::string_view text, Dialect dialect) {
  if (text.size() > kLongestText)
    throw Mistake(fmt::format("a value may have at most {} characters", kLongestText), {kLongestText, text.size()});
  steps_ = ExpressionParser(text, dialect).parse();
}

std::string plain_signs(std::string_view typed) {
  std::vector<std::size_t> origins;
  return with_plain_signs(typed, origins);
}

bool is_one_letter(std::string_view name) {
  const auto starts_letter = [](char byte) {
    return !is_digit(byte) && (static_cast<unsigned char>(byte) & 0xc0U) != 0x80;
  };
  return std::ranges::count_if(name, starts_letter) == 1;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && plain_signs(text) == text &&
         std::ranges::all_of(text, [](char letter) { return is_letter(letter) || is_digit(letter); });
}

std::string rewritten(std::string text, const std::function<std::optional<std::string>(const Step&)>& replace) {
  std::vector<Step> steps = Expression(text).steps();
  std::ranges::sort(steps, std::greater(), [](const Step& step) { return step.place.begin; });
  for (const Step& step : steps) {
    const std::size_t length =
        trimmed(std::string_view(text).substr(step.place.begin, step.place.end - step.place.begin)).size();
    if (const std::optional<std::string> other = replace(step)) text.replace(step.place.begin, length, *other);
  }
  return text;
}

}  // namespace phasor
