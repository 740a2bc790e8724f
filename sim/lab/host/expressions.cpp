#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ranges>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/array.h"
#include "sim/lab/host/reader.h"

namespace phasor::lab::host {
namespace {

using Contents = Buffer::Contents;

constexpr std::size_t kMostListed = 4096;

// From the loosest. In a script, @ is Python's // and ** its power.
constexpr auto kOperators =
    std::to_array<std::string_view>({" = += -= *= /= <<= ", " ? ", " || ", " && ", " | ", " & ",
                                     " == != ", " < <= > >= ", " << >> ", " + - ", " * / % @ ", " ** "});

bool starts(Words words, std::string_view word) { return !words.empty() && words[0] == word; }

bool skip(Words& words, std::string_view word) {
  if (!starts(words, word)) return false;
  words = words.subspan(1);
  return true;
}

Words take_bracket(Words& words) { return inside(std::exchange(words, words.subspan(bracket_length(words)))); }

std::optional<double> compared(std::string_view sign, double a, double b) {
  const bool holds = (sign.find('<') != kNotFound && a < b) || (sign.find('>') != kNotFound && a > b) ||
                     (sign.ends_with('=') && (a == b) == (sign != "!=")) || (sign == "&&" && a != 0 && b != 0) ||
                     (sign == "||" && (a != 0 || b != 0));
  return holds ? 1 : 0;
}

std::optional<double> calculated(std::string_view sign, double a, double b, bool is_whole) {
  if (sign == "+") return a + b;
  if (sign == "-") return a - b;
  if (sign == "*") return a * b;
  if (sign == "/") return is_whole ? std::trunc(a / b) : a / b;
  if (sign == "@") return std::floor(a / b);
  if (sign == "%") return std::fmod(a, b);
  if (sign == "**") return std::pow(a, b);
  if (sign == "<<") return a * std::exp2(b);
  if (sign == ">>") return std::floor(a / std::exp2(b));
  if (sign != "&" && sign != "|") return compared(sign, a, b);
  if (!(std::abs(a) + std::abs(b) < 0x1p53)) return std::nullopt;
  return static_cast<double>(sign == "&" ? std::llround(a) & std::llround(b) : std::llround(a) | std::llround(b));
}

Cell operated(std::string_view sign, const Cell& a, const Cell& b) {
  if (a->buffer && (sign == "+" || sign == "*")) {
    Cell moved = copy_of(a);
    moved->first += sign == "+" ? b->number.value_or(0) : 0;
    return moved;
  }
  Cell result = unknown();
  result->is_whole = a->is_whole && b->is_whole;
  result->varies = a->varies || b->varies;
  result->counts_items = a->counts_items || b->counts_items;
  if (a->number && b->number) result->number = calculated(sign, *a->number, *b->number, result->is_whole);
  if (result->number && !std::isfinite(*result->number)) result->number.reset();
  return result;
}

// If the condition is not known, the second, which is usually the default.
Cell chosen(std::optional<double> truth, const Cell& first, const Cell& other) {
  return copy_of(truth.value_or(other->is_known() ? 0 : 1) != 0 ? first : other);
}

Cell literal(std::string word) {
  std::erase(word, '\'');
  const bool is_hexadecimal = lowercase(word).starts_with("0x");
  const bool is_whole = is_hexadecimal || word.find_first_of(".eE") == kNotFound;
  Cell value = number(std::strtod(word.c_str(), nullptr), is_whole);
  value->type = is_whole ? "int" : (lowercase(word).ends_with('f') ? "float" : "double");
  return value;
}

std::string unescaped(std::string_view text) {
  std::string letters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_escaped = text[i] == '\\' && i + 1 < text.size();
    if (is_escaped) ++i;
    const std::size_t known = is_escaped ? std::string_view("0ntr").find(text[i]) : kNotFound;
    letters += known == kNotFound ? text[i] : std::array{'\0', '\n', '\t', '\r'}.at(known);
  }
  return letters;
}

Cell element_of(const Cell& array, const Cell& index) {
  const std::optional<double> place =
      index->number && *index->number >= 0 && *index->number < kMostListed ? index->number : std::nullopt;
  const auto at = static_cast<std::size_t>(place.value_or(kMostListed));
  if (at < array->items.size()) return array->items[at];
  if (!array->buffer && !array->owner) return array->member("[]");
  Cell element = unknown();
  element->owner = array->buffer ? array->buffer : array->owner;
  if (array->buffer && !index->varies) element->index = place;
  if (array->buffer && at < array->buffer->values.size()) element->number = array->buffer->values[at];
  return element;
}

void write_element(const Value& element, const Value& value) {
  Buffer& buffer = *element.owner;
  if (value.number && element.index && !value.varies &&
      (buffer.contents == Contents::unset || buffer.contents == Contents::listed)) {
    const auto at = static_cast<std::size_t>(*element.index);
    buffer.values.resize(std::max(buffer.values.size(), at + 1));
    buffer.values[at] = *value.number;
    return buffer.note(Contents::listed);
  }
  if (value.varies) return buffer.note(value.number == 0.0 && !value.type.empty() ? Contents::range : Contents::other);
  if (value.number && value.number != 0.0 && value.number != 1.0 && buffer.contents == Contents::unset) {
    buffer.values = {*value.number};
    return buffer.note(Contents::same);
  }
  buffer.note(value.number == 0.0 ? Contents::zeros : (value.number == 1.0 ? Contents::ones : Contents::other));
}

}  // namespace

