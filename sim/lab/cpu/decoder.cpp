#include "sim/lab/cpu/decoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/core/text.h"
#include "sim/lab/cpu/lowering.h"
#include "sim/lab/cpu/selection.h"
#include "sim/lab/ptx/parser.h"

namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;
using ptx::Statement;

constexpr auto kLibraryNames = std::to_array<std::string_view>({"vprintf", "malloc", "free", "__assertfail"});

class Decoder {
 public:
  Decoder(const ptx::Function& function, const ptx::Module& module, Code& code) : module_(module), code_(code) {
    for (const ptx::Variable& each : function.results) draft.routine.results.push_back(add_to_frame(each));
    for (const ptx::Variable& each : function.parameters) {
      if (function.is_kernel) {
        add_slot(each);
      } else {
        draft.routine.parameters.push_back(add_to_frame(each));
      }
    }
    for (const Statement& statement : function.body) read(statement);
    draft.instructions.push_back({.kind = Kind::leave, .is_quiet = true});
    resolve_labels();
    draft.routine.frame_bytes = ptx::aligned(draft.routine.frame_bytes, 16);
  }

  Draft draft;

 private:
  // Inline assembly may use one label, or one register, in many pairs of braces.
  struct Scope {
    int outer = Instruction::kNone;
    std::size_t frame_before = 0;
    std::map<std::string, std::size_t> declared{};  // registers, and for such as %r<12> how many
    std::map<std::string, int> labels{};
    std::map<std::string, std::vector<std::string>> tables{};
  };
  struct Jump {
    std::size_t instruction;
    int scope;
    std::string label;
  };
  struct Own {
    int region = 0;
    bool is_in_frame = false;
  };

  [[noreturn]] void refuse() const { throw Unsupported("the PTX instruction " + original_->opcode, original_->line); }

  void add_slot(const ptx::Variable& variable) {
    code_.slots.push_back(static_cast<int>(code_.regions.size()));
    code_.regions.push_back({{variable.name, "a parameter", ptx::Space::parameter, variable.bytes}});
    own_[variable.name] = {code_.slots.back(), false};
  }

  FrameSpan add_to_frame(const ptx::Variable& variable) {
    const FrameSpan span{ptx::aligned(frame_used_, variable.alignment), variable.bytes};
    frame_used_ = span.place + span.bytes;
    draft.routine.frame_bytes = std::max(draft.routine.frame_bytes, frame_used_);
    const auto found = std::ranges::find_if(code_.regions, [&](const Region& each) {
      return each.target.space == ptx::Space::local && each.place == span.place && each.target.bytes == span.bytes;
    });
    own_[variable.name] = {static_cast<int>(found - code_.regions.begin()), true};
    if (found == code_.regions.end())
      code_.regions.push_back({{"", "the thread's local arrays", ptx::Space::local, span.bytes}, span.place});
    return span;
  }

  void read(const Statement& statement) {
    original_ = &statement;
    const std::string_view operation = statement.operation();
    if (statement.kind == Statement::Kind::open_scope) {
      scopes_.push_back({scope_, frame_used_});
      scope_ = static_cast<int>(scopes_.size()) - 1;
    } else if (statement.kind == Statement::Kind::close_scope) {
      frame_used_ = scopes_[scope_].frame_before;
      scope_ = scopes_[scope_].outer;
    } else if (statement.kind == Statement::Kind::label) {
      last_label_ = ptx::words_in(statement.text).at(0);
      scopes_[scope_].labels[last_label_] = static_cast<int>(draft.instructions.size());
    } else if (operation == ".local" || operation == ".param") {
      add_to_frame(ptx::declared_by(statement));
    } else if (operation == ".branchtargets") {
      scopes_[scope_].tables[last_label_] = statement.operands;
    } else if (operation == ".reg") {
      for (const std::string& each : statement.operands) declare_register(each);
    } else if (statement.kind == Statement::Kind::instruction && !is_hint(operation)) {
      for (const Statement& each : lowered(statement)) add(each);
    }
  }

  static bool is_hint(std::string_view operation) {
    return operation.starts_with("prefetch") || operation == "nanosleep" || operation == "pmevent";
  }

  void declare_register(std::string_view text) {
    const std::size_t range = text.find('<');
    scopes_[scope_].declared[std::string(ptx::words_in(text.substr(0, range)).back())] =
        range == kNotFound ? 0 : ptx::number_in(text.substr(range + 1));
  }

  // kNone if it is no register.
  [[nodiscard]] int scope_of(const std::string& name) const {
    if (name == "_" || name == "%carry" || name.starts_with("%lowered")) return 0;
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    int scope = scope_;
    for (; scope != Instruction::kNone; scope = scopes_[scope].outer) {
      const std::map<std::string, std::size_t>& declared = scopes_[scope].declared;
      if (declared.contains(name) ||
          (declared.contains(stem) && ptx::number_in(name.substr(stem.size())) < declared.at(stem)))
        break;
    }
    return scope;
  }

