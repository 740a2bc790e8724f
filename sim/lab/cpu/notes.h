#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "sim/lab/cpu/code.h"
#include "sim/lab/cpu/pattern.h"
#include "sim/lab/launch.h"

namespace phasor::lab::cpu {

// How far one instruction has gone through its array, in one block. Arrays end, so a loop that goes further will too.
struct Reach {
  std::int64_t block = -1;
  std::int64_t lowest = 0;
  std::int64_t highest = 0;

  bool extend(std::int64_t its_block, std::int64_t offset) {
    if (its_block != block) *this = {its_block, offset, offset};
    const bool goes_further = offset < lowest || offset > highest;
    lowest = std::min(lowest, offset);
    highest = std::max(highest, offset);
    return goes_further;
  }
};

// What the blocks on one core have come across.
struct Notes {
  explicit Notes(const Code& code) : tallies(code.lines.size()), patterns(code.accesses), reaches(code.accesses) {}

  std::vector<LineTraffic> tallies;
  std::vector<Pattern> patterns;                  // of each access
  std::vector<Reach> reaches;                     // likewise
  std::vector<Fault> faults{};                    // after which the threads go on
  std::vector<Fault> stopping{};                  // at which they were stopped
  std::map<std::int64_t, std::string> printed{};  // by each block, in this step
  std::size_t printed_bytes = 0;
  bool has_advanced = false;  // a block has ended, or has reached further

  // Each line, or pair of lines, has one fault of a kind.
  [[nodiscard]] bool wants(Fault::Kind kind, int line, int other_line = 0) const;
};

// Keeps, for each kind and line, that of the first thread.
void add_fault(std::vector<Fault>& faults, const Fault& fault);
// In the order of their threads.
void sort_faults(std::vector<Fault>& faults);

}  // namespace phasor::lab::cpu
