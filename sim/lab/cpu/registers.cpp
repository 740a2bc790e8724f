#include "sim/lab/cpu/registers.h"

namespace phasor::lab::cpu {
namespace {

struct Life {
  int stretch = Instruction::kNone;
  int last_use = 0;
  bool is_brief = false;  // it is set before each use, in that stretch alone
  int number = Instruction::kNone;
};

// What is read comes before what is written.
void for_registers(Instruction& instruction, const auto& work) {
  if (instruction.guard != Instruction::kNone) work(instruction.guard, false);
  for (int i = instruction.operands; i-- > 0;) work(instruction.registers[i], i < instruction.results);
}

}  // namespace

void share_registers(Routine& routine, std::span<Instruction> instructions, const std::set<int>& starts) {
  std::vector<Life> lives(routine.registers);
  for (int place = 0, stretch = 0; Instruction& instruction : instructions) {
    if (starts.contains(place)) stretch = place;
    for_registers(instruction, [&](int number, bool is_result) {
      Life& life = lives[number];
      if (life.stretch == Instruction::kNone)
        life = {.stretch = stretch, .is_brief = is_result && instruction.guard == Instruction::kNone};
      life.is_brief = life.is_brief && life.stretch == stretch;
      life.last_use = place;
    });
    ++place;
  }

  routine.registers = 0;
  for (Life& life : lives) {
    if (!life.is_brief) life.number = routine.registers++;
  }
  for (Routine::Constant& constant : routine.constants) constant.number = lives[constant.number].number;
  std::vector<int> spare;
  for (int place = 0; Instruction& instruction : instructions) {
    std::set<int> ending;
    for_registers(instruction, [&](int& number, bool /*is_result*/) {
      Life& life = lives[number];
      if (life.number == Instruction::kNone) {
        if (spare.empty()) spare.push_back(routine.registers++);
        life.number = spare.back();
        spare.pop_back();
      }
      if (life.is_brief && life.last_use == place) ending.insert(life.number);
      number = life.number;
    });
    spare.insert(spare.end(), ending.begin(), ending.end());
    ++place;
  }
}

}  // namespace phasor::lab::cpu