  int constant(Bits value, bool is_in_frame = false) {
    std::vector<Routine::Constant>& all = draft.routine.constants;
    const auto [found, is_new] = constants_.try_emplace({value, is_in_frame}, draft.routine.registers);
    if (is_new) all.push_back({draft.routine.registers++, value, is_in_frame});
    return found->second;
  }

  // The register that has this operand's value. A number is read as that type.
  int register_of(const std::string& operand, Type type) {
    if (const int scope = scope_of(operand); scope != Instruction::kNone) {
      const auto [found, is_new] = registers_.try_emplace({scope, operand}, draft.routine.registers);
      draft.routine.registers += is_new ? 1 : 0;
      return found->second;
    }
    if (operand == "WARP_SZ") return constant(kWarp);
    if (is_digit(operand[0]) || operand[0] == '-')
      return constant(ptx::literal_bits(operand, type.is_real() ? std::optional(type.format()) : std::nullopt));
    if (const std::optional<Special> special = special_named(operand)) {
      Instruction reading{.kind = Kind::special, .registers = {draft.routine.registers++}, .results = 1, .operands = 1};
      reading.modifiers.variant = static_cast<unsigned>(*special);
      reading.is_quiet = true;
      append(reading);
      return reading.registers[0];
    }
    const auto [symbol, offset] = split_address(operand);
    if (const auto own = own_.find(symbol); own != own_.end())
      return constant(address_of(own->second.region) + offset, own->second.is_in_frame);
    if (const std::optional<Bits> address = address_of_symbol(module_, code_, symbol))
      return constant(*address + offset);
    throw Unsupported(fmt::format("{} in the PTX instruction {}", operand, original_->opcode), original_->line);
  }

  // Of such as "%rd1+-8".
  static std::pair<std::string, std::int64_t> split_address(const std::string& text) {
    const std::size_t sign = text.find_first_of("+-", 1);
    if (sign == kNotFound) return {text, 0};
    return {text.substr(0, sign), ptx::literal_bits(text.substr(text[sign] == '+' ? sign + 1 : sign))};
  }

  void take(Instruction& instruction, const std::string& operand, Type type) {
    for (const std::string& part : parts_of(operand)) {
      if (std::cmp_equal(instruction.operands, instruction.registers.size())) refuse();
      instruction.registers[instruction.operands++] = register_of(part, type);
    }
  }

  void take_results(Instruction& instruction, const std::string& operand) {
    take(instruction, operand, {});
    instruction.results = instruction.operands;
  }

  void take_access(Instruction& access, const Statement& statement) {
    auto operand = statement.operands.begin();
    if (!operand->starts_with('[')) take_results(access, *operand++);
    const auto [base, offset] = split_address(parts_of(*operand++).at(0));
    access.offset = offset;
    // A shared variable that is named with no space is meant generically.
    const std::optional<Bits> address = address_of_symbol(module_, code_, base);
    if (address && *address < address_of(1)) access.space = ptx::Space::shared;
    take(access, base, {});
    for (; operand != statement.operands.end(); ++operand) take(access, *operand, access.modifiers.type);
  }

  [[nodiscard]] std::vector<FrameSpan> spans_of(const std::string& list) const {
    std::vector<FrameSpan> spans;
    for (const std::string& name : parts_of(list)) {
      if (!own_.contains(name) || !own_.at(name).is_in_frame) refuse();
      const Region& region = code_.regions[own_.at(name).region];
      spans.push_back({region.place, region.target.bytes});
    }
    return spans;
  }

  // Its operands are: (results), callee, (arguments), prototype. All but the callee may be missing.
  void take_call(Instruction& instruction, const Statement& statement) {
    auto operand = statement.operands.begin();
    Call call;
    if (operand->starts_with('(')) call.results = spans_of(*operand++);
    const std::string& callee = *operand++;
    if (operand != statement.operands.end() && operand->starts_with('(')) call.arguments = spans_of(*operand);
    if (const ptx::Function* function = module_.find_function(callee)) {
      call.routine = static_cast<int>(function - module_.functions.data());
    } else if (scope_of(callee) != Instruction::kNone) {
      take(instruction, callee, {});
    } else {
      const auto known = std::ranges::find(kLibraryNames, callee);
      if (known == kLibraryNames.end()) throw Unsupported("a call of " + demangled(callee), statement.line);
      instruction.kind = Kind::library;
      instruction.modifiers.variant = known - kLibraryNames.begin();
    }
    instruction.target = static_cast<int>(code_.calls.size());
    code_.calls.push_back(std::move(call));
  }

