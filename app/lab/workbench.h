#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <memory>
#include <optional>

#include "app/lab/settings.h"
#include "app/lab/verdict.h"
#include "sim/core/backend.h"
#include "sim/core/stopwatch.h"
#include "sim/lab/cpu/run.h"
#include "sim/lab/worker.h"

namespace phasor::lab {

// A launch that is ready to make.
struct Plan {
  std::shared_ptr<const Program> program;
  Kernel kernel;
  Settings settings;
  Launch launch;
  std::string source;
  Settings given;  // what of the settings the user has written or changed
};

struct Result {
  std::shared_ptr<const Plan> plan;
  Outcome outcome;
  std::optional<Verdict> verdict;
  std::int64_t steps = 0;  // since the start
  bool is_whole = true;    // or else the CPU is still at work on it
};

struct Trace {
  std::shared_ptr<const Plan> plan;
  std::vector<std::vector<std::uint32_t>> writers;
  std::vector<std::string> findings;
};

struct Timing {
  int threads = 0;  // in a block
  double seconds = 0;
};

// The kernel lab without its window. Changes are followed in the background.
class Workbench : NonCopyable {
 public:
  static constexpr double kPause = 0.15;  // in typing, before a compilation

  // `program` is as for Workers. `wake` is called from another thread when there is something to collect.
  Workbench(std::string program, CudaStatus gpu, std::function<void()> wake);
  ~Workbench() { stop_.request_stop(); }

  // Forgets all of the last source. Nothing of this one runs until run() is called.
  void open(std::string source, std::optional<std::filesystem::path> folder);
  // Where its headers and arrays are. Until it has a file, it includes none.
  void move_to(const std::filesystem::path& folder) { folder_ = folder; }
  void type(std::string source);
  void choose(const std::string& symbol);
  void change(Settings settings);
  // From now on, every change runs too.
  void run();
  // Runs it again, and until the text changes, the CPU waits far longer for its end.
  void run_patiently();
  // Gives up the CPU's launch.
  void stop();
  void time_block_sizes();
  // Asks for a recording of this warp, if any. It is made again after each change.
  void follow(std::optional<std::pair<std::int64_t, int>> block_and_warp) { followed_ = block_and_warp; }
  // Takes in what has been done. Returns true if there was anything.
  bool collect();
  // Starts what is due. Returns the seconds until it should be called again, if nothing wakes the caller first.
  double proceed();

  [[nodiscard]] const CudaStatus& gpu() const { return gpu_; }
  [[nodiscard]] const std::string& source() const { return source_; }
  // With the settings written into it, where they differ from what it says.
  [[nodiscard]] std::string source_to_save() const;
  [[nodiscard]] const std::vector<Message>& messages() const { return messages_; }
  // These four are the last good ones, or null.
  [[nodiscard]] const Program* program() const { return program_.get(); }
  [[nodiscard]] const std::shared_ptr<const Plan>& plan() const { return plan_; }
  [[nodiscard]] const std::shared_ptr<const Result>& result() const { return result_; }
  [[nodiscard]] const Trace* trace() const { return trace_.get(); }
  [[nodiscard]] const Kernel* kernel() const;
  // The CPU's run of the present plan, even one that failed. With no GPU, that is the result itself. Null until then.
  [[nodiscard]] const Result* inspection() const {
    return inspection_ && inspection_->plan == plan_ ? inspection_.get() : nullptr;
  }
  // Of the present plan, or null.
  [[nodiscard]] Recording* recording() const { return recorded_plan_ == plan_ ? recording_.get() : nullptr; }
  // The share of a launch that the CPU has done.
  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] const Settings& settings() const { return choices_.at(kernel()->name).now; }
  [[nodiscard]] const Settings& first_settings() const { return choices_.at(kernel()->name).first; }
  // Why the last launch was refused, or failed.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  // Where it was stopped. Zero if that is not known, or the text has changed since.
  [[nodiscard]] int problem_line() const { return problem_line_; }
  [[nodiscard]] const std::string& printed() const { return printed_; }
  [[nodiscard]] const std::vector<Timing>& timings() const { return timings_; }
  [[nodiscard]] bool is_compiling() const { return uncompiled_ || compiling_.result.valid(); }
  [[nodiscard]] bool is_idle() const {
    return !is_compiling() && !working_.result.valid() && !unplanned_ && !unrun_ && !on_cpu_;
  }
  [[nodiscard]] bool can_stop() const { return !gpu_.usable && on_cpu_; }
  // For longer than the eye would miss.
  [[nodiscard]] bool is_slow() const {
    return (working_.result.valid() && working_.age.seconds() > 0.3) || (on_cpu_ && on_cpu_->age.seconds() > 0.3);
  }

