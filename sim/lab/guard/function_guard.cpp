#include "sim/lab/guard/function_guard.h"

#include <algorithm>
#include <ranges>

#include "sim/lab/guard/call_guard.h"
#include "sim/lab/ptx/origins.h"
#include "sim/lab/ptx/parser.h"

namespace phasor::lab {
namespace {

using ptx::Statement;

constexpr std::size_t kMostTargets = 4;  // that are checked in line; past that, the list is quicker to compile

// The function's local arrays, and those of its parameters that it uses by their address.
Targets own_variables(const ptx::Function& function) {
  Targets own;
  for (const Statement& statement : function.body) {
    if (statement.operation() == ".local") {
      const ptx::Variable variable = declared_by(statement);
      if (own.contains(variable.name)) throw Unguardable(statement);
      own[variable.name] = {variable.name, "the thread's local arrays", ptx::Space::local, variable.bytes};
    }
    if (statement.operation() != "mov") continue;
    const auto parameter = std::ranges::find(function.parameters, statement.operands.back(), &ptx::Variable::name);
    if (parameter == function.parameters.end() || parameter->space != ptx::Space::parameter) continue;
    own[parameter->name] = {parameter->name, "a parameter",
                            function.is_kernel ? ptx::Space::parameter : ptx::Space::local, parameter->bytes};
  }
  return own;
}

class FunctionGuard {
 public:
  FunctionGuard(const ptx::Function& function, const Targets& arrays, GuardContext& context)
      : function_(function),
        context_(context),
        own_(own_variables(function)),
        visible_(joined({&context.variables, &own_, &arrays})),
        origins_(function, {std::views::keys(visible_).begin(), std::views::keys(visible_).end()}),
        out_(context.sites) {}

  ptx::Function guarded() {
    // The prologue follows the declarations, since it uses their names.
    const std::vector<Statement>& body = function_.body;
    std::size_t i = 0;
    for (; i < body.size() && body[i].kind == Statement::Kind::directive; ++i) {
      if (body[i].operation() == ".local") {
        out_.add("{}", body[i].text);
      } else {
        copy_directive(body[i]);
      }
    }
    const std::string declarations = out_.take_text();
    for (; i < body.size(); ++i) guard_statement(i);
    out_.add_stop();
    const std::string instructions = out_.take_text();
    add_prologue();
    ptx::Function result = function_;
    result.body = {{.text = declarations + out_.take_text() + instructions}};
    if (!result.is_kernel) add_guard_parameters(result, "guard_list", "guard_floor");
    return result;
  }

 private:
  static Targets joined(std::initializer_list<const Targets*> parts) {
    Targets all;
    for (const Targets* part : parts) all.insert(part->begin(), part->end());
    return all;
  }

  void add_prologue() {
    out_.declare_registers();
    out_.add("mov.u64 %guard_value, 0;");
    if (!uses_list_ && !calls_.uses_list()) return;
    const bool is_kernel = function_.is_kernel;
    out_.add("{}", is_kernel ? "mov.u64 %guard_list, 0;"
                             : "ld.param.u64 %guard_list, [guard_list]; ld.param.u64 %guard_floor, [guard_floor];");
    std::vector<Target> regions;
    for (const Target& target : (is_kernel ? visible_ : own_) | std::views::values) {
      if (target.space != ptx::Space::parameter) regions.push_back(target);
    }
    // The last is looked at first.
    std::ranges::stable_partition(regions, [](const Target& target) { return !target.is_array(); });
    out_.add_regions(regions, is_kernel && context_.module.find_function("malloc"));
    if (is_kernel)
      out_.add("mov.u64 %guard_floor, guard_regions; sub.s64 %guard_floor, %guard_floor, {};", context_.deepest_call);
  }

  void guard_statement(std::size_t index) {
    const Statement& statement = function_.body[index];
    if (statement.kind == Statement::Kind::directive) return copy_directive(statement);
    if (statement.kind == Statement::Kind::open_scope) calls_.check_scope(index);
    if (statement.kind != Statement::Kind::instruction || is_harmless(statement)) return out_.add("{}", statement.text);
    if (statement.operation() == "call") return calls_.add_call(statement);
    if (statement.operation() == "prefetch" || statement.operation() == "prefetchu") return;  // mere hints
    const std::string& predicate = statement.predicate;
    if (!predicate.empty())
      out_.add("@{} bra guard_skip{};", predicate.starts_with('!') ? predicate.substr(1) : '!' + predicate, index);
    const std::string text = check_instruction(statement);
    if (!predicate.empty()) out_.add("guard_skip{}:", index);
    out_.add("{}", text);
  }

