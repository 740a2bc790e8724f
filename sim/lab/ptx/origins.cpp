#include "sim/lab/ptx/origins.h"

#include <ranges>
#include <utility>

namespace phasor::lab {
namespace {

// Several for a vector. A store's first operand is an address, and gives none.
std::vector<std::string_view> written_by(const ptx::Statement& statement) {
  const bool writes = statement.kind == ptx::Statement::Kind::instruction && statement.operands.size() > 1 &&
                      !statement.operands[0].starts_with('[');
  return writes ? ptx::words_in(statement.operands[0]) : std::vector<std::string_view>();
}

}  // namespace

void Origins::Value::include(const Value& other) {
  names.insert(other.names.begin(), other.names.end());
  number = number || other.number;
  lost = lost || other.lost;
}

Origins::Origins(const ptx::Function& function, std::set<std::string> names) : names_(std::move(names)) {
  for (const ptx::Statement& statement : function.body) {
    for (const std::string_view name : written_by(statement)) registers_.emplace(name, Value{});
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (const ptx::Statement& statement : function.body) {
      for (const std::string_view name : written_by(statement)) {
        Value& value = registers_.find(name)->second;
        const Value before = value;
        value.include(result_of(statement));
        changed = changed || value != before;
      }
    }
  }
}

std::set<std::string> Origins::of(const std::string& operand) const {
  const Value value = value_of(operand);
  return value.number || value.lost ? std::set<std::string>() : value.names;
}

Origins::Value Origins::value_of(std::string_view operand) const {
  const std::vector<std::string_view> words = ptx::words_in(operand);
  if (operand.starts_with('{')) {
    Value packed{.number = true};
    for (const std::string_view word : words) packed = mixture(packed, value_of(word));
    return packed;
  }
  const std::string name(words.empty() ? "" : words[0]);
  if (names_.contains(name)) return {.names = {name}};
  const auto found = registers_.find(name);
  return found != registers_.end() ? found->second : Value{.number = true};
}

Origins::Value Origins::sum(const Value& a, const Value& b) {
  if (a.is_unset() || b.is_unset()) return {};
  Value result{a.names, a.number && b.number, a.lost || b.lost || (!a.names.empty() && !b.names.empty())};
  result.names.insert(b.names.begin(), b.names.end());
  return result;
}

Origins::Value Origins::mixture(const Value& a, const Value& b) {
  return {.number = true, .lost = a.lost || b.lost || !a.names.empty() || !b.names.empty()};
}

Origins::Value Origins::result_of(const ptx::Statement& instruction) const {
  const std::string_view operation = instruction.operation();
  const std::vector<std::string>& operands = instruction.operands;
  if (operands[1].starts_with('[')) {
    const std::vector<std::string_view> address = ptx::words_in(operands[1]);
    const std::string array = array_behind(address.at(0), address.size() > 1 ? ptx::number_in(address[1]) : 0);
    return names_.contains(array) && !operands[0].starts_with('{') ? Value{.names = {array}} : Value{.number = true};
  }
  if (operation == "setp" || operation == "set" || operation == "isspacep") return {.number = true};
  const auto operand = [&](std::size_t i) { return value_of(operands.at(i)); };
  if (!operands[0].starts_with('{')) {
    if (operation == "mov" || operation == "cvta" || operation == "cvt") return operand(1);
    // What is subtracted might be a pointer that came from memory, unless it is written out.
    if (operation == "add" || (operation == "sub" && !registers_.contains(operands.at(2)) && operand(2).number))
      return sum(operand(1), operand(2));
    if (operation == "mad") return sum(mixture(operand(1), operand(2)), operand(3));
    if (operation == "selp") {
      Value either = operand(1);
      either.include(operand(2));
      return either;
    }
  }
  Value result{.number = true};
  for (const std::string& each : operands | std::views::drop(1)) result = mixture(result, value_of(each));
  return result;
}

}  // namespace phasor::lab
