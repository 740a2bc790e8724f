#include "app/io/video.h"

#include <fmt/format.h>

#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

constexpr double kFastestGif = 50;  // it counts in hundredths of a second, and browsers slow down a delay of one

std::vector<std::string> command_for(bool gif, picture::Size size, double rate, const std::filesystem::path& output) {
  std::vector<std::string> words{"ffmpeg", "-v", "error", "-xerror", "-y", "-f", "rawvideo", "-pix_fmt", "rgb0"};
  words.insert(words.end(), {"-s", fmt::format("{}x{}", size.width, size.height), "-framerate", fmt::format("{}", rate),
                             "-i", "pipe:0"});
  if (gif) {
    // One palette for all frames would keep them all in memory.
    words.insert(
        words.end(),
        {"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none", "-f", "gif"});
  } else {
    words.insert(words.end(), {"-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709"});
    words.insert(words.end(), {"-crf", "20", "-preset", "veryfast", "-movflags", "+faststart", "-f", "mp4"});
  }
  words.push_back("file:" + output.string());
  return words;
}

}  // namespace

bool is_gif_file(const std::filesystem::path& file) { return same_word(file.extension().string(), ".gif"); }

bool is_video_file(const std::filesystem::path& file) {
  return is_gif_file(file) || same_word(file.extension().string(), ".mp4");
}

VideoWriter::VideoWriter(const std::filesystem::path& file, picture::Size size, double frames_per_second)
    : file_(file) {
  const bool gif = is_gif_file(file);
  if (!gif && (size.width % 2 != 0 || size.height % 2 != 0))
    throw InputError(fmt::format("an MP4's width and height must be even; use {}x{}", size.width + size.width % 2,
                                 size.height + size.height % 2));
  if (gif && frames_per_second > kFastestGif)
    throw InputError(fmt::format("a GIF can have {} frames a second at most", kFastestGif));
  try {
    ffmpeg_ = std::make_unique<ChildProcess>(command_for(gif, size, frames_per_second, file_.draft()));
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("video needs the program ffmpeg, which could not be started ({}); install it, as with 'sudo apt "
                    "install ffmpeg'",
                    error.code().message()));
  }
}

void VideoWriter::add(std::span<const picture::Pixel> frame) {
  if (!ffmpeg_->channel().send(frame.data(), frame.size_bytes())) fail();
}

void VideoWriter::finish() {
  if (!ffmpeg_->finish()) fail();
  file_.publish();
}

void VideoWriter::fail() {
  ffmpeg_->finish();
  const std::string output = ffmpeg_->take_output(1000);
  std::string_view said = std::string_view(output).substr(0, output.find('\n'));
  if (said.starts_with('['))
    said.remove_prefix(std::min(said.size(), said.rfind("] ") + 2));  // which of its parts spoke
  file_.fail(said.empty() ? "ffmpeg stopped early; is the disk full?" : fmt::format("ffmpeg says: {}", said));
}

}  // namespace phasor::io
