#include "sim/lab/cpu/selection.h"

#include <algorithm>

#include "sim/lab/cpu/address.h"
#include "sim/lab/cpu/lanewise.h"

namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;
using ptx::Space;

template <class Variant>
void make(Instruction& instruction, Kind kind, Variant variant) {
  instruction.kind = kind;
  instruction.modifiers.variant = static_cast<unsigned>(variant);
}

Space take_space(Opcode& opcode) {
  if (opcode.take("shared::cta")) return Space::shared;
  if (opcode.take_one_of({"param::entry", "param::func"})) return Space::parameter;
  return static_cast<Space>(opcode.take_one_of({"", "global", "shared", "local", "const", "param"}).value_or(0));
}

std::optional<unsigned> take_atomic(Opcode& opcode) {
  return opcode.take_one_of({"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"});
}

bool select_access(Opcode& opcode, Instruction& access) {
  access.space = take_space(opcode);
  access.values = 1 << opcode.take_one_of({"", "v2", "v4"}).value_or(0);
  if (opcode.take("volatile")) access.manner = Instruction::Manner::is_volatile;
  // As cuda::atomic makes them.
  const bool ordered = opcode.take_one_of({"relaxed", "acquire", "release", "acq_rel"}).has_value();
  opcode.take_all({"weak", "cta", "cluster", "gpu", "sys", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  opcode.take_starting("L1::");
  opcode.take_starting("L2::");
  access.is_quiet = access.space == Space::parameter;
  if (opcode.is_one_of({"atom", "red"})) {
    const std::optional<unsigned> operation = take_atomic(opcode);
    make(access, Kind::atomic, operation.value_or(0));
    access.modifiers.flushes = !opcode.take("noftz") && access.space != Space::shared && access.access_bytes() == 4;
    return operation && access.values == 1;
  }
  access.kind = opcode.is("st") ? Kind::store : Kind::load;
  if (ordered) access.manner = opcode.is("st") ? Instruction::Manner::is_volatile : Instruction::Manner::polls;
  return true;
}

// Only shared memory has addresses of its own.
bool select_address(Opcode& opcode, Instruction& instruction) {
  const bool narrows = opcode.take("to");
  instruction.space = take_space(opcode);
  instruction.is_quiet = true;
  if (opcode.is("isspacep")) {
    make(instruction, Kind::special, Special::is_in_space);
  } else if (instruction.space != Space::shared) {
    instruction.compute = lanewise([](Bits a) { return a; });
  } else {
    instruction.compute =
        narrows ? lanewise([](Bits a) { return narrowed(a); }) : lanewise([](Bits a) { return widened(a); });
  }
  return true;
}

// Each name's place in its list follows the enumeration.
bool select_collective(Opcode& opcode, Instruction& instruction) {
  const auto from = [&](Collective first, std::optional<unsigned> place) {
    make(instruction, Kind::collective, static_cast<unsigned>(first) + place.value_or(0));
    return place && opcode.take("sync");
  };
  if (opcode.is("shfl")) return from(Collective::up, opcode.take_one_of({"up", "down", "bfly", "idx"}));
  if (opcode.is("vote")) return from(Collective::all, opcode.take_one_of({"all", "any", "uni", "ballot"}));
  if (opcode.is("match")) return from(Collective::match_any, opcode.take_one_of({"any", "all"}));
  return from(Collective::reduce, take_atomic(opcode)) && !opcode.type().is_real();
}

bool select_barrier(Opcode& opcode, Instruction& instruction) {
  opcode.take_all({"cta", "aligned"});
  if (opcode.take("warp")) {
    make(instruction, Kind::collective, Collective::wait);
  } else {
    make(instruction, Kind::barrier, opcode.take_one_of({"", "popc", "and", "or"}).value_or(0));
  }
  return opcode.take_one_of({"sync", "red"}).has_value();
}

bool select_control(Opcode& opcode, Instruction& instruction) {
  constexpr auto kKinds = std::to_array<std::pair<std::string_view, Kind>>({{"bra", Kind::branch},
                                                                            {"brx", Kind::table},
                                                                            {"call", Kind::call},
                                                                            {"ret", Kind::leave},
                                                                            {"exit", Kind::exit},
                                                                            {"trap", Kind::trap},
                                                                            {"brkpt", Kind::trap},
                                                                            {"membar", Kind::fence},
                                                                            {"fence", Kind::fence}});
  const auto found = std::ranges::find(kKinds, opcode.operation, [](const auto& each) { return each.first; });
  if (found == kKinds.end()) return false;
  instruction.kind = found->second;
  opcode.take_all({"uni", "idx", "cta", "cluster", "gl", "gpu", "sys", "sc", "acq_rel", "acquire", "release"});
  return true;
}

bool select_any(Opcode& opcode, Instruction& instruction) {
  if (opcode.is_one_of({"ld", "ldu", "st", "atom", "red"})) return select_access(opcode, instruction);
  if (opcode.is_one_of({"cvta", "isspacep"})) return select_address(opcode, instruction);
  if (opcode.is_one_of({"shfl", "vote", "match", "redux"})) return select_collective(opcode, instruction);
  if (opcode.is_one_of({"bar", "barrier"})) return select_barrier(opcode, instruction);
  if (opcode.is("activemask")) {
    make(instruction, Kind::special, Special::active_lanes);
    return true;
  }
  if (opcode.is("tex")) {
    const std::optional<unsigned> axes = opcode.take_one_of({"", "1d", "2d", "3d"});
    make(instruction, Kind::texture, axes.value_or(0));
    return axes && opcode.take("v4") && opcode.type().bytes == 4;
  }
  instruction.is_quiet = opcode.is("mov");
  for (const auto find : {bit_operation, conversion, comparison, integer_operation, real_operation}) {
    instruction.compute = find(opcode, instruction.modifiers);
    if (instruction.compute) return true;
  }
  return select_control(opcode, instruction);
}

}  // namespace

std::optional<Instruction> select(Opcode& opcode) {
  Instruction instruction{.modifiers = {.type = opcode.type(), .from = opcode.type(1)}};
  return select_any(opcode, instruction) && opcode.is_understood() ? std::optional(instruction) : std::nullopt;
}

std::optional<Special> special_named(std::string_view name) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"%tid.x",       "%tid.y",       "%tid.z",       "%ctaid.x",     "%ctaid.y",     "%ctaid.z",          "%ntid.x",
       "%ntid.y",      "%ntid.z",      "%nctaid.x",    "%nctaid.y",    "%nctaid.z",    "%laneid",           "%warpid",
       "%lanemask_eq", "%lanemask_lt", "%lanemask_le", "%lanemask_gt", "%lanemask_ge", "%dynamic_smem_size"});
  if (const auto found = std::ranges::find(kNames, name); found != kNames.end())
    return static_cast<Special>(found - kNames.begin());
  if (name == "%clock" || name == "%clock64" || name == "%globaltimer") return Special::clock;
  // There is one multiprocessor, and each block is a cluster.
  if (name.starts_with("%clusterid.") || name.starts_with("%nclusterid."))
    return special_named(std::string(name[1] == 'n' ? "%nctaid." : "%ctaid.") + name.back());
  if (name == "%nsmid" || name.starts_with("%cluster_ncta")) return Special::one;
  const bool is_zero = name == "%smid" || name == "%gridid" || name == "%is_explicit_cluster" ||
                       name.starts_with("%envreg") || name.starts_with("%cluster_cta");
  return is_zero ? std::optional(Special::zero) : std::nullopt;
}

}  // namespace phasor::lab::cpu
