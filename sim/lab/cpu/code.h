#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "sim/lab/cpu/address.h"
#include "sim/lab/fault.h"
#include "sim/lab/ptx/module.h"

namespace phasor::lab::cpu {

struct Region {
  Target target{.symbol = "", .name = "", .space = ptx::Space::generic};  // no memory, unless it has a space
  std::size_t place = 0;  // within a block's shared memory, or a thread's frame
  std::string first_bytes{};
};

// Some bytes of a thread's frame.
struct FrameSpan {
  std::size_t place = 0;
  std::size_t bytes = 0;
};

struct Routine {
  // A register that is set when the routine starts.
  struct Constant {
    int number = 0;
    Bits value = 0;
    bool is_in_frame = false;  // an address, which needs the call's depth
  };

  int start = 0;
  int registers = 0;
  std::size_t frame_bytes = 0;  // for its parameters, its local arrays and its calls' arguments
  std::vector<Constant> constants{};
  std::vector<FrameSpan> parameters{};
  std::vector<FrameSpan> results{};
};

struct Call {
  int routine = Instruction::kNone;  // or else the instruction's operand points to one
  std::vector<FrameSpan> arguments{};
  std::vector<FrameSpan> results{};
};

// A kernel and all that it calls, ready to run.
struct Code {
  std::vector<Instruction> instructions;
  std::vector<Routine> routines;  // the kernel's first
  std::vector<Call> calls;
  std::vector<std::vector<int>> tables;  // of the instructions that a switch may go to
  std::vector<int> lines;                // of each tally
  int accesses = 0;

  std::vector<Region> regions{kFirstOtherRegion};
  std::map<std::string, int> variables;  // the region of each symbol
  std::vector<int> slots;                // and of each of the kernel's parameters
  std::size_t shared_bytes = 0;          // before the dynamic part
  std::size_t call_frame_bytes = 0;      // the most that any routine but the kernel needs
  int most_threads = kMostThreadsInBlock;

  // The smallest store to each, in bytes. Races are watched in pieces of that size.
  int global_grain = 16;
  int shared_grain = 16;
  bool hands_over = false;  // it has a fence, a lock or a flag, by which threads may take turns
};

// `return_lines` are the source's lines whose condition leads to a `return`. Throws Unsupported.
Code decode(ptx::Module module, const std::string& kernel, std::span<const int> return_lines);

}  // namespace phasor::lab::cpu