  void copy_directive(const Statement& directive) {
    const std::string_view name = directive.operation();
    if (name == ".callprototype") return calls_.add_prototype(directive);
    if (name != ".reg" && name != ".param" && name != ".pragma" && name != ".branchtargets")
      throw Unguardable(directive);
    out_.add("{}", directive.text);
  }

  // Returns what is to follow the check.
  std::string check_instruction(const Statement& instruction) {
    if (const std::optional<Access> access = access_of(instruction)) return check_access(instruction, *access);
    if (const std::optional<std::string> mask = warp_mask_of(instruction)) {
      if (*mask == "-1") return instruction.text;
      out_.add("mov.b32 %guard_at32, {}; cvt.u64.u32 %guard_value, %guard_at32;", *mask);
      out_.add("mov.u32 %guard_offset32, %lanemask_eq; and.b32 %guard_at32, %guard_at32, %guard_offset32;");
      out_.add("setp.ne.u32 %guard_ok, %guard_at32, 0;");
      out_.stop_unless_ok({CheckSite::Kind::warp_mask, instruction.line});
      return instruction.text;
    }
    if (instruction.operation() == "tex") return check_texture(instruction);
    if (instruction.operation() == "brx") {
      out_.add("setp.lt.u32 %guard_ok, {}, {};", instruction.operands.at(0),
               labelled(function_, instruction.operands.at(1), instruction).operands.size());
      out_.stop_unless_ok({CheckSite::Kind::jump, instruction.line});
      return instruction.text;
    }
    if (instruction.opcode != "trap" && instruction.opcode != "brkpt") throw Unguardable(instruction);
    out_.stop({CheckSite::Kind::trap, instruction.line});
    return "";
  }

  // The GPU keeps any coordinates within a texture, so only the handle can be wrong.
  std::string check_texture(const Statement& instruction) {
    out_.add("mov.pred %guard_ok, 0;");
    const auto [first, end] = context_.textures.equal_range(texture_axes_of(instruction));
    for (const auto& [axes, handle] : std::ranges::subrange(first, end))
      out_.add("setp.eq.or.u64 %guard_ok, {}, {}, %guard_ok;", ptx::words_in(instruction.operands.at(1)).at(0), handle);
    out_.stop_unless_ok({CheckSite::Kind::texture, instruction.line});
    return instruction.text;
  }

  std::string check_access(const Statement& instruction, const Access& access) {
    if (access.space == ptx::Space::parameter && is_parameter(access.base)) return instruction.text;
    const auto variable = visible_.find(access.base);
    out_.find_address(access, variable == visible_.end() ? nullptr : &variable->second);
    std::vector<Target> targets;
    for (const std::string& name : origins_.of(access.base)) targets.push_back(visible_.at(name));
    const bool known =
        !targets.empty() && targets.size() <= kMostTargets &&
        std::ranges::all_of(targets, [&](const Target& each) { return (bit_of(each.space) & access.spaces()) != 0; });
    uses_list_ = uses_list_ || !known;
    std::string text =
        known ? out_.check_against(targets, access, instruction) : out_.check_against_list(access, instruction);
    if (context_.tracing && access.kind != CheckSite::Kind::read && !access.is_narrow()) out_.note_write(access);
    return text;
  }

  // Of this function or of a call that it makes. The assembler places those itself.
  [[nodiscard]] bool is_parameter(const std::string& name) const {
    return std::ranges::count(function_.parameters, name, &ptx::Variable::name) > 0 ||
           std::ranges::count(function_.results, name, &ptx::Variable::name) > 0 || calls_.has_parameter(name);
  }

  const ptx::Function& function_;
  GuardContext& context_;
  Targets own_;
  Targets visible_;
  Origins origins_;
  CheckWriter out_;
  CallGuard calls_{function_, context_, out_};
  bool uses_list_ = false;
};

}  // namespace

ptx::Function guard_function(const ptx::Function& function, const Targets& arrays, GuardContext& context) {
  return FunctionGuard(function, arrays, context).guarded();
}

}  // namespace phasor::lab
