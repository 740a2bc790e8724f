#pragma once

#include <future>
#include <memory>

#include "app/engine/clip.h"
#include "app/scene/files/video.h"
#include "app/shell/files/exporter.h"
#include "sim/core/stopwatch.h"

namespace phasor::ui {

struct Desk;

// Video from the window: a recording of it, or a clip of its scene that is rendered in the background.
class Recorder {
 public:
  explicit Recorder(Desk& desk) : desk_(desk) {}
  // A recording that is under way is kept.
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // The contents of the top bar's menu.
  void menu();
  // In the top bar. Returns false if there is nothing to tell.
  bool status();
  void ask_to_record();
  void stop() { stopping_ = is_recording(); }
  // Once a frame. Returns true while it has work.
  bool follow();

  [[nodiscard]] bool is_recording() const { return !file_.empty(); }
  [[nodiscard]] bool is_rendering() const { return static_cast<bool>(clip_); }
  [[nodiscard]] double frame_seconds() const { return 1 / rate(); }
  // A recording is never faster than life. Where it must be slower, so is all that moves.
  [[nodiscard]] bool wants_frame() const;
  void take(std::vector<picture::Pixel> pixels, picture::Size size);

 private:
  [[nodiscard]] double rate() const { return gif_ ? 25 : 30; }
  [[nodiscard]] const char* extension() const { return gif_ ? ".gif" : ".mp4"; }
  void clip_controls();
  void ask_for_clip(const std::string& motion);
  void end_recording();

  Desk& desk_;
  bool gif_ = false;
  std::string motion_;
  double seconds_ = 10;
  int height_ = 720;
  PrintJob clip_;

  std::filesystem::path file_;
  picture::Size size_;
  int frames_ = 0;
  double due_ = 0;  // on the clock
  Stopwatch clock_;
  bool stopping_ = false;
  bool finishing_ = false;
  std::unique_ptr<io::VideoWriter> writer_;
  std::future<void> writing_;  // after the writer, so that it is waited for first
};

}  // namespace phasor::ui
