#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <random>

#include "tests/support/space.h"

namespace phasor::waves3d {
namespace {

constexpr std::array kSpaceMaterials{
    "'metal'",
    "{ index = 2 }",
    "{ index = 1.5, conductivity = 0.01, mu = 1.5 }",
    "{ drude = { frequency = '400 MHz', damping = '20 MHz' } }",
    "{ epsilon = 2, lorentz = { frequency = '350 MHz', damping = '30 MHz', strength = 1 } }",
    "{ index = [1.7, 1.3, 1.1], axis = [1, 2, 3] }",
    "{ axial_conductivity = 0.003, axis = [0, 1, 1] }",
    "{ drude = { frequency = '150 MHz', damping = '5 MHz' }, cyclotron = '100 MHz', axis = [1, 1, 0] }"};

Scene random_space(unsigned seed, const char* waveform) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return std::lerp(low, high, static_cast<double>(random() % 1000) / 1000);
  };
  const auto triple = [&](double low, double high) {
    return fmt::format("[{}]", fmt::join(std::array{between(low, high), between(low, high), between(low, high)}, ", "));
  };
  std::string text = fmt::format("[domain]\nsize = {}\ncell = 0.05\n", seed < 28 ? triple(0.6, 0.9) : triple(0.6, 3.2));
  const bool is_open = (seed >= 24 && seed < 28) || seed >= 38;
  std::array<double, 3> bloch{};
  for (const int axis : kAxes) {
    const std::size_t edge = is_open ? 0 : random() % 3;
    text += fmt::format("boundary.{} = '{}'\n", "xyz" [axis], std::array { "absorbing", "metal", "periodic" }[edge]);
    if (edge == 2 && seed % 2 == 1 && seed < 28) bloch[axis] = 0.1 * (axis + 1);
  }
  text += fmt::format("bloch = [{}]\n", fmt::join(bloch, ", "));
  for (unsigned i = 0; i < 3; ++i) {
    text += "[[object]]\ncenter = " + triple(-0.2, 0.2);
    text += random() % 2 == 0 ? fmt::format("\nshape = 'sphere'\nradius = {}", between(0.1, 0.2))
                              : "\nshape = 'box'\nsize = " + triple(0.1, 0.4);
    text += fmt::format("\nrotation = {}\nmaterial = {}\n", triple(0, 90),
                        kSpaceMaterials[(seed + 3 * i) % kSpaceMaterials.size()]);
  }
  if (seed % 3 == 0)
    text +=
        "[[object]]\nshape = 'wire'\nradius = 0.002\nmaterial = 'metal'\npoints = [[-0.25, 0.2, 0.1], [0, 0.25, -0.2], "
        "[0.2, 0.1, -0.25]]\n";
  text += fmt::format(
      "[[source]]\ntype = 'dipole'\ncenter = [0.27, -0.27, 0.26]\ndirection = [1, 2, 3]\nwavelength = 1\nwaveform = "
      "'{}'\n",
      waveform);
  if (seed >= 24) text += "[[monitor]]\ntype = 'probe'\nname = 'p'\ncenter = [0.1, -0.2, 0.13]\n";
  if (is_open) {
    text +=
        "[[source]]\ntype = 'plane'\ndirection = [1, 2, -1]\nwavelength = 1\n"
        "[[monitor]]\ntype = 'flux'\nname = 'f'\ncenter = [0, 0, 0]\nsize = [0.5, 0.5, 0.5]\nscattered = true\n";
  }
  return test::space_of(text);
}

std::vector<float> field_after(Processor& processor, const Scene& scene, RunOptions options) {
  waves3d::Run run(processor, scene, options);
  for (const int steps : {1, 37, 90}) run.advance(steps);
  return run.visible_field();
}

TEST(Space, TheFastUpdateHasTheTextbooksBits) {
  for (unsigned seed = 0; seed < 27; ++seed) {
    const Scene scene = random_space(seed, "continuous");
    const std::vector<float> textbook = field_after(test::cpu(), scene, {Method::textbook});
    EXPECT_GT(test::largest(textbook), 0) << seed;
    EXPECT_TRUE(field_after(test::cpu(), scene, {}) == textbook) << seed;
  }
}

// With few multiprocessors, the grid is taken in bands; and with many, in chunks.
TEST(Space, TheBlockedKernelsHaveTheTextbooksBits) {
  if (!test::best_processor().is_cuda()) GTEST_SKIP() << "there is no GPU";
  for (unsigned seed = 0; seed < 40; ++seed) {
    Scene scene = random_space(seed, "continuous");
    // Then only E has gains.
    if (seed >= 32) std::erase_if(scene.objects, [](const Object& each) { return !each.material.is_clear(); });
    const auto outcome = [&](Processor& processor, RunOptions options) {
      waves3d::Run run(processor, scene, options);
      for (const int steps : {1, 37, 170}) run.advance(steps);
      std::vector<double> all;
      for (const std::vector<waves::Curve>& curves : run.readings()) {
        for (const auto& column : curves[0].y) all.insert(all.end(), column.values.begin(), column.values.end());
      }
      return std::pair(run.visible_field(), all);
    };
    const auto textbook = outcome(test::best_processor(), {Method::textbook});
    EXPECT_LT(test::largest(textbook.first), 1e6) << seed;
    const auto on_cpu = outcome(test::cpu(), {});
    EXPECT_TRUE(on_cpu.first == textbook.first) << seed;
    EXPECT_EQ(on_cpu.second, textbook.second) << seed;
    for (const int multiprocessors : {1, 2, 5, 1000})
      EXPECT_TRUE(outcome(test::best_processor(), {.multiprocessors = multiprocessors}) == textbook)
          << seed << ", " << multiprocessors;
  }
}

