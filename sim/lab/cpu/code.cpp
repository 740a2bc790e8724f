#include "sim/lab/cpu/code.h"

#include <algorithm>

#include "sim/core/text.h"
#include "sim/lab/cpu/decoder.h"
#include "sim/lab/cpu/flow.h"
#include "sim/lab/cpu/opcode.h"

// Puts a module's variables and functions together.
namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;

Region region_of(const ptx::Variable& variable) {
  return {{.symbol = variable.name,
           .name = variable_name(variable.name),
           .space = variable.space,
           .bytes = variable.bytes,
           .is_dynamic = variable.is_dynamic}};
}

void place_variables(const ptx::Module& module, Code& code) {
  int shared = kDynamicRegion;
  for (const ptx::Variable& variable : module.variables) {
    int number = static_cast<int>(code.regions.size());
    if (variable.space == ptx::Space::shared) number = variable.is_dynamic ? kDynamicRegion : ++shared;
    if (shared >= kSharedRegions) throw Unsupported("so many __shared__ variables", 0);
    code.regions.resize(std::max<std::size_t>(code.regions.size(), number + 1));
    code.regions[number] = region_of(variable);
    code.variables[variable.name] = number;
    if (variable.space != ptx::Space::shared || variable.is_dynamic) continue;
    code.regions[number].place = ptx::aligned(code.shared_bytes, variable.alignment);
    code.shared_bytes = code.regions[number].place + variable.bytes;
  }
  code.regions[kDynamicRegion].place = ptx::aligned(code.shared_bytes, 16);
}

// From such as ".maxntid 64, 2, 1".
int most_threads_of(const ptx::Function& kernel) {
  const std::vector<std::string_view> words = ptx::words_in(kernel.attributes);
  auto word = std::ranges::find(words, "maxntid");
  if (word == words.end()) return kMostThreadsInBlock;
  int most = 1;
  for (++word; word != words.end() && is_digit(word->front()); ++word) most *= static_cast<int>(ptx::number_in(*word));
  return most;
}

void note_accesses(Code& code) {
  for (Instruction& each : code.instructions) {
    const bool is_atomic = each.kind == Kind::atomic;
    if (each.kind == Kind::load || each.kind == Kind::store || is_atomic) each.access = code.accesses++;
    if (each.kind == Kind::store || is_atomic) {
      const bool anywhere = each.space == ptx::Space::generic;
      if (anywhere || each.space == ptx::Space::global)
        code.global_grain = std::min(code.global_grain, each.access_bytes());
      if (anywhere || each.space == ptx::Space::shared)
        code.shared_grain = std::min(code.shared_grain, each.access_bytes());
    }
    code.hands_over = code.hands_over || each.kind == Kind::fence || each.manner == Instruction::Manner::polls;
  }
}

void number_tallies(Code& code) {
  std::map<int, int> tallies;
  for (Instruction& each : code.instructions) {
    const auto [tally, is_new] = tallies.try_emplace(each.line, code.lines.size());
    if (is_new) code.lines.push_back(each.line);
    each.tally = tally->second;
  }
}

}  // namespace

Code decode(ptx::Module module, const std::string& kernel, std::span<const int> return_lines) {
  module.keep_only({kernel});
  module.hoist_shared_variables();
  std::erase_if(module.functions, [](const ptx::Function& each) { return !each.is_defined; });
  std::ranges::stable_partition(module.functions, [&](const ptx::Function& each) { return each.name == kernel; });
  Code code;
  code.most_threads = most_threads_of(module.functions.at(0));
  place_variables(module, code);
  for (const ptx::Variable& variable : module.variables) {
    code.regions[code.variables.at(variable.name)].first_bytes =
        variable.first_bytes([&](std::string_view symbol, bool is_generic) {
          const Bits address = address_of_symbol(module, code, symbol).value_or(0);
          return is_generic && address < address_of(1) ? widened(address) : address;
        });
  }
  for (const ptx::Function& function : module.functions) {
    Draft draft = decode_function(function, module, code);
    const bool is_kernel = code.routines.empty();
    add_routine(std::move(draft), is_kernel ? return_lines : std::span<const int>(), code);
    if (!is_kernel) code.call_frame_bytes = std::max(code.call_frame_bytes, code.routines.back().frame_bytes);
  }
  if (code.regions.size() > kMostRegions / 2) throw Unsupported("so many variables", 0);
  note_accesses(code);
  number_tallies(code);
  return code;
}

}  // namespace phasor::lab::cpu