  bool live = false;      // changes run by themselves
  bool playing = true;    // a stepped grid goes on
  bool inspects = false;  // what a GPU has run, the CPU runs too

 private:
  // Work in the background returns what is then to be done in the foreground.
  using Then = std::function<void()>;
  struct Job {
    std::future<Then> result;
    std::atomic<bool> done = false;
    int opening = 0;
    Stopwatch age;
  };
  struct Choice {
    Settings written;  // in the source
    Settings first;    // that, with guesses
    Settings now;
  };

  // It goes on in slices, so that a picture fills in, and a change need not wait for its end.
  struct CpuLaunch {
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<const Result> from;
    std::optional<double> deadline;
    std::unique_ptr<CpuRun> run{};
    Stopwatch age{};
  };

  void start(Job& job, std::function<Then()> work);
  bool collect(Job& job) const;
  void take(Program program, const std::string& source);
  void start_next();
  Then make_plan(Plan plan, const std::filesystem::path& folder, bool may_run);
  void launch(const std::shared_ptr<const Result>& from);
  Then advance_on_cpu(const std::shared_ptr<CpuLaunch>& going);
  Then conclude(const std::shared_ptr<const Plan>& plan, const std::shared_ptr<const Result>& from, Outcome outcome);
  void take_result(const std::shared_ptr<const Result>& made, bool is_first);
  [[nodiscard]] bool wants_recording() const;
  void start_recording();
  void start_compiling();
  [[nodiscard]] Settings given_settings() const;
  Then find_writers(const std::shared_ptr<const Plan>& plan);
  Then time_blocks(const std::shared_ptr<const Plan>& plan, int threads);

  CudaStatus gpu_;
  std::function<void()> wake_;
  Workers workers_;
  std::stop_source stop_;

  std::string source_;
  std::optional<std::filesystem::path> folder_;
  int opening_ = 0;  // counts them, so that work for an earlier source is dropped
  Stopwatch since_typed_;
  Stopwatch since_step_;
  bool has_runner_ = false;
  bool has_headers_ = false;
  bool uncompiled_ = false;
  bool unplanned_ = false;
  bool unrun_ = false;
  bool untraced_ = false;
  int next_block_size_ = 0;

  std::vector<Message> messages_;
  std::shared_ptr<const Program> program_;
  std::string compiled_source_;
  std::string symbol_;
  std::map<std::string, Choice> choices_;  // by the kernel's name
  std::shared_ptr<const Plan> plan_;
  std::shared_ptr<const Result> result_;
  std::shared_ptr<const Trace> trace_;
  std::shared_ptr<CpuLaunch> on_cpu_;
  std::optional<double> cpu_deadline_;
  double progress_ = 0;
  std::shared_ptr<const Result> inspection_;
  std::optional<std::pair<std::int64_t, int>> followed_;
  std::pair<std::int64_t, int> recorded_warp_;
  std::shared_ptr<const Plan> recorded_plan_;
  std::shared_ptr<Recording> recording_;
  std::string problem_;
  int problem_line_ = 0;
  std::string printed_;
  std::vector<Timing> timings_;

  Job compiling_;  // last, so that they are waited for first
  Job working_;
};

}  // namespace phasor::lab
