#include <gtest/gtest.h>

#include "app/scene/files/drawings.h"
#include "app/scene/files/files.h"
#include "app/scene/files/png.h"
#include "tests/support/desktop.h"

namespace phasor::cli {
namespace {

using picture::Pixel;
using Strings = std::vector<std::string>;

class Video : public ::testing::Test {
 protected:
  // `before` is shell.
  int render(const Strings& arguments, const std::string& before = "") {
    Strings command{"/bin/bash", "-c", "cd \"$0\"; " + before + " \"$@\"", folder / "", test::phasor_program(),
                    "render"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    test::Process process(command, {test::path_with_tools()});
    const int status = process.wait();
    said = process.err();
    return status;
  }

  [[nodiscard]] std::vector<Pixel> frame(const std::string& clip, int number) const {
    test::Process({test::tool("ffmpeg"), "-y", "-i", folder / clip, "-vf",
                   "select=eq(n\\," + std::to_string(number) + ")", "-frames:v", "1", folder / "frame.png"})
        .wait();
    return pixels_of("frame.png");
  }

  [[nodiscard]] std::vector<Pixel> pixels_of(const std::string& png) const {
    return io::decode_png(test::contents_of(folder / png)).second;
  }

  // The mean difference of red.
  static double distance(const std::vector<Pixel>& a, const std::vector<Pixel>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += std::abs(static_cast<double>(a[i] & 0xffU) - (b.at(i) & 0xffU));
    return sum / static_cast<double>(a.size());
  }

  test::TemporaryFolder folder;
  std::string said;
};

TEST_F(Video, HasTheSizeLengthAndRateThatWereAsked) {
  ASSERT_EQ(
      render({"point-source", "-o", "波/-y pipe:1 %d.MP4", "--size", "320x180", "--seconds", "1.5", "--fps", "24"}), 0)
      << said;
  EXPECT_EQ(test::probe_video(folder / "波/-y pipe:1 %d.MP4"), "h264,320,180,24/1,1.500000,36");
  // At two periods a second, 12 frames are one period.
  const auto first = frame("波/-y pipe:1 %d.MP4", 5);
  EXPECT_LT(distance(first, frame("波/-y pipe:1 %d.MP4", 17)), 12);
  EXPECT_GT(distance(first, frame("波/-y pipe:1 %d.MP4", 11)), 30);
  ASSERT_EQ(render({"point-source", "-o", "a.gif", "--size", "161x91", "--seconds", "0.6", "--fps", "20"}), 0) << said;
  EXPECT_EQ(test::probe_video(folder / "a.gif"), "gif,161,91,20/1,0.600000,12");
}

TEST_F(Video, WithoutLibx264AnotherGoodEncoderIsUsedOrNoneAtAll) {
  const auto render_without = [&](const std::string& encoders) {
    io::write_file(folder / "bin/ffmpeg", "#!/bin/bash\n[[ $* =~ " + encoders +
                                              " ]] && echo 'Unknown encoder' >&2 && exit 8\nexec " +
                                              test::tool("ffmpeg") + " \"$@\"\n");
    std::filesystem::permissions(folder / "bin/ffmpeg", std::filesystem::perms::owner_all);
    return render({"a.toml", "-o", "a.mp4", "--seconds", "0.5", "--fps", "10", "--sweep", "c.0=-0.7:-0.8"},
                  "PATH=$PWD/bin:$PATH");
  };
  io::write_file(folder / "a.toml", "kind='julia'\nc=[-0.8, 0.156]\niterations=60\npalette='ice'\nsize=[320, 180]");
  EXPECT_EQ(render_without("libx264|libopenh264|libvpx"), 1);
  EXPECT_NE(said.find("needs an ffmpeg with libx264, libopenh264 or libvpx-vp9"), std::string::npos) << said;
  EXPECT_FALSE(std::filesystem::exists(folder / "a.mp4"));
  ASSERT_EQ(render({"a.toml", "-o", "a.png"}), 0) << said;
  for (const auto& [lacking, codec] : {std::pair("libx264", "h264"), std::pair("libx264|libopenh264", "vp9")}) {
    ASSERT_EQ(render_without(lacking), 0) << said;
    EXPECT_EQ(test::probe_video(folder / "a.mp4"), codec + std::string(",320,180,10/1,0.500000,5"));
    EXPECT_LT(distance(frame("a.mp4", 4), pixels_of("a.png")), 3) << codec;
  }
}

TEST_F(Video, IsTheSameOnASlowerMachine) {
  for (const std::string threads : {"1", "2"}) {
    ASSERT_EQ(render({"dipole", "-o", threads + ".gif", "--size", "160x90", "--seconds", "0.4", "--sweep",
                      "tilt=60:120", "--threads", threads}),
              0)
        << said;
  }
  EXPECT_EQ(test::contents_of(folder / "1.gif"), test::contents_of(folder / "2.gif"));
}

TEST_F(Video, AZoomASweepAndAPathOfCPassThroughTheirStills) {
  struct Case {
    Strings motion;
    std::string scene;
    int number;
    std::string still;
  };
  io::write_file(folder / "a.toml", "kind='julia'\nc=[-0.8, 0]\niterations=60\npalette='classic'\nsize=[96, 64]");
  for (const Case& each : std::vector<Case>{{{"--zoom"}, "height=0.75", 2, "height=1.5"},
                                            {{"--zoom"}, "height=0.75", 4, "height=0.75"},
                                            {{"--sweep", "c.0=0:-1"}, "height=3", 1, "c.0=-0.25"},
                                            {{}, "travel={path='circle', radius=0.8, seconds=4}", 4, "c=[0, -0.8]"}}) {
    Strings arguments{"a.toml", "-o", "a.gif", "--seconds", "1.25", "--fps", "4", "--set", each.scene};
    arguments.insert(arguments.end(), each.motion.begin(), each.motion.end());
    ASSERT_EQ(render(arguments), 0) << said;
    ASSERT_EQ(render({"a.toml", "-o", "a.png", "--set", each.still}), 0) << said;
    EXPECT_LT(distance(frame("a.gif", each.number), pixels_of("a.png")), 1) << each.still;
    EXPECT_GT(distance(frame("a.gif", 0), pixels_of("a.png")), 5) << each.still;
  }
}

TEST_F(Video, AFailureIsNamedAndLeavesTheOldFileAlone) {
  io::write_file(folder / "a.mp4", "old");
  const auto fails = [&](Strings arguments, const std::string& before, int status, const std::string& message) {
    arguments.insert(arguments.begin(), {"point-source", "-o", "a.mp4"});
    EXPECT_EQ(render(arguments, before), status) << said;
    EXPECT_NE(said.find(message), std::string::npos) << said;
    EXPECT_EQ(test::contents_of(folder / "a.mp4"), "old");
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder / "")), 1);
  };
  fails({}, "PATH=/nowhere", 1, "an MP4 needs the program ffmpeg");
  // A limit on the size of files stands for a full disk.
  fails({"--seconds", "1"}, "ulimit -f 16; trap '' XFSZ;", 1, "a.mp4: cannot write it: ffmpeg says:");
  fails({"--seconds", "3600"}, "timeout -s INT 1.5", 124, "");
  fails({"--size", "321x180"}, "", 2, "use 322x180");
  fails({"--fps", "nan"}, "", 2, "from 1 to 240");
  fails({"--zoom"}, "", 2, "only a fractal");
  fails({"--sweep", "wavelength=1um:-1um"}, "", 2, "wavelength");
}

}  // namespace
}  // namespace phasor::cli
