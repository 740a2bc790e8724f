#pragma once

#include <memory>
#include <span>

#include "app/scene/files/files.h"
#include "sim/core/text.h"
#include "sim/picture/colour.h"

namespace phasor::io {

inline bool is_gif_file(const std::filesystem::path& file) { return same_word(file.extension().string(), ".gif"); }
inline bool is_video_file(const std::filesystem::path& file) {
  return is_gif_file(file) || same_word(file.extension().string(), ".mp4");
}

// Unless finish() succeeds, it leaves no file.
class VideoWriter : NonCopyable {
 public:
  virtual ~VideoWriter() = default;

  virtual void add(std::span<const picture::Pixel> frame) = 0;
  virtual void finish() = 0;
};

// An MP4 is made through the ffmpeg on PATH.
bool has_ffmpeg();

// These throw InputError for a size or a rate that the format cannot have.
std::unique_ptr<VideoWriter> start_mp4(const std::filesystem::path& file, picture::Size size, double frames_per_second);
std::unique_ptr<VideoWriter> start_gif(const std::filesystem::path& file, picture::Size size, double frames_per_second);
inline std::unique_ptr<VideoWriter> start_video(const std::filesystem::path& file, picture::Size size,
                                                double frames_per_second) {
  return (is_gif_file(file) ? start_gif : start_mp4)(file, size, frames_per_second);
}

}  // namespace phasor::io
