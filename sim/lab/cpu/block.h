#pragma once

#include "sim/lab/cpu/device.h"
#include "sim/lab/cpu/notes.h"
#include "sim/lab/cpu/warp.h"

namespace phasor::lab::cpu {

class Recorder;

// One block at work. Its warps take turns, each running until it must wait. It can be started again as another.
class Block : NonCopyable {
 public:
  enum class Progress { running, waiting, finished };
  // A read of shared memory that nobody had written. If a write then races with it, that is the mistake to name.
  struct EarlyRead {
    Stamp stamp;
    int region = 0;
    std::int64_t offset = 0;
    int bytes = 0;
    bool is_certain = false;
  };

  // Between two barriers, most shared variables are only read. Such reads are just listed, in case a write follows.
  struct ListedRead {
    Request request;
    int region = 0;
    int warp = 0;
    const Instruction* instruction = nullptr;
    unsigned time = 0;
  };
  struct SharedVariable {
    std::size_t written_cells = 0;
    bool is_changing = false;  // it has been written since the last barrier
  };

  Block(Device& its_device, Notes& its_notes, Recorder* its_recorder = nullptr);

  void start(std::int64_t new_number);
  // Takes from `budget` one for each instruction, and returns soon after that is spent.
  Progress run(std::int64_t& budget);

  [[nodiscard]] std::int64_t thread_of(const Warp& warp, int lane) const {
    return first_thread + kWarp * warp.number + lane;
  }
  [[nodiscard]] Whereabouts whereabouts(int line, std::int64_t thread) const {
    return Whereabouts::of(line, thread, device.launch.layout);
  }
  // Of a thread that is still running.
  [[nodiscard]] Whereabouts busy_thread() const;
  [[nodiscard]] int threads_alive() const;
  // Ends a thread that has failed a check.
  void stop(Warp& warp, int lane, const CheckSite& site, Bits value);

  Device& device;
  Notes& notes;
  Recorder* recorder;
  std::int64_t number = 0;
  Triple place;
  std::int64_t first_thread = 0;
  std::array<std::vector<Bits>, 3> thread_places;  // along each axis
  std::vector<Warp> warps;
  std::vector<char> shared;
  Shadow shared_shadow;
  std::map<std::size_t, EarlyRead> early_reads;  // by their cells, since the last barrier
  std::vector<ListedRead> listed_reads;
  std::vector<SharedVariable> shared_variables;  // by their regions
  unsigned barrier_time = 0;
  bool has_stopped_threads = false;  // so what the others do next means nothing

 private:
  void pass_barrier();
  void check_barrier();
  void reduce_at_barrier();
  void report_early_reads();

  std::size_t turn_ = 0;
  int long_turns_ = 0;
};

// One instruction, for some of a warp's lanes.
struct Turn {
  Block& block;
  Warp& warp;
  const Instruction& instruction;
  int depth;
  Mask lanes;

  [[nodiscard]] Lanes& operand(int place) const { return warp.frames[depth].registers[instruction.registers[place]]; }
  [[nodiscard]] Lanes& input(int place) const { return operand(instruction.results + place); }
  [[nodiscard]] LineTraffic& tally() const { return block.notes.tallies[instruction.tally]; }
  void stop(int lane, CheckSite::Kind kind, Bits value = 0) const {
    block.stop(warp, lane, {kind, instruction.line}, value);
  }
};

}  // namespace phasor::lab::cpu
