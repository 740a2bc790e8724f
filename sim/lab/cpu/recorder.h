#pragma once

#include "sim/lab/cpu/accesses.h"
#include "sim/lab/recording.h"

namespace phasor::lab::cpu {

// Fills a Recording while its block runs.
class Recorder {
 public:
  explicit Recorder(Recording& recording) : recording_(recording) {}

  void note_instruction(const Warp& warp, const Instruction& instruction, Mask lanes);
  // These two come before and after each access.
  void note_access(const Turn& turn, const Memory& memory, const Request& request);
  void note_results();

  [[nodiscard]] bool is_full() const;

 private:
  int memory_for(const Turn& turn, const Memory& memory);

  Recording& recording_;
  std::map<int, int> memories_;       // of each region
  std::vector<const char*> written_;  // by the last touches, until their results are known
  bool is_step_over_ = true;
  std::size_t own_touches_end_ = 0;
};

}  // namespace phasor::lab::cpu
