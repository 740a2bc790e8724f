#include "sim/lab/guard/check_writer.h"

#include <fmt/ranges.h>

#include "sim/lab/trace.h"

namespace phasor::lab {

using ptx::Space;

std::string text_of(const ptx::Statement& instruction) {
  return fmt::format("{}{} {} {};", instruction.predicate.empty() ? "" : "@", instruction.predicate, instruction.opcode,
                     fmt::join(instruction.operands, ", "));
}

CheckWriter::Argument CheckWriter::add_site(CheckSite site) {
  if (sites_.size() > FaultReport::kFactMask) throw Unguardable("so many instructions", site.line);
  sites_.push_back(std::move(site));
  return {32, std::to_string(sites_.size() - 1)};
}

void CheckWriter::call(std::string_view function, const std::vector<Argument>& arguments) {
  std::vector<std::string> names;
  add("{{");
  for (const auto& [bits, value] : arguments) {
    names.push_back(fmt::format("guard_argument{}", names.size()));
    add(".param .b{0} {1}; st.param.b{0} [{1}], {2};", bits, names.back(), value);
  }
  add("call phasor_guard_{}, ({});\n}}", function, fmt::join(names, ", "));
}

void CheckWriter::stop_unless_ok(CheckSite site) {
  add("mov.u32 %guard_site, {}; @!%guard_ok bra guard_stop;", add_site(std::move(site)).value);
  stops_ = true;
}

void CheckWriter::stop(CheckSite site) {
  add("mov.pred %guard_ok, 0;");
  stop_unless_ok(std::move(site));
}

// Into %guard_start, as an access to this space would have it.
void CheckWriter::find_start(const Target& target, Space space) {
  if (target.symbol.empty()) return add("mov.u64 %guard_start, {};", target.address);
  if (target.is_array())
    return add("ld.param.u64 %guard_start, [{}]; sub.s64 %guard_start, %guard_start, {};", target.symbol,
               target.bytes_before);
  add("mov.u64 %guard_start, {};", target.symbol);
  if (space == Space::generic) add("cvta.{}.u64 %guard_start, %guard_start;", name_of(target.space));
}

void CheckWriter::find_address(const Access& access, const Target* variable) {
  if (variable) find_start(*variable, access.space);
  const std::string base = variable ? "%guard_start" : access.base;
  const std::string offset = access.offset.empty() ? "0" : access.offset;
  if (!access.is_narrow()) return add("add.s64 %guard_at64, {}, {};", base, offset);
  // cvt takes a register of either width.
  add("cvt.u32.u32 %guard_at32, {}; add.s32 %guard_at32, %guard_at32, {};", base, offset);
  add("cvt.u64.u32 %guard_at64, %guard_at32;");
}

std::string CheckWriter::check_against(const std::vector<Target>& targets, const Access& access,
                                       ptx::Statement instruction) {
  const int bits = access.is_narrow() ? 32 : 64;
  add("mov.pred %guard_ok, 0;");
  for (const Target& target : targets) {
    find_start(target, access.space);
    add("cvt.u{0}.u64 %guard_offset{0}, %guard_start; sub.s{0} %guard_offset{0}, %guard_at{0}, %guard_offset{0};",
        bits);
    if (target.bytes >= access.bytes)
      add("setp.le.or.u{0} %guard_ok, %guard_offset{0}, {1}, %guard_ok;", bits, target.bytes - access.bytes);
  }
  if (targets.size() == 1) {
    add("cvt.s64.s{0} %guard_value, %guard_offset{0};", bits);
  } else {
    add("mov.u64 %guard_value, %guard_at64;");
  }
  add("cvt.u32.u64 %guard_offset32, %guard_at64; and.b32 %guard_offset32, %guard_offset32, {};", access.bytes - 1);
  add("setp.eq.and.u32 %guard_ok, %guard_offset32, 0, %guard_ok;");
  stop_unless_ok(
      {access.kind, instruction.line, access.bytes, targets.size() == 1 ? std::optional(targets[0]) : std::nullopt});
  instruction.operands[access.operand] = fmt::format("[%guard_at{}]", bits);
  return text_of(instruction);
}

// The list has generic addresses, so an access to a narrow space becomes a generic one.
std::string CheckWriter::check_against_list(const Access& access, ptx::Statement instruction) {
  if (access.space == Space::parameter) throw Unguardable(instruction);
  if (access.is_narrow()) {
    add("cvta.{}.u64 %guard_at64, %guard_at64;", name_of(access.space));
    const std::size_t start = instruction.opcode.find(fmt::format(".{}", name_of(access.space)));
    instruction.opcode.erase(start, instruction.opcode.find('.', start + 1) - start);
  }
  call("check", {add_site({access.kind, instruction.line, access.bytes}),
                 {64, "%guard_list"},
                 {64, "%guard_at64"},
                 {32, std::to_string(access.bytes)},
                 {32, std::to_string(access.spaces())}});
  instruction.operands[access.operand] = "[%guard_at64]";
  return text_of(instruction);
}

void CheckWriter::note_write(const Access& access) {
  const std::uint32_t marks = Writer::kSeveral | (access.kind == CheckSite::Kind::atomic ? 0 : Writer::kUnguarded);
  call("note_write", {{64, "%guard_at64"}, {32, std::to_string(access.bytes)}, {32, std::to_string(marks)}});
}

void CheckWriter::declare_registers() {
  add(".reg .b64 %guard_at64, %guard_offset64, %guard_start, %guard_value, %guard_list, %guard_floor;");
  add(".reg .b32 %guard_at32, %guard_offset32, %guard_site;\n.reg .pred %guard_ok;");
}

void CheckWriter::add_regions(const std::vector<Target>& targets, bool with_heap) {
  // Even with no regions, the array's address says how deep the stack is.
  add(".local .align 8 .b8 guard_regions[{}];", (targets.size() + 1) * sizeof(Region));
  std::size_t at = 0;
  const auto push = [&](const Target& target, std::uint64_t space) {
    find_start(target, Space::generic);
    add("st.local.u64 [guard_regions+{}], %guard_list;", at + offsetof(Region, next));
    add("st.local.u64 [guard_regions+{}], %guard_start;", at + offsetof(Region, start));
    add("st.local.u64 [guard_regions+{}], {};", at + offsetof(Region, bytes), target.bytes);
    add("st.local.u64 [guard_regions+{}], {};", at + offsetof(Region, space), space);
    add("mov.u64 %guard_list, guard_regions; cvta.local.u64 %guard_list, %guard_list;");
    add("add.s64 %guard_list, %guard_list, {};", std::exchange(at, at + sizeof(Region)));
  };
  if (with_heap) push({.symbol = "phasor_guard_heap", .name = ""}, Region::kHeap);
  for (const Target& target : targets) push(target, bit_of(target.space));
}

void CheckWriter::add_stop() {
  if (!stops_) return;
  add("ret;\nguard_stop:");
  call("stop", {{32, "%guard_site"}, {64, "%guard_value"}});
  add("exit;");
}

}  // namespace phasor::lab
