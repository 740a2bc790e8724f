#pragma once

#include <atomic>
#include <filesystem>
#include <future>
#include <string>

#include "app/document/node.h"
#include "sim/core/backend.h"
#include "sim/picture/fractal_picture.h"

namespace phasor::play {

// Throws InputError if the processor has too little memory free for a picture of this size.
void require_memory(const Processor& processor, picture::Size size);

// The finished picture, or nothing once `carry_on`, which is told the share that is done, returns false.
std::vector<picture::Pixel> draw_fractal(Processor& processor, const picture::FractalPicture::Request& request,
                                         const std::function<bool(double)>& carry_on);

// Saves a fractal as a PNG of any size, on a thread and a processor of its own. Destroying it cancels the work.
class Printer {
 public:
  Printer(Backend backend, document::Document scene, picture::Size size, std::filesystem::path file);
  ~Printer() { cancelled_ = true; }
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;

  [[nodiscard]] double progress() const { return progress_; }
  [[nodiscard]] bool done() const { return saved_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  // Waits for it, and throws what went wrong.
  std::filesystem::path file() { return saved_.get(); }

 private:
  std::atomic<double> progress_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<std::filesystem::path> saved_;  // last, so that it is waited for first
};

}  // namespace phasor::play
