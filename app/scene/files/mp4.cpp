#include <fmt/format.h>

#include "app/scene/files/video.h"
#include "sim/core/errors.h"
#include "sim/core/platform/process.h"

namespace phasor::io {
namespace {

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
        fmt::format("an MP4 needs the program ffmpeg, which could not be started ({}); install it, or make a .gif",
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

class Mp4Writer final : public VideoWriter {
 public:
  Mp4Writer(const std::filesystem::path& file, picture::Size size, double rate)
      : file_(file),
        ffmpeg_(start_ffmpeg(
            size, rate,
            {choose_encoder(size, rate), {"-movflags", "+faststart", "-f", "mp4", "file:" + file_.draft().string()}})) {
  }

  void add(std::span<const picture::Pixel> frame) override {
    if (!ffmpeg_->channel().send(frame.data(), frame.size_bytes())) fail();
  }

  void finish() override {
    if (!ffmpeg_->finish()) fail();
    file_.publish();
  }

 private:
  [[noreturn]] void fail() {
    ffmpeg_->finish();
    const std::string complaint = complaint_of(*ffmpeg_);
    file_.fail(complaint.empty() ? "ffmpeg stopped early; is the disk full?" : complaint);
  }

  NewFile file_;
  std::unique_ptr<ChildProcess> ffmpeg_;  // after the file, so that it is ended first
};

}  // namespace

bool has_ffmpeg() {
  try {
    return ChildProcess({"ffmpeg", "-version"}).finish();
  } catch (const std::system_error&) {
    return false;
  }
}

std::unique_ptr<VideoWriter> start_mp4(const std::filesystem::path& file, picture::Size size,
                                       double frames_per_second) {
  if (size.width % 2 != 0 || size.height % 2 != 0)
    throw InputError(fmt::format("an MP4's width and height must be even; use {}x{}", size.width + size.width % 2,
                                 size.height + size.height % 2));
  return std::make_unique<Mp4Writer>(file, size, frames_per_second);
}

}  // namespace phasor::io