class SpaceStability : public ::testing::TestWithParam<unsigned> {};
INSTANTIATE_TEST_SUITE_P(, SpaceStability, ::testing::Range(0U, 8U));

TEST_P(SpaceStability, NothingGrowsInTwoHundredThousandSteps) {
  waves3d::Run run(test::cpu(), random_space(GetParam(), "pulse"));
  const auto strongest_in = [&](int steps) {
    double most = 0;
    for (int part = 0; part < 40; ++part) {
      run.advance(steps / 40);
      most = test::worse(most, test::largest(run.visible_field()));
    }
    return most;
  };
  const double first = strongest_in(1000);
  const double early = strongest_in(20000);
  strongest_in(160000);
  EXPECT_LT(strongest_in(20000), std::max(1.5 * early, 1e-4 * first));
}

// Only the cells near the sphere are drawn again, and the CPU shares gains among planes that are alike.
TEST(Space, ARunThatIsEditedAtOnceIsLikeAFreshOne) {
  for (const unsigned seed : {1U, 2U, 8U, 24U, 25U}) {
    const Scene scene = random_space(seed, "continuous");
    Scene other = scene;
    other.objects[1].solid.center = other.objects[1].solid.center + Vec3{0.03, -0.06, 0.08};
    waves3d::Run run(test::best_processor(), other);
    run.update(scene, Care::quick);
    run.update(scene);
    run.advance(128);
    std::vector<float> errors = field_after(test::cpu(), scene, {Method::textbook});
    const double size = test::largest(errors);
    std::ranges::transform(errors, run.visible_field(), errors.begin(), std::minus());
    EXPECT_LT(test::largest(errors), 1e-5 * size) << seed;
  }
}

TEST(Space, ALargeObjectIsDrawnWithCareOnceItIsLetGo) {
  const auto scene_at = [](double x) {
    return test::space_of(fmt::format(R"(
      domain = {{ size = [5, 4, 4], cell = 0.05 }}
      source = [{{ type = "dipole", center = [-2.2, 0, 0], wavelength = 1 }}]
      object = [{{ shape = "sphere", center = [{}, 0, 0], radius = 1.5, material = {{ index = 1.5 }} }}])",
                                      x));
  };
  Medium fresh{Grid(scene_at(0))};
  fresh.draw(scene_at(0), test::cpu().threads());
  Medium dragged(fresh.grid());
  dragged.draw(scene_at(0.4), test::cpu().threads());
  for (const double x : {0.2, 0.0}) dragged.draw(scene_at(x), test::cpu().threads(), Care::quick);
  EXPECT_FALSE(dragged.electric_gains() == fresh.electric_gains());
  const auto total = [](const Medium& medium) {
    return std::accumulate(medium.electric_gains().begin(), medium.electric_gains().end(), 0.0);
  };
  EXPECT_NEAR(total(dragged) / total(fresh), 1, 1e-3);
  dragged.draw(scene_at(0), test::cpu().threads());
  EXPECT_TRUE(dragged.electric_gains() == fresh.electric_gains());
}

// A fresh run is the reference for one whose sphere has been dragged there.
TEST(Space, AnEditedRunSettlesWhereAFreshOneDoes) {
  const std::string text = R"(
    domain = { size = [1.6, 1.2, 1.2], cell = 0.06 }
    source = [{ type = "dipole", center = [-0.6, 0, 0], wavelength = 1 }]
    monitor = [{ type = "polarization", name = "p", center = [0.65, 0, 0] }]
    object = [{ shape = "sphere", center = [0.2, 0, 0], radius = 0.25, material = { index = 1.5 } }])";
  for (const std::string material : {"object.0.material={ index = 1.5 }", "object.0.material=metal"}) {
    waves3d::Run run(test::best_processor(), test::space_of(text, {material}));
    run.advance(300);
    for (int i = 10; i >= 0; --i) {
      run.update(test::space_of(text, {material, fmt::format("object.0.center.0={}", 0.02 * i)}),
                 i > 0 ? Care::quick : Care::full);
      run.advance(7);
    }
    const double fresh = test::Finished(text, {material, "object.0.center.0=0"}).curve(0).y[0].values[0];
    EXPECT_NEAR(finish(run).readings[0][0].y[0].values[0] / fresh, 1, 0.005) << material;
  }
}

}  // namespace
}  // namespace phasor::waves3d
