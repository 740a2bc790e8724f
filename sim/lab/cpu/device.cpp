#include "sim/lab/cpu/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "sim/core/errors.h"
#include "sim/lab/ptx/origins.h"
#include "sim/lab/ptx/parser.h"
#include "sim/lab/trace.h"

namespace phasor::lab::cpu {
namespace {

using Passing = Parameter::Passing;

constexpr std::size_t kMostWatchedCells = std::size_t{32} << 20U;

void require_fit(const Code& code, const Launch& launch) {
  const std::int64_t threads = launch.layout.block.count();
  if (threads > code.most_threads)
    throw InputError(
        fmt::format("This kernel can have at most {} threads in a block, by its launch bounds.", code.most_threads));
  if (code.shared_bytes + launch.shared_bytes > kMostSharedBytes) {
    throw InputError(fmt::format("A block may have {} KB of shared memory, and this launch asks for {} bytes.",
                                 kMostSharedBytes >> 10U, code.shared_bytes + launch.shared_bytes));
  }
  std::uint64_t variables = 0;
  for (const Region& region : code.regions) variables += region.target.bytes;
  const std::uint64_t own = std::uint64_t{code.routines[0].frame_bytes + code.call_frame_bytes} * threads;
  if (std::max(variables, own) > kMostBytes)
    throw InputError(fmt::format("On the CPU, a kernel's variables may have {} MB in all.", kMostBytes >> 20U));
}

// The parameters whose arrays are const, or to which no store can lead.
std::set<std::size_t> unwritten_arrays(const ptx::Module& module, const Kernel& kernel) {
  const ptx::Function& entry = *module.find_function(kernel.symbol);
  std::map<std::string, std::size_t> arrays;
  std::set<std::string> names;
  for (const ptx::Variable& variable : module.variables) names.insert(variable.name);
  for (const ptx::Statement& each : entry.body) {
    if (each.operation() == ".local" || each.operation() == ".shared") names.insert(ptx::declared_by(each).name);
  }
  for (std::size_t i = 0; const Parameter& each : kernel.parameters) {
    if (each.is_pointer() && !each.is_variable())
      arrays[*names.insert(array_behind(entry.parameters.at(each.slot).name, each.offset)).first] = i;
    ++i;
  }
  const Origins origins(entry, names);
  std::set<std::string> written;
  bool is_known = std::ranges::none_of(module.reachable_from({entry.name}), [&](const std::string& name) {
    return module.find_function(name) && module.find_function(name)->is_defined;
  });
  for (const ptx::Statement& each : entry.body) {
    const std::string_view operation = each.operation();
    if ((operation != "st" && operation != "atom" && operation != "red") || each.has_modifier("shared") ||
        each.has_modifier("local") || each.has_modifier("param"))
      continue;
    std::set<std::string> targets =
        origins.of(std::string(ptx::words_in(each.operands.at(operation == "atom" ? 1 : 0)).at(0)));
    is_known = is_known && !targets.empty();
    written.merge(targets);
  }
  std::set<std::size_t> unwritten;
  for (const auto& [name, i] : arrays) {
    if (!written.contains(name) && (is_known || kernel.parameters[i].read_only)) unwritten.insert(i);
  }
  return unwritten;
}

}  // namespace

Device::Device(const ptx::Module& module, std::span<const int> return_lines, Kernel launched, Launch wanted)
    : kernel(std::move(launched)),
      launch(std::move(wanted)),
      code(decode(module, kernel.symbol, return_lines)),
      unwritten_(unwritten_arrays(module, kernel)) {
  require_fit(code, launch);
  code.regions[kDynamicRegion].target.bytes = launch.shared_bytes;
  const auto allocates = [](const Instruction& each) {
    return each.kind == Instruction::Kind::library &&
           each.modifiers.variant == static_cast<unsigned>(Library::allocate);
  };
  if (std::ranges::any_of(code.instructions, allocates))
    code.regions[kHeapRegion].target = {"", "the heap", ptx::Space::global, Heap::kBytes};
  add_arrays();
  add_shadows();
}

void Device::add_arrays() {
  for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
    const Array& array = launch.arguments[i++];
    regions_.push_back(parameter.is_variable() ? code.variables.at(parameter.variable) : 0);
    if (!parameter.is_pointer()) continue;
    regions_.back() = static_cast<int>(code.regions.size());
    code.regions.push_back({{.symbol = "",
                             .name = parameter.name,
                             .bytes = array.bytes.size(),
                             .element_bytes = array.element.size(),
                             .bytes_before = array.bytes_before()}});
  }
  for (const Region& region : code.regions) {
    const bool is_own = region.target.space == ptx::Space::shared || region.target.space == ptx::Space::local;
    std::vector<Bits>& memory = memories_.emplace_back(is_own ? 0 : (region.target.bytes + 7) / 8);
    if (!is_own) region.first_bytes.copy(reinterpret_cast<char*>(memory.data()), region.target.bytes);
  }
  for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
    if (parameter.is_pointer()) launch.arguments[i].bytes.copy(memory_of(regions_[i]), std::string::npos);
    if (parameter.is_variable()) {
      passed_bytes(kernel, launch.arguments, i, std::bind_front(&Device::value_for, this))
          .copy(memory_of(code.variables.at(parameter.variable)) + parameter.offset, std::string::npos);
    }
    ++i;
  }
}

