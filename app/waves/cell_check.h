#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "app/scene/document/setup.h"
#include "sim/core/backend.h"

namespace phasor::engine {

// Runs a scene to its end on its own cells and on cells of half the size, on a thread and a processor of its own, and
// says how far each reading moved. Destroying it cancels the work.
class CellCheck {
 public:
  struct Row {
    std::string name;
    double moved = 0;    // a share; NaN if the reading has no value
    std::string detail;  // a check's two values
  };

  CellCheck(Backend backend, std::shared_ptr<const document::Setup> setup);
  ~CellCheck() { cancelled_ = true; }
  CellCheck(const CellCheck&) = delete;
  CellCheck& operator=(const CellCheck&) = delete;

  [[nodiscard]] const waves::Scene& scene() const { return setup_->waves()->scene; }
  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] bool done() const { return rows_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  // Waits for them, and throws what went wrong.
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_.get(); }

 private:
  std::vector<Row> work(Processor& processor);

  std::shared_ptr<const document::Setup> setup_;
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::shared_future<std::vector<Row>> rows_;  // last, so that it is waited for first
};

}  // namespace phasor::engine