Cell converted(const Cell& value, const std::string& type) {
  Cell result = copy_of(value);
  if (type == "auto") return result;
  result->type = type;
  const std::optional<Element> element = Element::named(type);
  if (element || type.ends_with("_t")) result->is_whole = !element || !element->lane().is_real();
  if (result->number && result->is_whole) result->number = std::trunc(*result->number);
  return result;
}

Cell Reader::evaluate(Words words) { return read_expression(words); }

Cell Reader::read_expression(Words& words, int least_precedence) {
  Cell left = read_unary(words);
  while (!words.empty() && !is_spent()) {
    const bool shifts = words.size() > 1 && words[0] == ">" && words[1] == ">";
    const std::string sign = shifts ? ">>" : words[0];
    const auto level =
        std::ranges::find_if(kOperators, [&](std::string_view all) { return all.find(' ' + sign + ' ') != kNotFound; });
    const auto precedence = static_cast<int>(level - kOperators.begin());
    if (level == kOperators.end() || precedence < least_precedence) break;
    words = words.subspan(shifts ? 2 : 1);
    ++depth_;
    const Cell right = read_expression(words, precedence < 2 ? 0 : precedence + 1);
    if (precedence == 0) {
      assign(left, sign == "=" ? right : operate(sign.substr(0, sign.size() - 1), left, right));
    } else if (sign == "?") {
      skip(words, ":");
      left = chosen(left->number, right, read_expression(words, 1));
    } else {
      left = operate(sign, left, right);
    }
    --depth_;
  }
  return is_script_ && least_precedence == 0 && skip(words, "if") ? read_choice(left, words) : left;
}

Cell Reader::operate(const std::string& sign, const Cell& left, const Cell& right) {
  if (sign == "+" && (left->is_string || right->is_string)) return strings_.joined("", {left, right});
  if (sign == "%" && left->is_string)
    return strings_.filled(left, '%', right->items.empty() ? std::vector{right} : right->items, finder());
  if (sign != ">>" || left->text != "cin") return operated(sign, left, right);
  make_call({.name = "scanf", .arguments = {right}});
  return left;
}

// The rest of Python's "first if condition else other".
Cell Reader::read_choice(const Cell& first, Words& words) {
  ++depth_;
  const std::optional<double> truth = read_expression(words, 1)->number;
  const Cell other = skip(words, "else") ? read_expression(words) : unknown();
  --depth_;
  return chosen(truth, first, other);
}

// What is known is kept, rather than replaced by something that may not happen or cannot be followed.
void Reader::assign(const Cell& target, const Cell& value) const {
  if (target->owner) return write_element(*target, *value);
  if (target->is_known() && (!value->is_known() || (doubts_ > 0 && target->number))) return;
  *target = target->type.empty() ? *copy_of(value) : *converted(value, target->type);
}

Cell Reader::read_unary(Words& words) {
  if (words.empty() || is_spent()) return unknown();
  const std::string& sign = words[0];
  if (std::string_view(" - + ! ~ * ** & ++ -- ").find(' ' + sign + ' ') == kNotFound) {
    ++depth_;
    Cell value = read_suffixes(read_primary(words), words);
    --depth_;
    return value;
  }
  words = words.subspan(1);
  ++depth_;
  Cell value = read_unary(words);
  --depth_;
  if (sign == "-") return operated("-", number(0), value);
  if (sign == "!") return operated("==", number(0), value);
  if (sign == "~") return operated("-", number(-1), value);
  if (sign == "*" && value->buffer && value->buffer->object) return value->buffer->object;
  if (sign == "*" && value->buffer) return element_of(value, number(0));
  if (sign == "&" && value->owner)
    return std::make_shared<Value>(Value{.buffer = value->owner, .first = value->index.value_or(0)});
  value->is_address = sign == "&";
  return value;
}

