#include <algorithm>
#include <utility>

#include "sim/lab/array.h"
#include "sim/lab/host/reader.h"

namespace phasor::lab::host {
namespace {

constexpr std::size_t kDeepestHostCall = 8;
constexpr int kMostRounds = 40;

bool is_qualifier(const std::string& word) {
  constexpr std::string_view kAll =
      " const constexpr static volatile struct class extern inline register typename std :: * ** & && __restrict__ ";
  return kAll.find(' ' + word + ' ') != std::string_view::npos;
}

std::size_t length_through(Words words, std::string_view last) {
  std::size_t at = 0;
  while (at < words.size() && words[at] != last)
    at += words[at] == "(" || words[at] == "{" ? bracket_length(words.subspan(at)) : 1;
  return std::min(words.size(), at + 1);
}

std::size_t length_of_statement(Words words, int depth = 0) {
  if (words.empty() || words[0] == "{" || depth > 100) return bracket_length(words);
  if (words[0] == "do" || words[0] == "try" || words[0] == "else")
    return 1 + length_of_statement(words.subspan(1), depth + 1);
  if (words[0] != "if" && words[0] != "for" && words[0] != "while" && words[0] != "switch" && words[0] != "catch")
    return length_through(words, ";");
  std::size_t length = 1 + bracket_length(words.subspan(1));
  length += length_of_statement(words.subspan(length), depth + 1);
  const bool goes_on = words[0] == "if" && length < words.size() && words[length] == "else";
  return length + (goes_on ? length_of_statement(words.subspan(length), depth + 1) : 0);
}

Words take(Words& words, std::size_t count) { return std::exchange(words, words.subspan(count)).first(count); }

// Where the name is in such as "const float* a[3] = ...". Zero if that is no declaration.
std::size_t place_of_declared(Words words) {
  std::size_t at = 0;
  while (at < words.size() && (is_name(words[at]) || is_qualifier(words[at]) || (at > 0 && words[at] == "<"))) {
    const std::size_t length = words[at] == "<" ? bracket_length(words.subspan(at)) : 1;
    if (length == 0) return 0;
    at += length;
  }
  const bool declares =
      at > 1 && is_name(words[0]) && is_name(words[at - 1]) && words[at - 2] != "::" && words[0] != "delete";
  return declares ? at - 1 : 0;
}

// A row that is written short ends in zeros.
std::vector<double> numbers_in_rows(const Value& list, const std::vector<double>& shape) {
  constexpr double kLongestRow = 1024;
  const auto is_row = [](const Cell& each) { return !each->items.empty(); };
  if (shape.size() != 2 || !(shape[1] >= 1 && shape[1] <= kLongestRow) || list.numbers().empty() ||
      !std::ranges::all_of(list.items, is_row))
    return list.numbers();
  std::vector<double> all;
  for (const Cell& item : list.items) {
    std::vector<double> row = item->numbers();
    row.resize(std::max(row.size(), static_cast<std::size_t>(shape[1])));
    all.insert(all.end(), row.begin(), row.end());
  }
  return all;
}

std::vector<std::string> template_parameters_in(Words head) {
  std::vector<std::string> names;
  if (head[0] != "template") return names;
  for (const Words each : split(inside(head.subspan(1)), ",", true)) {
    const std::vector<Words> sides = split(each, "=");
    if (!sides.empty() && !sides[0].empty()) names.push_back(sides[0].back());
  }
  return names;
}

}  // namespace

void Reader::read_program(std::string_view source) {
  words_ = preprocess(source, [](Words condition) { return Reader().evaluate(condition)->number.value_or(0) != 0; });
  for (Words rest = words_; !rest.empty();) read_top_level(rest);
  if (const auto main = functions_.find("main"); main != functions_.end()) enter(main->second, {.name = "main"});
  for (const auto& [name, function] : functions_) {
    if (name != "main" && has(function.body, "<<<") && function.template_parameters.empty()) enter_alone(function);
  }
}

void Reader::read_script(std::string_view statements) {
  is_script_ = true;
  words_ = words_of(statements);
  read_all(words_);
}

// The insides of a namespace or a struct are at the top level too.
void Reader::read_top_level(Words& words) {
  const auto stop =
      std::ranges::find_if(words, [](const std::string& word) { return word == "{" || word == ";" || word == "}"; });
  const Words head(words.begin(), stop);
  if (stop == words.end() || *stop != "{" || head.empty() || head.back() == "=") {
    const Words whole = take(words, head.empty() ? 1 : length_through(words, ";"));
    if (!has(head, "__global__") && !has(head, "__device__") && !has(head, "__constant__")) read_all(whole);
    return;
  }
  words = words.subspan(head.size());
  const auto opening = std::ranges::find(head, "(");
  if (opening == head.end() && !has(head, "enum")) {
    words = words.subspan(1);
    return;
  }
  const Words body = inside(take(words, bracket_length(words)));
  if (opening == head.end()) {
    read_enumeration(body);
  } else if (opening != head.begin() && !has(head, "__global__")) {
    functions_.try_emplace(
        opening[-1], Function{template_parameters_in(head), split(inside({opening, head.end()}), ",", true), body});
  }
}

void Reader::read_all(Words words) {
  ++depth_;
  while (!words.empty() && !scopes_.back().result && !is_spent()) read_statement(words);
  --depth_;
}

void Reader::read_statement(Words& words) {
  const std::string& first = words[0];
  const bool is_label = words.size() > 1 && words[1] == ":";
  if (first == "case" || is_label) {
    take(words, length_through(words, ":"));
  } else if (first == "do" || first == "try" || first == "else") {
    take(words, 1);
  } else if (first == "{") {
    read_all(inside(take(words, bracket_length(words))));
  } else if (first == "enum" && has(words.first(length_through(words, ";")), "{")) {
    read_enumeration(inside({std::ranges::find(words, "{"), words.end()}));
    take(words, length_through(words, ";"));
  } else if (first == "def" && is_script_ && words.size() > 2) {
    read_definition(words);
  } else if (first == "if") {
    read_if(words);
  } else if (first == "for" || first == "while" || first == "switch" || first == "catch") {
    read_loop(words);
  } else {
    const Words statement = take(words, length_through(words, ";"));
    read_simple(statement.back() == ";" ? statement.first(statement.size() - 1) : statement);
  }
}

void Reader::read_enumeration(Words names) {
  double next = 0;
  for (const Words each : split(names, ",")) {
    if (each.empty()) continue;
    if (each.size() > 2) next = evaluate(each.subspan(2))->number.value_or(next);
    scopes_.back().variables[each[0]] = number(next++);
  }
}

Words Reader::chosen_case(Words body, std::optional<double> value) {
  Words chosen;
  for (Words rest = value ? inside(body) : Words(); !rest.empty();) {
    const bool is_label = rest[0] == "case" || rest[0] == "default";
    const Words part =
        take(rest, is_label ? length_through(rest, ":") : std::max<std::size_t>(1, length_of_statement(rest)));
    if (is_label && (part[0] == "default" ? chosen.empty() : evaluate(part.subspan(1))->number == value)) chosen = rest;
  }
  return chosen.empty() ? body : Words(chosen.begin(), std::ranges::find(chosen, "break"));
}

void Reader::read_if(Words& words) {
  take(words, words.size() > 1 && words[1] == "constexpr" ? 2 : 1);
  const Cell condition = evaluate(inside(take(words, bracket_length(words))));
  const Words yes = take(words, length_of_statement(words));
  const Words no = !words.empty() && words[0] == "else" ? take(words, length_of_statement(words)) : Words();
  const std::optional<double> truth = condition->varies ? std::nullopt : condition->number;
  if (truth) return read_all(*truth != 0 ? yes : no);
  ++doubts_;
  read_all(yes);
  read_all(no);
  --doubts_;
}

// Only a `while` with a known condition goes round again, as one does that rounds up to a power of two.
void Reader::read_loop(Words& words) {
  const std::string& kind = take(words, 1)[0];
  const Words head = inside(take(words, bracket_length(words)));
  const Words body = take(words, length_of_statement(words));
  if (kind == "switch") return read_all(chosen_case(body, evaluate(head)->number));
  if (const std::vector<Words> parts = split(head, ";"); kind == "for" && parts.size() > 1) {
    read_simple(parts[0]);
    const auto equals = std::ranges::find(parts[0], "=");
    if (equals != parts[0].begin() && equals != parts[0].end()) evaluate({equals - 1, equals})->varies = true;
  } else if (const std::vector<Words> sides = split(head, ":");
             kind == "for" && sides.size() == 2 && !sides[0].empty()) {
    const Cell list = evaluate(sides[1]);
    const std::vector<double> values = list->buffer ? list->buffer->values : list->numbers();
    Cell& variable = scopes_.back().variables[sides[0].back()];
    variable = values.empty() ? unknown() : number(values[0]);
    variable->owner = values.empty() ? list->buffer : nullptr;
  }
  const std::size_t before = launches.size();
  const bool may_repeat = kind == "while" && !has(body, "<<<") && !has(body, "break");
  for (int round = 0; round < kMostRounds && launches.size() == before; ++round) {
    const std::optional<double> truth = may_repeat ? evaluate(head)->number : std::nullopt;
    if (truth != 0.0) read_all(body);
    if (truth.value_or(0) == 0) break;
  }
}

// A script's function is also read where it stands, with its defaults, since its caller may be out of sight.
void Reader::read_definition(Words& words) {
  const std::string& name = take(words, 2)[1];
  const std::vector<Words> parameters = split(inside(take(words, bracket_length(words))), ",");
  const Words body = inside(take(words, bracket_length(words)));
  if (scopes_.size() == 1) {
    for (const Words each : parameters) evaluate(each.subspan(std::min<std::size_t>(1, each.size())));
    strings_.unreached = ++unreached_;
    read_all(body);
    strings_.unreached = --unreached_;
  }
  functions_[name] = {{}, parameters, body};
}

void Reader::read_simple(Words words) {
  if (words.empty()) return;
  if (words[0] == "return") {
    // What main returns for, such as a missing argument, is no reason to stop reading.
    const Cell value = evaluate(words.subspan(1));
    if (doubts_ == 0 && scopes_.size() > (is_script_ ? 1 : 2) && words.size() > 1) scopes_.back().result = value;
  } else if (words[0] == "typedef" && words.size() > 2) {
    scopes_.back().aliases[words.back()] = type_in(words.subspan(1, words.size() - 2));
  } else if (words[0] == "using") {
    if (words.size() > 3 && words[2] == "=") scopes_.back().aliases[words[1]] = type_in(words.subspan(3));
  } else if (const std::size_t place = place_of_declared(words); place > 0) {
    const std::string type = type_in(words.first(place));
    for (const Words each : split(words.subspan(place), ",", true)) declare(type, each);
  } else {
    for (const Words each : split(words, ",", true)) evaluate(has(words, "<<<") ? std::exchange(words, {}) : each);
  }
}

void Reader::declare(const std::string& type, Words declarator) {
  while (!declarator.empty() && is_qualifier(declarator[0])) take(declarator, 1);
  if (declarator.empty()) return;
  const std::string& name = take(declarator, 1)[0];
  Buffer array;
  bool is_array = false;
  for (; !declarator.empty() && declarator[0] == "["; is_array = true) {
    const std::optional<double> length = evaluate(inside(take(declarator, bracket_length(declarator))))->number;
    if (length) array.shape.push_back(*length);
  }
  const bool is_assigned = !declarator.empty() && declarator[0] == "=";
  const bool constructs = !declarator.empty() && declarator[0] == "(";
  Cell value = constructs ? make_call({.name = type, .arguments = read_list(declarator)})
                          : copy_of(evaluate(declarator.subspan(is_assigned ? 1 : 0)));
  const bool is_vector = type.find("vector") != std::string::npos;
  // An array of void* has the arguments for cudaLaunchKernel.
  if ((is_array && type != "void") || (is_vector && !value->buffer)) {
    array.values = numbers_in_rows(*value, array.shape);
    if (type == "char" && !declarator.empty() && declarator.back().starts_with('"'))
      array.values = {value->text.c_str(), value->text.c_str() + value->text.size() + 1};
    if (array.shape.empty() && !array.values.empty()) array.shape = {static_cast<double>(array.values.size())};
    if (!declarator.empty()) array.contents = array.values.empty() ? Buffer::Contents::other : Buffer::Contents::listed;
    value = with_buffer(std::move(array));
  } else if (type == "dim3" && value->members.empty()) {
    value = make_call({.name = type, .arguments = value->number ? std::vector{value} : value->items});
  } else if (value->items.size() == 1 && Element::named(type)) {
    value = value->items[0];
  }
  scopes_.back().variables[name] = converted(value, type);
}

// Nothing says what its whole numbers are, so they get sizes that suit each other.
void Reader::enter_alone(const Function& function) {
  const auto is_count = [&](Words parameter) {
    const std::string type = parameter.size() > 1 ? type_in(parameter.first(parameter.size() - 1)) : "";
    const std::optional<Element> element = Element::named(type);
    return !has(parameter, "*") && !has(parameter, "[") &&
           (type == "size_t" || (element && !element->lane().is_real()));
  };
  const auto counts = std::ranges::count_if(function.parameters, is_count);
  Call call;
  for (const Words parameter : function.parameters)
    call.arguments.push_back(is_count(parameter) ? number(counts == 1 ? 256 : (counts < 4 ? 32 : 4)) : unknown());
  ++unreached_;
  enter(function, call);
  --unreached_;
}

// A script's named argument has been assigned to a variable of that name.
Cell Reader::argument_for(Words parameter, std::size_t place, const Function& function, const Call& call) {
  const auto named = [&](Words each) {
    const Cell variable = is_script_ && each.size() > 1 ? find(each[1]) : nullptr;
    return std::ranges::count(call.arguments, variable) > 0 ? variable : nullptr;
  };
  if (Cell own = named(parameter)) return own;
  Cell value = call.argument(place);
  if (std::ranges::count(function.parameters, value, named) > 0) value = unknown();
  const std::vector<Words> sides = split(parameter, "=");
  return sides.size() == 2 && !value->is_known() ? evaluate(sides[1]) : value;
}

Cell Reader::enter(const Function& function, const Call& call) {
  if (scopes_.size() > kDeepestHostCall) return unknown();
  Scope scope;
  for (std::size_t i = 0; i < std::min(function.template_parameters.size(), call.template_arguments.size()); ++i) {
    const Cell value = evaluate(words_of(call.template_arguments[i]));
    scope.aliases[function.template_parameters[i]] = call.template_arguments[i];
    if (value->number) scope.variables[function.template_parameters[i]] = value;
  }
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const Words parameter = function.parameters[i];
    const std::size_t place = place_of_declared(parameter);
    if (place == 0) continue;
    const Cell value = argument_for(parameter, i, function, call);
    const std::string type = type_in(parameter.first(place));
    if (has(function.template_parameters, type)) scope.aliases.try_emplace(type, value->type);
    const bool is_same = has(parameter, "&") || std::exchange(value->is_address, false);
    scope.variables[parameter[place]] =
        is_same ? value : converted(value, scope.aliases.contains(type) ? scope.aliases[type] : type);
  }
  scopes_.push_back(std::move(scope));
  const int doubts = std::exchange(doubts_, 0);
  read_all(function.body);
  doubts_ = doubts;
  const Cell result = scopes_.back().result;
  scopes_.pop_back();
  return result ? result : unknown();
}

std::string Reader::type_in(Words words) const {
  std::string type;
  for (const std::string& word : words) {
    if (is_qualifier(word) && (word != "::" || type.empty())) continue;
    std::string meant = word;
    for (const Scope* scope : {&scopes_.front(), &scopes_.back()}) {
      if (scope->aliases.contains(word)) meant = scope->aliases.at(word);
    }
    type += !type.empty() && is_name(type.substr(type.size() - 1)) && is_name(word) ? ' ' + meant : meant;
  }
  if (type == "unsigned" || type == "uint") return "unsigned int";
  return type.ends_with("long int") || type.ends_with("short int") ? type.substr(0, type.size() - 4) : type;
}

}  // namespace phasor::lab::host
