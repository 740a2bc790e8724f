#include "sim/lab/cpu/flow.h"

#include <algorithm>
#include <climits>
#include <numeric>
#include <set>
#include <utility>

#include "sim/lab/cpu/registers.h"

namespace phasor::lab::cpu {
namespace {

using Kind = Instruction::Kind;
using Manner = Instruction::Manner;
constexpr int kNone = Instruction::kNone;

// Instructions that always run together.
struct Stretch {
  std::vector<Instruction> instructions{};
  std::vector<int> jumps{};  // the stretches that its last instruction may go to
  int next = kNone;          // where it goes otherwise
  std::vector<int> before{};
  int rank = kNone;         // in an order in which only a loop goes back
  std::vector<int> path{};  // the ranks of the heads of the loops around it, and then its own

  [[nodiscard]] std::vector<int> after() const {
    std::vector<int> all = jumps;
    if (next != kNone) all.push_back(next);
    return all;
  }
};

using Stretches = std::vector<Stretch>;

bool ends_stretch(const Instruction& each) {
  return each.kind == Kind::branch || each.kind == Kind::table || each.kind == Kind::leave || each.kind == Kind::exit ||
         each.kind == Kind::trap;
}

Stretches stretches_of(const Draft& draft) {
  const std::vector<Instruction>& all = draft.instructions;
  const auto jumps_of = [&](const Instruction& each) {
    if (each.kind == Kind::table) return draft.tables[each.target];
    return each.kind == Kind::branch ? std::vector{each.target} : std::vector<int>();
  };
  std::vector<int> numbers(all.size() + 1);  // of each instruction's stretch
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (ends_stretch(all[i])) numbers[i + 1] = 1;
    for (const int target : jumps_of(all[i])) numbers[target] = 1;
  }
  numbers[0] = 0;
  std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());
  Stretches stretches(numbers.back());
  for (std::size_t i = 0; i < all.size(); ++i) {
    Stretch& stretch = stretches[numbers[i]];
    stretch.instructions.push_back(all[i]);
    for (const int target : jumps_of(all[i])) stretch.jumps.push_back(numbers[target]);
    stretch.next = ends_stretch(all[i]) && all[i].guard == kNone ? kNone : numbers[i] + 1;
  }
  return stretches;
}

// The reverse of the order in which a search leaves them. Those that it never reaches are left out.
std::vector<int> rank_stretches(Stretches& stretches) {
  std::vector<int> order;
  std::vector<bool> seen(stretches.size());
  std::vector<std::pair<int, std::vector<int>>> stack;
  const auto enter = [&](int number) {
    seen[number] = true;
    std::vector<int> after = stretches[number].after();
    for (const int each : after) stretches[each].before.push_back(number);
    std::ranges::sort(after);  // the last is searched first, which keeps the PTX's order where it can
    stack.emplace_back(number, std::move(after));
  };
  for (enter(0); !stack.empty();) {
    std::vector<int>& left = stack.back().second;
    if (left.empty()) {
      order.push_back(stack.back().first);
      stack.pop_back();
      continue;
    }
    const int number = left.back();
    left.pop_back();
    if (!seen[number]) enter(number);
  }
  std::ranges::reverse(order);
  for (int rank = 0; const int number : order) stretches[number].rank = rank++;
  return order;
}

// All from which these can be reached, without going below a rank.
std::set<int> leading_to(const Stretches& stretches, std::vector<int> due, int lowest_rank) {
  std::set<int> found;
  while (!due.empty()) {
    const int number = due.back();
    due.pop_back();
    if (stretches[number].rank >= lowest_rank && found.insert(number).second)
      due.insert(due.end(), stretches[number].before.begin(), stretches[number].before.end());
  }
  return found;
}

struct Inputs {
  std::set<int> registers;
  std::set<Instruction*> accesses;  // loads and atomics
};

// All within the loop on which these registers depend, with themselves.
Inputs inputs_of(Stretches& stretches, const std::set<int>& loop, std::set<int> registers) {
  std::set<Instruction*> accesses;
  const auto follow = [&](Instruction& each) {
    const std::span own(each.registers.data(), each.operands);
    if (std::ranges::none_of(own.first(each.results), [&](int result) { return registers.contains(result); })) return;
    if (each.kind == Kind::atomic || (each.kind == Kind::load && !each.is_quiet)) accesses.insert(&each);
    registers.insert(own.begin() + each.results, own.end());
  };
  for (std::size_t known = 0; std::exchange(known, registers.size()) != registers.size();) {
    for (const int number : loop) std::ranges::for_each(stretches[number].instructions, follow);
  }
  return {registers, accesses};
}

