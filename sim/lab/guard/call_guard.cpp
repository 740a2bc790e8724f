#include "sim/lab/guard/call_guard.h"

#include <algorithm>
#include <ranges>

#include "sim/lab/ptx/parser.h"

namespace phasor::lab {
namespace {

using ptx::Statement;

bool same_sizes(const std::vector<ptx::Variable>& a, const std::vector<ptx::Variable>& b) {
  // The compiler widens a small number to 32 bits in some declarations only.
  const auto size = [](const ptx::Variable& each) { return std::max<std::size_t>(each.bytes, 4); };
  return std::ranges::equal(a, b, {}, size, size);
}

ptx::Function prototype_in(const Statement& directive) {
  const std::string_view text = directive.text;
  return ptx::parse_signature(text.substr(directive.opcode.size(), text.size() - directive.opcode.size() - 1));
}

// Its operands are: (results), callee, (arguments), prototype. All but the callee may be missing.
std::size_t callee_of(const Statement& call) { return call.operands.at(0).starts_with('(') ? 1 : 0; }

}  // namespace

void add_guard_parameters(ptx::Function& function, std::string_view list, std::string_view floor) {
  for (const std::string_view name : {list, floor})
    function.parameters.push_back(ptx::parse_variable(fmt::format(".param .b64 {}", name)));
}

void CallGuard::add_prototype(const Statement& directive) {
  ptx::Function prototype = prototype_in(directive);
  add_guard_parameters(prototype, "_", "_");
  out_.add(".callprototype {};", prototype.signature());
}

void CallGuard::check_scope(std::size_t opening) {
  std::map<std::string, std::string> stored;  // the value of each argument
  bool plain = true;
  parameters_.clear();
  checked_call_ = nullptr;
  for (const Statement& statement : function_.body | std::views::drop(opening + 1)) {
    if (statement.kind == Statement::Kind::open_scope || statement.kind == Statement::Kind::close_scope) return;
    if (statement.operation() == ".param") parameters_.insert(declared_by(statement).name);
    if (statement.operation() == "call") {
      if (!plain || !statement.predicate.empty()) return;
      checked_call_ = &statement;
      return check_call(statement, stored);
    }
    if (statement.opcode.starts_with("st.param") && statement.predicate.empty()) {
      stored[std::string(ptx::words_in(statement.operands.at(0)).at(0))] = statement.operands.at(1);
    } else if (statement.kind == Statement::Kind::instruction) {
      plain = false;
    }
  }
}

void CallGuard::check_call(const Statement& call, const std::map<std::string, std::string>& stored) {
  const std::string& callee = call.operands.at(callee_of(call));
  const ptx::Function* function = context_.module.find_function(callee);
  const auto argument = [&](std::size_t i) {
    const auto found = stored.find(std::string(ptx::words_in(call.operands.at(callee_of(call) + 1)).at(i)));
    if (found == stored.end()) throw Unguardable(call);
    return CheckWriter::Argument{64, found->second};
  };
  if (!function) check_pointer(call, callee);
  if (!function || function->is_defined) {
    uses_list_ = true;
    if (context_.deepest_call == 0) return;
    out_.add("mov.u64 %guard_start, guard_regions; sub.s64 %guard_start, %guard_start, %guard_floor;");
    out_.add("setp.ge.s64 %guard_ok, %guard_start, 0;");
    out_.stop_unless_ok({CheckSite::Kind::recursion, call.line});
  } else if (callee == "vprintf") {
    uses_list_ = true;
    out_.call("check_printf",
              {out_.add_site({CheckSite::Kind::print, call.line}), {64, "%guard_list"}, argument(0), argument(1)});
  } else if (callee == "free") {
    out_.call("check_free", {out_.add_site({CheckSite::Kind::release, call.line}), argument(0)});
  } else if (callee == "__assertfail") {
    out_.stop({CheckSite::Kind::assertion, call.line});
  } else if (callee != "malloc") {
    throw Unguardable("a call of " + callee, call.line);
  }
}

void CallGuard::check_pointer(const Statement& call, const std::string& pointer) {
  const Statement& directive = labelled(function_, call.operands.back(), call);
  if (directive.opcode != ".callprototype") throw Unguardable(call);
  const ptx::Function prototype = prototype_in(directive);
  out_.add("mov.pred %guard_ok, 0;");
  for (const ptx::Function& each : context_.pointed_to) {
    if (same_sizes(each.parameters, prototype.parameters) && same_sizes(each.results, prototype.results))
      out_.add("mov.u64 %guard_start, {}; setp.eq.or.u64 %guard_ok, {}, %guard_start, %guard_ok;", each.name, pointer);
  }
  out_.stop_unless_ok({CheckSite::Kind::call, call.line});
}

void CallGuard::add_call(const Statement& original) {
  if (&original != checked_call_) throw Unguardable(original);
  Statement call = original;
  const std::size_t callee = callee_of(call);
  if (const ptx::Function* function = context_.module.find_function(call.operands[callee]);
      function && !function->is_defined) {
    if (function->name == "malloc") call.operands[callee] = "phasor_guard_malloc";
    return out_.add("{}", text_of(call));
  }
  if (call.operands.size() <= callee + 1 || !call.operands[callee + 1].starts_with('(')) throw Unguardable(call);
  std::string& arguments = call.operands[callee + 1];
  arguments.insert(arguments.size() - 1,
                   fmt::format("{}guard_argument0, guard_argument1", ptx::words_in(arguments).empty() ? "" : ", "));
  out_.add(".param .b64 guard_argument0; st.param.b64 [guard_argument0], %guard_list;");
  out_.add(".param .b64 guard_argument1; st.param.b64 [guard_argument1], %guard_floor;");
  out_.add("{}", text_of(call));
}

}  // namespace phasor::lab