  // Only __syncthreads and its kin: barrier 0, with no count of threads.
  void take_barrier(Instruction& barrier, const std::vector<std::string>& operands) {
    const bool reduces = barrier.modifiers.variant != static_cast<unsigned>(Barrier::wait);
    if (operands.size() != (reduces ? 3 : 1) || operands[reduces ? 1 : 0] != "0") refuse();
    if (!reduces) return;
    take_results(barrier, operands[0]);
    take(barrier, operands[2], {});
  }

  void take_operands(Instruction& instruction, const Statement& statement) {
    const std::vector<std::string>& operands = statement.operands;
    const Kind kind = instruction.kind;
    if (kind == Kind::load || kind == Kind::store || kind == Kind::atomic) return take_access(instruction, statement);
    if (kind == Kind::call) return take_call(instruction, statement);
    if (kind == Kind::barrier) return take_barrier(instruction, operands);
    if (kind == Kind::branch || kind == Kind::table) {
      if (kind == Kind::table) take(instruction, operands.at(0), {});
      return jumps_.push_back({draft.instructions.size(), scope_, operands.back()});
    }
    const bool converts = statement.operation() == "cvt" || kind == Kind::texture;
    for (const std::string& operand : operands) {
      if (instruction.operands == 0 && statement.operation() != "bar") {
        take_results(instruction, operand);
      } else {
        take(instruction, operand, converts ? instruction.modifiers.from : instruction.modifiers.type);
      }
    }
    if (kind == Kind::texture && (operands.size() != 2 || instruction.results != 4)) refuse();
  }

  void add(const Statement& statement) {
    Opcode opcode(statement.opcode);
    std::optional<Instruction> instruction = select(opcode);
    if (!instruction) refuse();
    if (!statement.predicate.empty()) {
      instruction->negated = statement.predicate.starts_with('!');
      instruction->guard = register_of(statement.predicate.substr(instruction->negated ? 1 : 0), {});
    }
    if (instruction->kind == Kind::branch && statement.predicate.empty()) instruction->is_quiet = true;
    const std::optional<Special> special = opcode.is("mov") ? special_named(statement.operands.at(1)) : std::nullopt;
    if (special) {
      instruction->kind = Kind::special;
      instruction->modifiers.variant = static_cast<unsigned>(*special);
      instruction->is_quiet = false;
      take_results(*instruction, statement.operands[0]);
    } else {
      take_operands(*instruction, statement);
    }
    if (statement.opcode == "add.s64" || statement.opcode == "add.s32") {
      const std::string& addend = statement.operands.at(2);
      if (is_digit(addend[0]) || addend[0] == '-')
        instruction->offset = static_cast<std::int64_t>(ptx::literal_bits(addend));
    }
    append(*instruction);
  }

  void append(Instruction instruction) {
    instruction.line = original_->line;
    instruction.in_library = original_->in_library;
    draft.instructions.push_back(instruction);
  }

  [[nodiscard]] const Scope& scope_with(const std::string& label, int scope) const {
    while (scope > 0 && !scopes_[scope].labels.contains(label)) scope = scopes_[scope].outer;
    return scopes_[scope];
  }

  void resolve_labels() {
    for (const auto& [place, scope, label] : jumps_) {
      Instruction& jump = draft.instructions[place];
      jump.target = scope_with(label, scope).labels.at(label);
      if (jump.kind != Kind::table) continue;
      jump.target = static_cast<int>(draft.tables.size());
      std::vector<int>& table = draft.tables.emplace_back();
      for (const std::string& each : scope_with(label, scope).tables.at(label))
        table.push_back(scope_with(each, scope).labels.at(each));
    }
  }

  const ptx::Module& module_;
  Code& code_;
  const Statement* original_ = nullptr;
  std::vector<Scope> scopes_{1};
  int scope_ = 0;
  std::string last_label_;
  std::vector<Jump> jumps_;
  std::size_t frame_used_ = 0;
  std::map<std::pair<int, std::string>, int> registers_;  // by their scopes and names
  std::map<std::pair<Bits, bool>, int> constants_;
  std::map<std::string, Own> own_;
};

}  // namespace

Draft decode_function(const ptx::Function& function, const ptx::Module& module, Code& code) {
  return Decoder(function, module, code).draft;
}

std::optional<Bits> address_of_symbol(const ptx::Module& module, const Code& code, std::string_view symbol) {
  if (const auto found = code.variables.find(std::string(symbol)); found != code.variables.end())
    return found->second < kSharedRegions ? narrow_address_of(found->second) : address_of(found->second);
  const ptx::Function* function = module.find_function(symbol);
  return function ? std::optional(address_of(kFunctionRegion) + (function - module.functions.data())) : std::nullopt;
}

}  // namespace phasor::lab::cpu