Cell Reader::read_primary(Words& words) {
  const std::string& word = words[0];
  if (word == "(" || word == "{" || word == "[") return read_bracket(words);
  if (skip(words, "sizeof")) {
    const Words first = words.first(std::min<std::size_t>(1, words.size()));
    const Words operand = take_bracket(words);
    return measure(starts(first, "(") ? operand : first);
  }
  if (skip(words, "new")) {
    while (!words.empty() && words[0] != "[" && words[0] != "(") words = words.subspan(1);
    const std::optional<double> count = starts(words, "[") ? evaluate(take_bracket(words))->number : 1;
    return with_buffer({.shape = count ? std::vector{*count} : std::vector<double>()});
  }
  if (is_name(word) || word == "::") return read_name(words);
  words = words.subspan(1);
  if (is_digit(word[0]) || (word[0] == '.' && word.size() > 1)) return literal(word);
  if (is_script_ && word.size() > 1 && word[0] == '"') return strings_.make(unescaped(word.substr(1, word.size() - 2)));
  Cell text = unknown();
  if (word.size() > 1 && (word[0] == '"' || word[0] == '\'')) text->text = unescaped(word.substr(1, word.size() - 2));
  if (word[0] == '\'' && text->text.size() == 1) text->number = text->text[0];
  return text;
}

// Of a type, a variable, or an element as in *a or a[0].
Cell Reader::measure(Words operand) const {
  if (operand.empty()) return unknown();
  if (operand.back().starts_with('*')) return number(8);
  const Cell variable = find(operand[starts(operand, "*") ? 1 : 0]);
  const std::optional<double> size = size_of(variable && !variable->type.empty() ? variable->type : type_in(operand));
  if (!size) return unknown();
  const bool is_array = variable && operand.size() == 1 && variable->buffer;
  return number(*size * (is_array ? variable->buffer->count(*size).value_or(1) : 1));
}

Cell Reader::read_bracket(Words& words) {
  const bool is_round = words[0] == "(";
  const Words within = inside(words);
  const bool casts = is_round && !within.empty() && !has(within, ",") &&
                     (within.back().starts_with('*') || (is_type(within[0]) && is_name(within.back())));
  if (casts) {
    take_bracket(words);
    const Cell value = read_unary(words);
    return within.back().starts_with('*') ? value : converted(value, type_in(within));
  }
  Cell list = unknown();
  if (starts(within, ".")) {
    // As in {.width = 3, .height = 2}.
    for (const Words each : split(take_bracket(words), ",")) {
      if (each.size() > 3) list->members[each[1]] = copy_of(evaluate(each.subspan(3)));
    }
    return list;
  }
  list->items = read_list(words);
  return is_round && list->items.size() == 1 && within.back() != "," ? list->items[0] : list;
}

std::vector<Cell> Reader::read_list(Words& words) {
  std::vector<Cell> items;
  for (Words within = take_bracket(words); !within.empty() && !is_spent();) {
    items.push_back(read_expression(within));
    while (!within.empty() && !skip(within, ","))
      within = within.subspan(std::max<std::size_t>(1, bracket_length(within)));
  }
  return items;
}

Cell Reader::read_name(Words& words) {
  std::string whole;
  Call call;
  while (!words.empty() && (words[0] == "::" || (is_name(words[0]) && (whole.empty() || whole.ends_with(':'))))) {
    whole += call.name = words[0];
    words = words.subspan(1);
  }
  Cell variable = find(call.name);
  // In a script's function, an assignment makes a variable of that function.
  if (is_script_ && variable && scopes_.size() > 1 && starts(words, "="))
    variable = scopes_.back().variables.try_emplace(call.name, copy_of(variable)).first->second;
  const std::size_t angled = starts(words, "<") && (!variable || !variable->number) ? bracket_length(words) : 0;
  if (angled > 0 && (starts(words.subspan(angled), "(") || starts(words.subspan(angled), "<<<"))) {
    for (const Words argument : split(take_bracket(words), ",", true))
      call.template_arguments.push_back(template_argument(argument));
  }
  if (starts(words, "<<<")) {
    call.name = whole;
    return read_launch(std::move(call), words);
  }
  if (starts(words, "(") && !(variable && variable->is_kernel)) {
    call.arguments = read_list(words);
    return make_call(call);
  }
  if (call.name == "true" || call.name == "false") return number(call.name == "true" ? 1 : 0);
  if (variable) return variable;
  variable = unknown();
  variable->text = call.name;
  return scopes_.back().variables[call.name] = variable;
}

