#include <set>

#include "sim/picture/fractal_picture.h"
#include "tests/support/scenes.h"

namespace phasor::fractal {
namespace {

using FractalGpu = test::NeedsGpu;

constexpr picture::Size kSize{131, 77};
constexpr Scene kClassic{.c = {-0.8, 0.156}, .height = 3, .iterations = 203, .escape_radius = 31.62};

std::vector<std::int32_t> counts(Processor& processor, const Scene& scene, Precision precision,
                                 Method method = Method::unrolled) {
  const Buffer<std::int32_t> buffer(processor, kSize.pixels());
  Job job = make_job(scene, kSize.width, kSize.height);
  job.precision = precision;
  job.counts = buffer.data();
  iterate(processor, job, method);
  return buffer.read();
}

// The definition, in more precision than the program has.
int defined_count(const Scene& scene, int i, int j) {
  using Complex = std::complex<long double>;
  const Complex point =
      Complex(scene.center.x, scene.center.y) + static_cast<long double>(scene.height) / kSize.height *
                                                    Complex(i + 0.5 - kSize.width / 2.0, kSize.height / 2.0 - j - 0.5);
  const Complex c = scene.mandelbrot ? point : Complex(scene.c.x, scene.c.y);
  Complex z = scene.mandelbrot ? 0 : point;
  for (int n = 1; n <= scene.iterations; ++n) {
    z = z * z + c;
    if (std::abs(z) > scene.escape_radius) return n;
  }
  return 0;
}

double share_right(const Scene& scene, Precision precision) {
  const std::vector<std::int32_t> found = counts(test::best_processor(), scene, precision);
  EXPECT_GE(std::set(found.begin(), found.end()).size(), 3U);
  int right = 0;
  for (int at = 0; at < std::ssize(found); ++at)
    right += found[at] == defined_count(scene, at % kSize.width, at / kSize.width) ? 1 : 0;
  return right / static_cast<double>(found.size());
}

TEST(Fractal, CountsFollowTheDefinition) {
  EXPECT_EQ(share_right(kClassic, Precision::full), 1);
  EXPECT_GT(share_right(kClassic, Precision::single), 0.98);
  EXPECT_GT(
      share_right({.mandelbrot = true, .center = {-0.6, 0.1}, .height = 2.5, .iterations = 300, .escape_radius = 2},
                  Precision::full),
      0.999);
}

TEST(Fractal, AnyIterationLimitIsExact) {
  for (const int iterations : {3, 15, 16, 17, 32}) {
    Scene scene = kClassic;
    scene.iterations = iterations;
    EXPECT_EQ(share_right(scene, Precision::full), 1) << iterations;
  }
}

TEST(Fractal, AnOrbitThatLeavesASmallRadiusAndReturnsHasEscaped) {
  EXPECT_EQ(share_right({.c = {-1, 0.05}, .height = 3, .iterations = 64, .escape_radius = 1.1}, Precision::full), 1);
}

TEST(Fractal, PrecisionFollowsTheZoom) {
  for (const double height : {1.0, 1e-2, 3e-3, 1e-4, 1e-7, 1e-11}) {
    const Scene scene{.c = {0, 1}, .center = {0, 1}, .height = height, .iterations = 500, .escape_radius = 31.62};
    EXPECT_GT(share_right(scene, enough_precision(scene, kSize.height)), 0.995) << height;
  }
}

std::vector<picture::Pixel> finished_picture(picture::FractalPicture& picture, const std::string& palette,
                                             int samples) {
  picture.request({kClassic, kSize, palette, samples}, 1);
  while (!picture.finished()) picture.refine(1);
  const Buffer<picture::Pixel> pixels(test::best_processor(), kSize.pixels());
  picture.paint(pixels.data());
  return pixels.read();
}

TEST(Fractal, RestingSmoothsTheEdges) {
  picture::FractalPicture picture(test::best_processor());
  const auto rough = finished_picture(picture, "classic", 1);
  EXPECT_EQ(std::set(rough.begin(), rough.end()), (std::set<picture::Pixel>{0xff000000, 0xff0000ff}));
  const auto smooth = finished_picture(picture, "classic", 16);
  EXPECT_GT(std::set(smooth.begin(), smooth.end()).size(), 10U);
}

TEST(Fractal, RecolouringGivesThePictureOfAFreshStart) {
  picture::FractalPicture reused(test::best_processor());
  picture::FractalPicture fresh(test::best_processor());
  finished_picture(reused, "fire", 4);
  EXPECT_EQ(finished_picture(reused, "ice", 4), finished_picture(fresh, "ice", 4));
}

TEST_F(FractalGpu, EveryKernelAndTheCpuCountAlike) {
  for (const Precision precision : {Precision::single, Precision::full}) {
    const auto unrolled = counts(test::best_processor(), kClassic, precision);
    EXPECT_EQ(unrolled, counts(test::best_processor(), kClassic, precision, Method::block_per_pixel));
    EXPECT_EQ(unrolled, counts(test::cpu(), kClassic, precision));
  }
}

}  // namespace
}  // namespace phasor::fractal
