#pragma once

#include <future>
#include <memory>

#include "app/scene/files/video.h"
#include "app/shell/mode.h"

namespace phasor::ui {

// The Record menu: a recording of the window, or a figure or a clip of its scene that is rendered in the background.
class Recorder : NonCopyable {
 public:
  explicit Recorder(Services& services) : services_(services) {}
  // A recording that is under way is kept.
  ~Recorder();

  // The contents of the top bar's menu. Returns true if the user wants a screenshot.
  bool menu(Mode& mode);
  // In the top bar. Returns false if there is nothing to tell.
  bool status();
  void ask_to_record(Mode& mode);
  void stop() { stopping_ = is_recording(); }
  // Once a frame.
  void follow();

  [[nodiscard]] bool is_recording() const { return !file_.empty(); }
  [[nodiscard]] double frame_seconds() const { return 1 / rate(); }
  // A recording is never faster than life. Where it must be slower, so is all that moves.
  [[nodiscard]] bool wants_frame() const;
  void take(std::vector<picture::Pixel> pixels, picture::Size size);

 private:
  [[nodiscard]] double rate() const { return gif_ ? 25 : 30; }
  [[nodiscard]] const char* extension() const { return gif_ ? ".gif" : ".mp4"; }
  bool can_make_mp4();
  void size_controls(picture::Size& size);
  void figure_controls(Mode& mode);
  void clip_controls(Mode& mode);
  void end_recording();

  Services& services_;
  std::optional<bool> has_ffmpeg_;  // once it has been tried
  bool gif_ = false;
  std::size_t motion_ = 0;
  double seconds_ = 10;
  picture::Size clip_size_{1280, 720};
  picture::Size figure_size_{1920, 1080};
  bool as_figure_ = false;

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