// The compiler will see what is global, but not what is local.
std::string Reader::template_argument(Words words) {
  const auto is_local = [&](const std::string& word) {
    return scopes_.size() > 1 && scopes_.back().variables.contains(word);
  };
  const bool is_worked_out = std::ranges::any_of(words, is_local) || has(words, "*");
  const std::optional<double> value = is_worked_out ? evaluate(words)->number : std::nullopt;
  return value ? std::to_string(std::llround(*value)) : type_in(words);
}

Cell Reader::read_launch(Call call, Words& words) {
  constexpr std::array<std::string_view, 4> kEnd{">", ">", ">", "("};
  const auto end = std::ranges::search(words, kEnd);
  const std::vector<Words> parts = split({words.begin() + 1, end.begin()}, ",");
  words = {end.empty() ? words.end() : end.end() - 1, words.end()};
  if (parts.size() < 2) return unknown();
  note_launch({std::move(call.name),
               std::move(call.template_arguments),
               evaluate(parts[0]),
               evaluate(parts[1]),
               parts.size() > 2 ? evaluate(parts[2]) : number(0),
               read_list(words),
               {}});
  return unknown();
}

Cell Reader::read_member(const Cell& object, Words& words) {
  const std::string& name = words[1];
  words = words.subspan(2);
  const bool asks_buffer =
      object->buffer && (name == "nbytes" || name == "size" || name == "shape" || name == "gpudata");
  const bool is_kernel = object->members.contains(name) && object->members.at(name)->is_kernel;
  if ((starts(words, "(") && !is_kernel) || asks_buffer || name == "itemsize")
    return make_call(
        {.name = name, .arguments = starts(words, "(") ? read_list(words) : std::vector<Cell>(), .object = object});
  // A class's own constants are kept as variables.
  const Cell shared = object->text == "self" && !starts(words, "=") ? find(name) : nullptr;
  Cell member = shared && !object->member(name)->is_known() ? shared : object->member(name);
  if (!member->is_known() && member->text.empty()) member->text = name;
  return member;
}

Cell Reader::read_suffixes(Cell cell, Words& words) {
  while (!words.empty() && !is_spent()) {
    if (words[0] == "[") {
      const Cell index = evaluate(take_bracket(words));
      // A script's keys are kept as variables.
      cell = index->is_string ? scopes_.front().variables.try_emplace(index->text, unknown()).first->second
                              : element_of(cell, index);
    } else if (words[0] == "(") {
      cell = make_call({.arguments = read_list(words), .object = cell});
    } else if (words.size() > 1 && (words[0] == "." || words[0] == "->")) {
      cell = read_member(cell, words);
    } else if (skip(words, "++") || skip(words, "--")) {
      cell->varies = true;
    } else {
      break;
    }
  }
  return cell;
}

Cell Reader::find(const std::string& name) const {
  // A script's function may stand within its caller, and see that one's variables.
  for (const Scope& scope : scopes_ | std::views::reverse) {
    const bool is_seen = is_script_ || &scope == &scopes_.back() || &scope == &scopes_.front();
    if (is_seen && scope.variables.contains(name)) return scope.variables.at(name);
  }
  return nullptr;
}

bool Reader::is_type(const std::string& word) const {
  return !find(word) && (word == "const" || size_of(type_in({&word, 1})));
}

std::optional<double> Reader::size_of(const std::string& type) const {
  if (const std::optional<Element> element = Element::named(type)) return element->size();
  if (sizes_.contains(type)) return sizes_.at(type);
  if (type == "size_t") return 8;
  // Such as uint16_t.
  const std::size_t digits = type.find_first_of("123456789");
  return type.ends_with("_t") && digits != kNotFound ? std::optional(std::strtod(&type[digits], nullptr) / 8)
                                                     : std::nullopt;
}

}  // namespace phasor::lab::host