// Nothing races for what is only read. The heap is passed from thread to thread by malloc itself.
void Device::add_shadows() {
  std::set<int> unwatched{kHeapRegion};
  for (const std::size_t i : unwritten_) unwatched.insert(regions_[i]);
  std::size_t room = kMostWatchedCells;
  for (int number = 0; const Region& region : code.regions) {
    std::unique_ptr<Shadow>& shadow = shadows_.emplace_back();
    if (unwatched.contains(number++) || region.target.space != ptx::Space::global) continue;
    const std::size_t cells = region.target.bytes / code.global_grain;
    if (cells > room) {
      saw_all_races = false;
      continue;
    }
    room -= cells;
    shadow = std::make_unique<Shadow>(region.target.bytes, code.global_grain);
  }
}

Bits Device::value_for(std::size_t argument) const {
  return kernel.parameters[argument].is_pointer() ? address_of(regions_[argument]) : argument + 1;
}

void Device::begin_step(std::int64_t step) {
  for (const std::size_t i : launch.counters) launch.arguments[i].set(0, launch.first_step + step);
  const std::vector<std::string> slots =
      fill_slots(kernel, launch.arguments, std::bind_front(&Device::value_for, this));
  for (std::size_t i = 0; i < slots.size(); ++i) slots[i].copy(memory_of(code.slots.at(i)), std::string::npos);
  for (const std::unique_ptr<Shadow>& shadow : shadows_) {
    if (shadow) shadow->clear();
  }
}

void Device::swap_arrays() {
  for (std::size_t i = 1; i < launch.swapped.size(); ++i)
    std::swap(memories_[regions_[launch.swapped[i - 1]]], memories_[regions_[launch.swapped[i]]]);
}

const Array* Device::argument_in(int region) const {
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    if (regions_[i] == region && launch.arguments[i].bytes.size() == code.regions[region].target.bytes)
      return &launch.arguments[i];
  }
  return nullptr;
}

const Array* Device::texture(Bits handle, int axes) const {
  if (handle - 1 >= kernel.parameters.size()) return nullptr;
  const Parameter& parameter = kernel.parameters[handle - 1];
  return parameter.passing == Passing::texture && parameter.texture_axes == axes ? &launch.arguments[handle - 1]
                                                                                 : nullptr;
}

std::vector<Array> Device::arguments() {
  std::vector<Array> all = launch.arguments;
  for (std::size_t i = 0; const Parameter& parameter : kernel.parameters) {
    std::string& bytes = all[i].bytes;
    if (regions_[i] != 0 && parameter.passing != Passing::texture)
      std::memcpy(bytes.data(), memory_of(regions_[i]) + (parameter.is_pointer() ? 0 : parameter.offset), bytes.size());
    ++i;
  }
  return all;
}

std::vector<std::vector<std::uint32_t>> Device::writers() const {
  std::vector<std::vector<std::uint32_t>> all(regions_.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Shadow* shadow = shadow_of(regions_[i]);
    if (!kernel.parameters[i].is_pointer() || (!shadow && !unwritten_.contains(i))) continue;
    all[i].resize(launch.arguments[i].count());
    if (!shadow || !shadow->has_writes) continue;
    const std::size_t size = launch.arguments[i].element.size();
    for (std::size_t start = 0; std::uint32_t& note : all[i]) {
      for (std::size_t cell = start >> shadow->shift(); cell <= (start + size - 1) >> shadow->shift(); ++cell) {
        const Stamp stamp = Shadow::load(shadow->last_write(cell));
        if (stamp.use != Stamp::none)
          note = std::max<std::uint32_t>(note, (stamp.thread + 1) | (stamp.several != 0 ? Writer::kSeveral : 0));
      }
      start += size;
    }
  }
  return all;
}

}  // namespace phasor::lab::cpu
