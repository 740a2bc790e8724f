#pragma once

#include <deque>
#include <mutex>
#include "app/engine/background_job.h"
#include "app/figure/measured.h"

namespace phasor::engine {

// Each check's measurement and theory, and a number or two from each monitor, by name.
waves::Summary tabulate(const document::Setup& setup, const waves::Readings& readings);

// Runs a scene to its end at each of a slider's places, several at a time, in the background.
class ReadingSweep : NonCopyable {
 public:
  static constexpr int kPlaces = 30;

  // `setup` is the scene's own, and the slider is one of its own.
  ReadingSweep(Backend backend, document::Document scene, const document::Setup& setup, document::Slider slider,
               int workers = 0);
  ~ReadingSweep();

  // Once a frame.
  [[nodiscard]] bool is_done();
  // Throws what went wrong.
  void wait();
  [[nodiscard]] double progress() const { return finished_ / static_cast<double>(places_.size()); }
  // Those of monitors are known once a run has ended.
  [[nodiscard]] std::vector<std::string> readings() const;
  // That reading as it stands, or else the first, with a mark at the slider's value.
  [[nodiscard]] std::shared_ptr<const figure::Plot> plot(const std::string& reading, double slider_value) const;

 private:
  Task<> work(Processor& processor);
  // Null if the scene cannot have that value.
  std::shared_ptr<const document::Setup> setup_at(std::size_t place);
  Task<> run_flat(Processor& processor, const document::Setup& setup, std::size_t place);
  Task<> run_in_space(Processor& processor, const document::Setup& setup, std::size_t place);
  void add_column(const std::string& name, waves::Column column);
  void add_traces(std::size_t place, const waves::Readings& readings);
  void keep(std::size_t place, const waves::Summary& row);

  document::Document scene_;
  document::Slider slider_;
  document::RunningCell cell_;
  std::vector<double> places_;
  std::vector<std::string> names_;
  std::map<std::string, waves::Column> columns_;  // by name, with the theories
  std::map<std::string, figure::Scan> scans_;
  std::vector<std::shared_ptr<const document::Setup>> setups_;
  mutable std::mutex mutex_;   // over those four
  std::atomic<int> next_ = 0;  // each place comes twice: for its theory, and to be run
  std::atomic<int> finished_ = 0;
  std::deque<BackgroundJob<std::monostate>> workers_;  // last, so that they stop first
};

}  // namespace phasor::engine
