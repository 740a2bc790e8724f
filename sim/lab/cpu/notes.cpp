#include "sim/lab/cpu/notes.h"

#include <algorithm>
#include <utility>

namespace phasor::lab::cpu {
namespace {

constexpr std::size_t kMostFaults = 20;

int other_line_of(const Fault& fault) { return fault.other ? fault.other->line : 0; }

bool is_about(const Fault& fault, Fault::Kind kind, int line, int other_line) {
  const int first = fault.line();
  const int second = other_line_of(fault);
  return fault.kind == kind && ((first == line && second == other_line) || (first == other_line && second == line));
}

auto rank_of(const Fault& fault) {
  const auto [line, block, thread] = fault.where.value_or(Whereabouts{});
  return std::tuple(block.z, block.y, block.x, thread.z, thread.y, thread.x, line);
}

}  // namespace

bool Notes::wants(Fault::Kind kind, int line, int other_line) const {
  return std::cmp_less(std::ranges::count(faults, kind, &Fault::kind), kMostFaults) &&
         std::ranges::none_of(faults, [&](const Fault& each) { return is_about(each, kind, line, other_line); });
}

void add_fault(std::vector<Fault>& faults, const Fault& fault) {
  const auto same = std::ranges::find_if(
      faults, [&](const Fault& each) { return is_about(each, fault.kind, fault.line(), other_line_of(fault)); });
  if (same == faults.end()) return faults.push_back(fault);
  if (rank_of(fault) < rank_of(*same)) *same = fault;
}

void sort_faults(std::vector<Fault>& faults) { std::ranges::stable_sort(faults, {}, rank_of); }

}  // namespace phasor::lab::cpu
