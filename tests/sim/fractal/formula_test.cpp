#include <fmt/format.h>

#include <complex>
#include <random>
#include <set>

#include "sim/fractal/formula/cuda_source.h"
#include "tests/support/fractals.h"
#include "tests/support/scenes.h"

namespace phasor::fractal {
namespace {

using Complex = std::complex<double>;
using Map = Complex (*)(Complex z, Complex c);
using FormulaGpu = test::NeedsGpu;

constexpr picture::Size kFormulaSize{67, 45};
constexpr double kA = 0.02;

Scope with_a() { return {.values = {{"a", Quantity{kA}}}}; }

// Each beside the same map in the standard library's arithmetic.
constexpr auto kMaps = std::to_array<std::pair<const char*, Map>>({
    {"z^2 + c", [](Complex z, Complex c) { return z * z + c; }},
    {"z^6 + c", [](Complex z, Complex c) { return z * z * z * z * z * z + c; }},
    {"c*sin(z)", [](Complex z, Complex c) { return c * std::sin(z); }},
    {"z^2 + c + a/z^2", [](Complex z, Complex c) { return z * z + c + kA / (z * z); }},
    {"2Z(1 − z) · C", [](Complex z, Complex c) { return 2.0 * z * (1.0 - z) * c; }},
    {"-z^2.5 + 0.5i*c", [](Complex z, Complex c) { return -std::pow(z, 2.5) + Complex(0, 0.5) * c; }},
    {"conj(z)^2 + c/z^-1", [](Complex z, Complex c) { return std::conj(z * z) + c * z; }},
    {"c*exp(z) + cos(z)/4", [](Complex z, Complex c) { return c * std::exp(z) + std::cos(z) / 4.0; }},
    {"sqrt(z^5) + log(c) * tanh(z)",
     [](Complex z, Complex c) { return std::sqrt(z * z * z * z * z) + std::log(c) * std::tanh(z); }},
});

FractalScene scene_with(const char* text, bool mandelbrot) {
  FractalScene scene{.mandelbrot = mandelbrot,
                     .c = {0.62, 0.41},
                     .center = {0.013, 0.027},
                     .height = 4,
                     .iterations = 37,
                     .escape_radius = 20,
                     .formula = Formula(text, with_a())};
  scene.formula->start_at("c/2 + 0.1", with_a());
  return scene;
}

double share_right(const FractalScene& scene, Map map, Precision precision) {
  const std::vector<std::int32_t> counts = test::counts_of(test::best_processor(), scene, kFormulaSize, precision);
  EXPECT_GE(std::set(counts.begin(), counts.end()).size(), 3U);
  double right = 0;
  for (int at = 0; at < std::ssize(counts); ++at) {
    const auto [row, column] = std::div(at, kFormulaSize.width);
    const Complex point = Complex(0.013, 0.027) + 4.0 / kFormulaSize.height * Complex(column - 33, 22 - row);
    const Complex c = scene.mandelbrot ? point : Complex(0.62, 0.41);
    Complex z = scene.mandelbrot ? c / 2.0 + 0.1 : point;
    int count = 0;
    for (int n = 1; n <= scene.iterations && count == 0; ++n) {
      z = map(z, c);
      count = std::abs(z) <= scene.escape_radius ? 0 : n;
    }
    right += count == counts[at] ? 1 : 0;
  }
  return right / static_cast<double>(counts.size());
}

TEST(Formula, PicturesHaveTheCountsOfPlainComplexArithmetic) {
  for (const auto& [text, map] : kMaps) {
    for (const bool mandelbrot : {false, true}) {
      SCOPED_TRACE(text);
      EXPECT_GT(share_right(scene_with(text, mandelbrot), map, Precision::full), 0.998);
      EXPECT_GT(share_right(scene_with(text, mandelbrot), map, Precision::single), 0.98);
    }
  }
}

TEST(Formula, APowerIsRecognisedAndNewLettersAreFound) {
  EXPECT_EQ(Formula("c + Z^6", {}).power(), 6);
  EXPECT_EQ(Formula("z*z + c", {}).power(), 2);
  EXPECT_EQ(Formula("z^2 - c", {}).power(), 0);
  EXPECT_EQ(Formula::new_letters("a*z^2 + b*c + λ*i + e^b + pi", with_a()), (std::vector<std::string>{"b", "λ"}));
}

TEST(Formula, AMistakeHasItsPlace) {
  const auto marked = [](const std::string& text) -> std::string {
    try {
      Formula(text, {});
    } catch (const Mistake& mistake) {
      return text.substr(mistake.place.begin, mistake.place.end - mistake.place.begin);
    }
    return "no mistake";
  };
  EXPECT_EQ(marked("z+i=c"), "=");
  EXPECT_EQ(marked("z − z · i = c"), "=");
  EXPECT_EQ(marked("c*sine(z)"), "sine");
  EXPECT_EQ(marked("z^2 + speed"), "speed");
  EXPECT_EQ(marked("z^2 +"), "");
  EXPECT_EQ(marked("z; while (true) {}"), ";");
}

TEST(Formula, NestingAndLengthHaveLimits) {
  const auto nested = [](int depth) { return std::string(depth, '(') + "z" + std::string(depth, ')') + "^2 + c"; };
  EXPECT_EQ(Formula(nested(20), {}).power(), 2);
  std::string tower = "z";
  for (int i = 0; i < 900; ++i) tower += "^z";
  std::string sum = "z";
  for (int i = 0; i < 250; ++i) sum += fmt::format("+sin({}z)", i + 2);
  for (const std::string& text :
       {nested(Expression::kDeepestNesting + 1), nested(100000), std::string(3000, '-') + "z", tower, sum})
    EXPECT_THROW(Formula(text, {}), InputError) << text.substr(0, 20);
}

TEST(Formula, AnyTextIsAFormulaOrAMistakeWithinIt) {
  constexpr std::array kPieces{"z", "z", "c", "a",    "i",  "2",    "0",    "1e308", "0.5", "+", "-",
                               "*", "/", "^", "(",    ")",  "sin(", "log(", "conj(", " ",   ",", "=",
                               "−", "²", "π", "\xE2", "\"", "#",    "\n",   "nm",    "1e"};
  std::mt19937 random(11);
  int accepted = 0;
  for (int trial = 0; trial < 30000; ++trial) {
    std::string text;
    for (unsigned pieces = 1 + random() % 9; pieces > 0; --pieces) text += kPieces.at(random() % kPieces.size());
    try {
      const Formula formula(text, with_a());
      const Vec2 next = formula.next({0.3, 0.2}, {0.1, -0.4});
      const Vec2 bracketed = Formula("(" + text + ")", with_a()).next({0.3, 0.2}, {0.1, -0.4});
      EXPECT_TRUE(next == bracketed || std::isnan(next.x + next.y)) << text;
      ++accepted;
    } catch (const Mistake& mistake) {
      EXPECT_LE(mistake.place.begin, mistake.place.end) << text;
      EXPECT_LE(mistake.place.end, text.size()) << text;
    }
  }
  EXPECT_GT(accepted, 1000);
}

TEST(Formula, ACardNewerThanTheCompilerGetsPtx) {
  if (!kCudaBuilt) GTEST_SKIP() << "needs NVRTC";
  const Compilation made = compile_formula(cuda_source(Formula("z^3 + c", {}), true, true), 990);
  EXPECT_TRUE(made.succeeded && made.cubin.find(".target sm_12") != std::string::npos) << made.log;
}

TEST(Formula, ItsCudaCompilesWithoutAGpu) {
  if constexpr (kCudaBuilt) {
    for (const char* text : {"c*sin(z) + a/z^2", "sqrt(z)^c + 1e300*tanh(z) + abs(z)"}) {
      for (const bool single : {false, true}) {
        const Compilation compiled = compile_formula(cuda_source(Formula(text, with_a()), single, single), 75);
        EXPECT_TRUE(compiled.succeeded) << compiled.log;
        const Compilation following = compile_formula(following_cuda_source(Formula(text, with_a()), single), 75);
        EXPECT_TRUE(following.succeeded) << following.log;
      }
    }
  }
}

TEST_F(FormulaGpu, TypedAndBuiltInGiveOnePicture) {
  FractalScene scene{.c = {-0.8, 0.156}, .iterations = 200, .escape_radius = 31.62};
  const auto built_in = test::counts_of(test::best_processor(), scene, kFormulaSize, Precision::full);
  scene.formula.emplace("z^2 + c", Scope{});
  EXPECT_EQ(test::counts_of(test::best_processor(), scene, kFormulaSize, Precision::full), built_in);
}

// An orbit that is far out must not change how the sines of the others in its vector are rounded.
TEST(Formula, APictureDoesNotDependOnHowItsPixelsAreSharedOut) {
  const FractalScene scene =
      test::fractal_of("kind = 'julia'\nformula = 'c*sin(z)'\nc = [1, 0.3]\nheight = 5\niterations = 300");
  const auto counts_with = [&](int threads) {
    return test::counts_of(*choose_backend(Backend::cpu, threads).processor, scene, {1280, 720}, Precision::full);
  };
  EXPECT_TRUE(counts_with(1) == counts_with(5));
}

TEST(Formula, AHighPowerHasSmoothCounts) {
  constexpr int kPixels = 2000;
  const FractalScene scene{
      .center = {20, 0}, .height = 0.003, .iterations = 9, .escape_radius = 1000, .formula = Formula("z^16 + c", {})};
  const Buffer<float> smooth(test::best_processor(), kPixels);
  Job job = make_job(scene, kPixels, 1);
  job.smooth = smooth.data();
  Iterator iterator(test::best_processor());
  iterator.start(scene, job, Precision::full);
  iterator.finish();
  // With c = 0, log|z| grows by 16 times at each step.
  for (int column = 0; const float count : smooth.read())
    ASSERT_NEAR(count, std::log2(std::log(1000) / std::log(job.full.x_at(column++))) / 4, 1e-4);
}

}  // namespace
}  // namespace phasor::fractal