// It depends on a register that is set before the loop and changed within it.
bool is_carried(Stretches& stretches, const std::set<int>& loop, int value) {
  const std::set<int> inputs = inputs_of(stretches, loop, {value}).registers;
  std::array<std::set<int>, 2> written;  // outside the loop, and inside
  for (int number = 0; number < std::ssize(stretches); ++number) {
    for (const Instruction& each : stretches[number].instructions) {
      if (each.results > 0 && inputs.contains(each.registers[0]))
        written.at(loop.contains(number) ? 1 : 0).insert(each.registers[0]);
    }
  }
  return std::ranges::any_of(written[0], [&](int each) { return written[1].contains(each); });
}

// A loop polls if its end depends on an atomic or a volatile read. Marks those accesses.
bool find_polling(Stretches& stretches, const std::set<int>& loop) {
  std::set<int> deciding;
  for (const int number : loop) {
    const bool leaves = std::ranges::any_of(stretches[number].after(), [&](int each) { return !loop.contains(each); });
    if (leaves) deciding.insert(stretches[number].instructions.back().guard);
  }
  bool polls = false;
  for (Instruction* access : inputs_of(stretches, loop, deciding).accesses) {
    if (access->kind == Kind::load && access->manner == Manner::plain) continue;
    // An atomicCAS takes no lock if it expects what the loop last saw, or moves on, as through a hash table.
    const bool compares =
        access->kind == Kind::atomic && access->modifiers.variant == static_cast<unsigned>(Atomic::compare);
    if (compares && !inputs_of(stretches, loop, {access->registers[access->results + 1]}).accesses.empty()) continue;
    if (compares && is_carried(stretches, loop, access->registers[access->results])) continue;
    access->manner = Manner::polls;
    polls = true;
  }
  return polls;
}

// Gives each loop one way back, as a new stretch at its end.
void close_loops(Stretches& stretches, std::vector<int>& order) {
  const std::vector<int> heads = order;
  std::vector<std::pair<int, std::vector<int>>> closings;
  for (const int head : heads) {
    const int rank = stretches[head].rank;
    std::vector<int> ends = stretches[head].before;
    std::erase_if(ends, [&](int each) { return stretches[each].rank < rank; });
    if (ends.empty()) continue;
    std::set<int> loop = leading_to(stretches, ends, rank + 1);
    loop.insert(head);
    for (const int number : loop) stretches[number].path.push_back(rank);
    Instruction repeat{.kind = Kind::repeat, .line = stretches[ends[0]].instructions.back().line, .is_quiet = true};
    if (find_polling(stretches, loop)) repeat.manner = Manner::polls;
    order.push_back(static_cast<int>(stretches.size()));
    closings.emplace_back(order.back(), ends);
    stretches.push_back({.instructions = {repeat}, .jumps = {head}, .rank = INT_MAX, .path = stretches[head].path});
  }
  for (const auto& [closing, ends] : closings) {
    const int head = stretches[closing].jumps[0];
    for (const int end : ends) {
      std::ranges::replace(stretches[end].jumps, head, closing);
      if (stretches[end].next == head) stretches[end].next = closing;
    }
  }
  for (const int number : order) stretches[number].path.push_back(stretches[number].rank);
  std::ranges::sort(order, {}, [&](int number) -> const std::vector<int>& { return stretches[number].path; });
}

// The predicate that decides a `return` at the end of these instructions, if any does. The compiler may have joined it
// with that of another `if`.
std::optional<int> test_of_return(std::span<const Instruction> instructions, std::span<const int> return_lines) {
  const auto maker_of = [&](int predicate) -> const Instruction& {
    const auto makes_it = [&](const Instruction& each) { return each.results > 0 && each.registers[0] == predicate; };
    const auto found = std::ranges::find_if(instructions.rbegin(), instructions.rend(), makes_it);
    return found == instructions.rend() ? instructions.back() : *found;
  };
  const auto returns = [&](const Instruction& each) { return std::ranges::count(return_lines, each.line) > 0; };
  const Instruction& branch = instructions.back();
  if (const Instruction& joint = maker_of(branch.guard); joint.modifiers.type.kind == 'p' && joint.operands == 3) {
    const bool is_first = returns(maker_of(joint.registers[1]));
    if (is_first != returns(maker_of(joint.registers[2]))) return joint.registers[is_first ? 1 : 2];
  }
  return returns(branch) ? std::optional(branch.guard) : std::nullopt;
}

