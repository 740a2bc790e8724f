#include "sim/lab/cpu/lowering.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/core/text.h"
#include "sim/lab/cpu/opcode.h"

namespace phasor::lab::cpu {
namespace {

using Operands = std::vector<std::string>;

constexpr const char* kCarry = "%carry";

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != kNotFound; at += by.size()) text.replace(at, part.size(), by);
  return text;
}

class Lowering {
 public:
  explicit Lowering(const ptx::Statement& original) : original_(original) { lower(original.opcode, original.operands); }

  std::vector<ptx::Statement> statements;

 private:
  void lower(const std::string& name, Operands operands) {
    for (std::string& operand : operands) {
      if (operand.starts_with('!')) operand = result("not.pred", {operand.substr(1)});
    }
    // A cluster is one block.
    if (name.starts_with("barrier.cluster.arrive")) return;
    if (name.starts_with("barrier.cluster.wait")) return lower("bar.sync", {"0"});
    Opcode opcode(name);
    const bool has_pair = std::ranges::any_of(opcode.types, &Type::is_pair);
    if (opcode.is("mov") && operands.at(0).starts_with('{')) return unpack(opcode.type(), operands);
    if (opcode.is("mov") && operands.at(1).starts_with('{'))
      return pack(opcode.type(), operands[0], parts_of(operands[1]));
    if (has_pair && !opcode.is_one_of({"atom", "red", "tex"})) return split_pair(name, opcode, operands);
    if (opcode.is("set")) return set(name, opcode, operands);
    if (opcode.is("setp") && (operands.size() > 3 || parts_of(operands[0]).size() > 1)) return combine(name, operands);
    if (opcode.is("slct")) {
      const bool real = opcode.type(1).is_real();
      const std::string test = real ? (opcode.take("ftz") ? "setp.ge.ftz.f32" : "setp.ge.f32") : "setp.ge.s32";
      return lower("selp.b64", {operands[0], operands.at(1), operands.at(2), result(test, {operands.at(3), "0"})});
    }
    if (opcode.is_one_of({"addc", "subc", "madc"}) || opcode.take("cc")) return carry(Opcode(name), operands);
    ptx::Statement& statement = statements.emplace_back(original_);
    statement.opcode = name;
    statement.operands = std::move(operands);
  }

  // In a register of our own.
  std::string result(const std::string& name, Operands inputs) {
    const std::string own = fmt::format("%lowered{}", temporaries_++);
    inputs.insert(inputs.begin(), own);
    lower(name, std::move(inputs));
    return own;
  }

  void unpack(Type whole, const Operands& operands) {
    const Operands parts = parts_of(operands[0]);
    const std::string value = result(fmt::format("mov.b{}", 8 * whole.bytes), {operands.at(1)});
    for (std::size_t i = 0; i < parts.size(); ++i)
      lower("shr.b64", {parts[i], value, std::to_string(i * 8 * whole.bytes / parts.size())});
  }

  void pack(Type whole, const std::string& into, const Operands& parts) {
    const std::size_t width = std::size_t{8} * whole.bytes / parts.size();
    std::string value = parts[0];
    for (std::size_t i = 1; i < parts.size(); ++i)
      value = result("bfi.b64", {parts[i], value, std::to_string(i * width), std::to_string(width)});
    lower("mov.b64", {into, value});
  }

  void split_pair(const std::string& name, const Opcode& opcode, const Operands& operands) {
    std::string single = replaced(name, "x2", "");
    if (opcode.is("set")) single = replaced(replaced(single, ".u32", ".u16"), ".s32", ".s16");
    Operands low(operands.begin() + 1, operands.end());
    Operands high = low;
    if (opcode.is("cvt")) {
      high = {operands.at(1)};
      low = {operands.at(2)};
    } else {
      const std::size_t values = opcode.is_one_of({"set", "setp"}) ? 2 : high.size();
      for (std::size_t i = 0; i < values; ++i) high.at(i) = result("shr.b32", {low.at(i), "16"});
    }
    const Operands halves{result(single, low), result(single, high)};
    if (!opcode.is("setp")) return pack({}, operands[0], halves);
    for (std::size_t i = 0; const std::string& predicate : parts_of(operands[0]))
      lower("mov.pred", {predicate, halves.at(i++)});
  }

  // Such as set.lt.u32.f32, which gives all ones, or for a real 1.
  void set(const std::string& name, const Opcode& opcode, const Operands& operands) {
    const std::size_t last = name.rfind('.');
    const std::string test = "setp" + name.substr(3, name.rfind('.', last - 1) - 3) + name.substr(last);
    const Type type = opcode.type();
    const std::string yes = type.is_real() ? std::to_string(to_bits(type.format(), {1})) : "-1";
    lower("selp.b32", {operands[0], yes, "0", result(test, {operands.begin() + 1, operands.end()})});
  }

  // Such as setp.lt.and.s32 p|q, a, b, c, in which q has the opposite test.
  void combine(std::string name, const Operands& operands) {
    std::string logic = "and.pred";
    for (const std::string word : {"and", "or", "xor"}) {
      const std::string dotted = fmt::format(".{}.", word);
      if (name.find(dotted) != kNotFound) logic = word + ".pred";
      name = replaced(name, dotted, ".");
    }
    const std::string other = result("mov.pred", {operands.size() > 3 ? operands[3] : "1"});
    std::string test = result(name, {operands.at(1), operands.at(2)});
    for (const std::string& predicate : parts_of(operands[0])) {
      lower(logic, {predicate, test, other});
      test.insert(0, "!");
    }
  }

  void carry(Opcode opcode, const Operands& operands) {
    const std::string type = fmt::format(".{}{}", opcode.type().kind, 8 * opcode.type().bytes);
    const bool multiplies = opcode.is_one_of({"mad", "madc"});
    const std::string first =
        multiplies ? result((opcode.take("hi") ? "mul.hi" : "mul.lo") + type, {operands.at(1), operands.at(2)})
                   : operands.at(1);
    const std::string& second = operands.back();
    const std::string before = opcode.operation.ends_with('c') ? kCarry : "0";
    const bool subtracts = opcode.is_one_of({"sub", "subc"});
    const std::string step = subtracts ? "sub.u64" : "add.u64";
    const std::string sum = result(step, {result(step, {first, second}), before});
    if (opcode.take("cc"))
      lower(fmt::format("{}.u{}", subtracts ? "borrow" : "carry", 8 * opcode.type().bytes),
            {kCarry, first, second, before});
    lower("mov.b64", {operands[0], sum});
  }

  const ptx::Statement& original_;
  int temporaries_ = 0;
};

}  // namespace

std::vector<ptx::Statement> lowered(const ptx::Statement& instruction) { return Lowering(instruction).statements; }

std::vector<std::string> parts_of(std::string_view operand) {
  std::vector<std::string> parts(1);
  for (const char letter : operand) {
    if (letter == ',' || letter == '|') {
      parts.emplace_back();
    } else if (letter > ' ' && std::string_view("{}()[]").find(letter) == kNotFound) {
      parts.back() += letter;
    }
  }
  std::erase(parts, "");
  return parts;
}

}  // namespace phasor::lab::cpu
