#include <fmt/format.h>
#include <gif_lib.h>

#include <array>
#include <cerrno>
#include <fstream>

#include "app/scene/files/gif_palette.h"
#include "app/scene/files/video.h"
#include "sim/core/errors.h"

namespace phasor::io {
namespace {

constexpr double kFastestGif = 50;  // it counts in hundredths of a second, and browsers slow down a delay of one
constexpr int kUnchanged = 255;     // the clear colour, through which the last frame shows

class GifWriter final : public VideoWriter {
 public:
  GifWriter(const std::filesystem::path& file, picture::Size size, double rate)
      : file_(file), size_(size), rate_(rate) {
    const auto write = [](GifFileType* gif, const GifByteType* bytes, int count) {
      return static_cast<std::ofstream*>(gif->UserData)->write(reinterpret_cast<const char*>(bytes), count) ? count : 0;
    };
    gif_.reset(EGifOpen(&stream_, write, nullptr));
    if (!gif_) throw std::bad_alloc();
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
    constexpr std::array<GifByteType, 3> kForEver{1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), kForEver.size(), kForEver.data()));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  void add(std::span<const picture::Pixel> frame) override {
    const auto is_new = [&](std::size_t at) { return last_.empty() || frame[at] != last_[at]; };
    std::vector<picture::Pixel> changed;
    for (std::size_t at = 0; at < frame.size(); ++at) {
      if (is_new(at)) changed.push_back(frame[at]);
    }
    const IndexedPixels indexed = to_palette(changed, kUnchanged);
    std::vector<GifPixelType> indices(frame.size());
    for (std::size_t at = 0, next = 0; at < frame.size(); ++at)
      indices[at] = is_new(at) ? indexed.indices[next++] : kUnchanged;
    std::array<GifColorType, 256> colours{};
    std::ranges::transform(indexed.colours, colours.begin(), [](picture::Pixel pixel) {
      return GifColorType{static_cast<GifByteType>(pixel), static_cast<GifByteType>(pixel >> 8U),
                          static_cast<GifByteType>(pixel >> 16U)};
    });

    const auto hundredths = [&](int frames) { return static_cast<int>(std::lround(100 * frames / rate_)); };
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths(frames_ + 1) - hundredths(frames_),
                                       kUnchanged};
    std::array<GifByteType, 4> packed_control{};
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE,
                           static_cast<int>(EGifGCBToExtension(&control, packed_control.data())),
                           packed_control.data()));
    const ColorMapObject palette{colours.size(), 8, false, colours.data()};
    check(EGifPutImageDesc(gif_.get(), 0, 0, size_.width, size_.height, false, &palette));
    check(EGifPutLine(gif_.get(), indices.data(), static_cast<int>(indices.size())));
    last_.assign(frame.begin(), frame.end());
    ++frames_;
  }

  void finish() override {
    gif_.reset();
    stream_.close();
    check(stream_ ? GIF_OK : GIF_ERROR);
    file_.publish();
  }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  void check(int result) const {
    if (result != GIF_OK) file_.fail(std::generic_category().message(errno));
  }

  NewFile file_;
  std::ofstream stream_{file_.draft(), std::ios::binary};
  std::unique_ptr<GifFileType, Close> gif_;
  picture::Size size_;
  double rate_;
  int frames_ = 0;
  std::vector<picture::Pixel> last_;
};

}  // namespace

std::unique_ptr<VideoWriter> start_gif(const std::filesystem::path& file, picture::Size size,
                                       double frames_per_second) {
  if (frames_per_second > kFastestGif)
    throw InputError(fmt::format("a GIF can have {} frames a second at most", kFastestGif));
  return std::make_unique<GifWriter>(file, size, frames_per_second);
}

}  // namespace phasor::io