// A thread that returns is not waited for. One that merely misses a barrier and ends looks the same in the PTX.
void mark_returns(Stretches& stretches, const std::vector<int>& order, std::span<const int> return_lines) {
  std::vector<int> waiting = order;
  std::erase_if(waiting, [&](int number) {
    return std::ranges::none_of(stretches[number].instructions, [](const Instruction& each) {
      return each.kind == Kind::barrier || each.kind == Kind::call;
    });
  });
  const std::set<int> may_wait = leading_to(stretches, waiting, 0);
  for (Stretch& stretch : stretches) {
    Instruction& last = stretch.instructions.back();
    if (last.kind != Kind::branch || last.guard == kNone) continue;
    const std::optional<int> test = test_of_return(stretch.instructions, return_lines);
    if (!test) continue;
    last.registers[0] = *test;
    last.operands = 1;
    last.returns_if_taken = !may_wait.contains(stretch.jumps[0]);
    last.returns_otherwise = !may_wait.contains(stretch.next);
  }
}

// A read that only prepares an atomic on the same address, as before a loop of atomicCAS, is meant to race with it.
void mark_peeks(std::vector<Instruction>& instructions) {
  using Address = std::pair<int, Bits>;  // a register and an offset
  std::map<int, Address> origins;        // of addresses that were only converted, or moved by a constant
  const auto address_in = [&](const Instruction& access) {
    const int base = access.registers[access.results];
    const auto [origin, offset] = origins.contains(base) ? origins[base] : Address(base, 0);
    return Address(origin, offset + access.offset);
  };
  std::multimap<Address, Instruction*> loads;
  for (Instruction& each : instructions) {
    if (each.kind == Kind::compute && (each.is_quiet || each.offset != 0))
      origins[each.registers[0]] = address_in(each);
    if (each.kind == Kind::barrier) loads.clear();
    if (each.kind == Kind::load && each.manner != Manner::polls) loads.emplace(address_in(each), &each);
    if (each.kind != Kind::atomic || each.modifiers.variant == static_cast<unsigned>(Atomic::add)) continue;
    for (auto [load, end] = loads.equal_range(address_in(each)); load != end; ++load)
      load->second->manner = Manner::peeks;
  }
}

}  // namespace

void add_routine(Draft draft, std::span<const int> return_lines, Code& code) {
  Stretches stretches = stretches_of(draft);
  std::vector<int> order = rank_stretches(stretches);
  mark_returns(stretches, order, return_lines);
  close_loops(stretches, order);

  std::vector<Instruction> all;
  std::vector<int> starts(stretches.size());
  std::vector<std::pair<std::size_t, std::vector<int>>> jumps;
  for (auto number = order.begin(); number != order.end(); ++number) {
    Stretch& stretch = stretches[*number];
    const int following = number + 1 == order.end() ? kNone : number[1];
    Instruction& last = stretch.instructions.back();
    if (last.kind == Kind::branch && stretch.jumps[0] == following && stretch.next != kNone) {
      std::swap(stretch.jumps[0], stretch.next);
      std::swap(last.returns_if_taken, last.returns_otherwise);
      last.negated = !last.negated;
    }
    starts[*number] = static_cast<int>(code.instructions.size() + all.size());
    all.insert(all.end(), stretch.instructions.begin(), stretch.instructions.end());
    if (!stretch.jumps.empty()) jumps.emplace_back(all.size() - 1, stretch.jumps);
    if (stretch.next == kNone || stretch.next == following) continue;
    jumps.emplace_back(all.size(), std::vector{stretch.next});
    all.push_back({.kind = Kind::branch, .line = last.line, .is_quiet = true});
  }
  for (auto& [place, targets] : jumps) {
    for (int& target : targets) target = starts[target];
    all[place].target = all[place].kind == Kind::table ? static_cast<int>(code.tables.size()) : targets[0];
    if (all[place].kind == Kind::table) code.tables.push_back(targets);
  }
  mark_peeks(all);
  draft.routine.start = static_cast<int>(code.instructions.size());
  for (int& start : starts) start -= draft.routine.start;
  share_registers(draft.routine, all, {starts.begin(), starts.end()});
  code.instructions.insert(code.instructions.end(), all.begin(), all.end());
  code.routines.push_back(std::move(draft.routine));
}

}  // namespace phasor::lab::cpu
