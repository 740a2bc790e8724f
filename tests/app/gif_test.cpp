#include <gif_lib.h>
#include <gtest/gtest.h>
#include <utility>

#include "app/scene/files/files.h"
#include "app/scene/files/png.h"
#include "app/scene/files/video.h"
#include "tests/support/process.h"

namespace phasor::io {
namespace {

struct PlayedGif {
  std::vector<std::vector<picture::Pixel>> frames;
  int hundredths = 0;
};

PlayedGif play(const std::string& file) {
  PlayedGif played;
  GifFileType* gif = DGifOpenFileName(file.c_str(), nullptr);
  if (!gif || DGifSlurp(gif) != GIF_OK) throw std::runtime_error("it is no GIF");
  std::vector<picture::Pixel> screen(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
  for (int frame = 0; frame < gif->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, frame, &control);
    const SavedImage& image = gif->SavedImages[frame];
    for (std::size_t at = 0; at < screen.size(); ++at) {
      const GifColorType colour = image.ImageDesc.ColorMap->Colors[image.RasterBits[at]];
      if (std::cmp_not_equal(image.RasterBits[at], control.TransparentColor))
        screen[at] = colour.Red | colour.Green << 8U | colour.Blue << 16U;
    }
    played.frames.push_back(screen);
    played.hundredths += control.DelayTime;
  }
  DGifCloseFile(gif, nullptr);
  return played;
}

TEST(Gif, AFewColoursAreExactAndItsLengthDoesNotDrift) {
  const test::TemporaryFolder folder;
  std::vector<std::vector<picture::Pixel>> frames(30, std::vector<picture::Pixel>(35, 0x123456));
  for (std::size_t i = 2; i < frames.size(); ++i) frames[i][i] = 0x080000 * i + 0xff;
  const auto gif = start_gif(folder / "a.gif", {7, 5}, 30);
  for (const auto& frame : frames) gif->add(frame);
  EXPECT_FALSE(std::filesystem::exists(folder / "a.gif"));
  gif->finish();
  EXPECT_EQ(play(folder / "a.gif").frames, frames);
  EXPECT_EQ(play(folder / "a.gif").hundredths, 100);
}

TEST(Gif, NeedsNoOtherProgramAndIsCloseToThePicture) {
  const test::TemporaryFolder folder;
  for (const std::string name : {"波.gif", "波.png"}) {
    std::vector<std::string> command{test::phasor_program(), "render", "julia-spirals", "--size", "160x90", "-o",
                                     folder / name};
    if (is_gif_file(name)) command.insert(command.end(), {"--seconds", "0.04"});
    test::Process process(command, {"PATH=/nowhere"});
    ASSERT_EQ(process.wait(), 0) << process.err();
  }
  const std::vector<picture::Pixel> still = decode_png(test::contents_of(folder / "波.png")).second;
  const std::vector<picture::Pixel> frame = play(folder / "波.gif").frames.at(0);
  double error = 0;
  for (std::size_t at = 0; at < still.size(); ++at) {
    for (const unsigned shift : {0U, 8U, 16U})
      error += std::abs(1.0 * (still[at] >> shift & 255U) - (frame.at(at) >> shift & 255U));
  }
  EXPECT_LT(error / 3 / static_cast<double>(still.size()), 2);
}

// At the default speed a period takes a second, and a steady wave then looks as it did.
TEST(Gif, AWaveInThreeDimensionsMovesAndRepeats) {
  const test::TemporaryFolder folder;
  write_file(folder / "a.toml", R"(
    domain = { size = [2, 1, 1], cell = 0.05, boundary = { y = "periodic", z = "periodic" } }
    source = [{ type = "plane", wavelength = 1 }])");
  test::Process process({test::phasor_program(), "render", folder / "a.toml", "--size", "96x64", "--seconds", "10",
                         "--fps", "2", "-o", folder / "a.gif"});
  ASSERT_EQ(process.wait(), 0) << process.err();
  const std::vector frames = play(folder / "a.gif").frames;
  ASSERT_EQ(frames.size(), 20U);
  const auto change_in_blue = [&](std::size_t earlier) {
    double sum = 0;
    for (std::size_t at = 0; at < frames.back().size(); ++at)
      sum += std::abs(1.0 * (frames.back()[at] >> 16U) - (frames[earlier][at] >> 16U));
    return sum;
  };
  EXPECT_LT(5 * change_in_blue(17), change_in_blue(18));
}

}  // namespace
}  // namespace phasor::io
