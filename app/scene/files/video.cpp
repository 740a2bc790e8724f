#include "app/scene/files/video.h"

#include <fmt/format.h>

#include "sim/core/errors.h"
#include "sim/core/text.h"

namespace phasor::io {
namespace {

constexpr double kFastestGif = 50;  // it counts in hundredths of a second, and browsers slow down a delay of one

using Words = std::vector<std::string>;

// Of raw frames on the standard input.
std::unique_ptr<ChildProcess> start_ffmpeg(picture::Size size, double rate, std::initializer_list<Words> options) {
  Words words{"ffmpeg", "-v", "error", "-xerror", "-y", "-f", "rawvideo", "-pix_fmt", "rgb0"};
  words.insert(words.end(), {"-s", fmt::format("{}x{}", size.width, size.height), "-framerate", fmt::format("{}", rate),
                             "-i", "pipe:0"});
  for (const Words& more : options) words.insert(words.end(), more.begin(), more.end());
  try {
    return std::make_unique<ChildProcess>(words);
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("video needs the program ffmpeg, which could not be started ({}); install it, as with 'sudo apt "
                    "install ffmpeg'",
                    error.code().message()));
  }
}

// The first line of an ffmpeg that has ended.
std::string complaint_of(ChildProcess& ffmpeg) {
  const std::string output = ffmpeg.take_output(1000);
  std::string_view said = std::string_view(output).substr(0, output.find('\n'));
  if (said.starts_with('['))
    said.remove_prefix(std::min(said.size(), said.rfind("] ") + 2));  // which of its parts spoke
  return said.empty() ? "" : fmt::format("ffmpeg says: {}", said);
}

// The options of the best encoder that works. Left to itself, an ffmpeg without libx264 takes MPEG-4 Part 2, which is
// blocky and plays in no browser. Each is tried on a frame, since some systems list one that is only a placeholder.
Words choose_encoder(picture::Size size, double rate) {
  const std::string bit_rate = fmt::format("{:.0f}", std::min(2e8, static_cast<double>(size.pixels()) * rate));
  const std::vector<picture::Pixel> frame(size.pixels());
  std::string complaint;
  for (Words options : {Words{"-c:v", "libx264", "-crf", "20", "-preset", "veryfast"},
                        Words{"-c:v", "libopenh264", "-b:v", bit_rate, "-qmin", "20", "-qmax", "26"},
                        Words{"-c:v", "libvpx-vp9", "-crf", "24", "-b:v", "0", "-cpu-used", "5", "-row-mt", "1"}}) {
    options.insert(options.end(), {"-vf", "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709"});
    const auto trial = start_ffmpeg(size, rate, {options, {"-f", "null", "-"}});
    const bool sent = trial->channel().send(frame.data(), std::span(frame).size_bytes());
    if (trial->finish() && sent) return options;
    if (complaint.empty()) complaint = complaint_of(*trial);
  }
  throw std::runtime_error(fmt::format(
      "an MP4 that browsers play needs an ffmpeg with libx264, libopenh264 or libvpx-vp9, and none of those "
      "works in this one; install a fuller ffmpeg, or make a .gif. {}",
      complaint));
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
  // One palette for all of a GIF's frames would keep them all in memory.
  const Words encoder =
      gif ? Words{"-vf", "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none"}
          : choose_encoder(size, frames_per_second);
  const Words format = gif ? Words{"-f", "gif"} : Words{"-movflags", "+faststart", "-f", "mp4"};
  ffmpeg_ = start_ffmpeg(size, frames_per_second, {encoder, format, {"file:" + file_.draft().string()}});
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
  const std::string complaint = complaint_of(*ffmpeg_);
  file_.fail(complaint.empty() ? "ffmpeg stopped early; is the disk full?" : complaint);
}

}  // namespace phasor::io
