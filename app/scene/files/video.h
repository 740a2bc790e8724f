#pragma once

#include <memory>
#include <span>

#include "app/scene/files/files.h"
#include "sim/core/platform/system.h"
#include "sim/picture/colour.h"

namespace phasor::io {

bool is_video_file(const std::filesystem::path& file);
bool is_gif_file(const std::filesystem::path& file);

// Makes an MP4 or a GIF through the ffmpeg on PATH. Unless finish() succeeds, it leaves no file.
class VideoWriter {
 public:
  // Throws InputError for a size or a rate that the format cannot have.
  VideoWriter(const std::filesystem::path& file, picture::Size size, double frames_per_second);

  void add(std::span<const picture::Pixel> frame);
  void finish();

 private:
  [[noreturn]] void fail();

  NewFile file_;
  std::unique_ptr<ChildProcess> ffmpeg_;  // after the file, so that it is ended first
};

}  // namespace phasor::io
