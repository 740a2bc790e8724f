#include <random>
#include <regex>

#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/stl.h"
#include "app/scene/files/toml.h"
#include "tests/support/models.h"
#include "tests/support/process.h"
#include "tests/support/space.h"

namespace phasor::io {
namespace {

using test::box_triangles;
using test::Triangles;

constexpr Vec3 kBrick{1, 0.5, 0.25};

Triangles joined(Triangles first, const Triangles& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Triangles flipped(Triangles all, std::size_t every) {
  for (std::size_t i = 0; i < all.size(); i += every) std::swap(all[i][0], all[i][1]);
  return all;
}

// Near a face it must be exact. Elsewhere it must have the right sign, and at least half of the size.
void expect_a_brick(const std::string& stl, const std::string& name) {
  const waves3d::Mesh mesh(parse_stl(stl));
  const waves3d::Solid brick{waves3d::Box{kBrick}};
  std::mt19937 random(1);
  for (int i = 0; i < 400; ++i) {
    // On a lattice, as a grid's points are, so that many lie in the planes of faces and of seams.
    const Vec3 point = Vec3::of([&](int a) { return kBrick[a] * (static_cast<double>(random() % 23) - 11) / 16; });
    const double right = brick.distance(point);
    const double found = mesh.distance(point);
    ASSERT_NEAR(found, right, 1e-4 + (right < 0 ? 0.5 * -right : 0))
        << name << " at " << point.x << ", " << point.y << ", " << point.z;
  }
  EXPECT_NEAR(mesh.distance({0.2, 0.1, 0.11}), -0.015, 1e-6) << name;
}

TEST(Model, EveryWayOfSavingABrickGivesThatBrick) {
  const Triangles plain = box_triangles(Bounds3::about({7, -3, 2}, kBrick * 8), 2);
  const std::string text = test::text_stl(plain);
  const auto half = [](double from, double to) { return box_triangles({{from, 0, 0}, {to, 4, 2}}); };
  for (const auto& [name, stl] : std::vector<std::pair<std::string, std::string>>{
           {"text", text},
           {"binary", test::binary_stl(plain)},
           {"padded", test::binary_stl(plain, "BM") + "\r\n"},
           {"from Windows", "\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), "\r\n")},
           {"decimal commas", std::regex_replace(text, std::regex("[.]"), ",")},
           {"capitals", std::regex_replace(text, std::regex("vertex"), "VERTEX")},
           {"inside out", test::text_stl(flipped(plain, 1))},
           {"some facets flipped", test::text_stl(flipped(plain, 3))},
           {"twice", text + text},
           {"overlapping parts", test::text_stl(joined(half(0, 5), half(3, 8)))},
           {"touching parts", test::text_stl(joined(half(0, 4), half(4, 8)))}})
    expect_a_brick(stl, name);
}

TEST(Model, AShellThatFacesInwardIsAHollow) {
  const waves3d::Mesh mesh(joined(box_triangles(Bounds3::about({}, {1, 1, 1})),
                                  flipped(box_triangles(Bounds3::about({}, {0.5, 0.5, 0.5})), 1)));
  EXPECT_NEAR(mesh.distance({0, 0, 0}), 0.25, 1e-9);
  EXPECT_NEAR(mesh.distance({0.3, 0, 0}), -0.05, 1e-9);
}

TEST(Model, ABadFileNamesItsCause) {
  Triangles open = box_triangles(Bounds3::about({}, kBrick));
  const std::string whole = test::binary_stl(open);
  open.pop_back();
  for (const auto& [stl, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "no facets"},
           {"v 1 2 3\nf 1 2 3\n", "no facets"},
           {whole.substr(0, 300), "cut short"},
           {test::text_stl(open).substr(0, 70), "line 4"},
           {test::text_stl(open), "open along 3 edges"},
           {test::binary_stl({}), "no triangles"},
           {test::text_stl({{Vec3{NAN, 0, 0}, {1, 0, 0}, {0, 1, 0}}}), "not a number"},
           {test::text_stl(joined({open[0]}, flipped({open[0]}, 1))), "enclose no space"}}) {
    try {
      const waves3d::Mesh mesh(parse_stl(stl));
      ADD_FAILURE() << words;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
    }
  }
}

TEST(Model, ItIsSavedInItsSceneAndScattersAsTheSameBoxDoes) {
  const test::TemporaryFolder folder;
  write_file(folder / "brick.stl", test::binary_stl(box_triangles({{0, 0, 0}, kBrick * 600}, 3), "BM"));
  const std::string rest = R"(
    domain = { size = [1.2, 1, 1], cell = 0.06 }
    source = [{ type = "plane", wavelength = 1 }]
    monitor = [{ type = "flux", name = "out", center = [0, 0, 0], size = [1, 0.8, 0.8], scattered = true }]
    [[object]]
    center = [0.01, 0, 0]
    rotation = [10, 20, 30]
    material = { index = 1.5 }
  )";
  write_file(folder / "a.toml", rest + "shape = 'model'\nmodel = 'brick.stl'");
  const std::string saved = to_toml(load_scene(folder / "a.toml"));
  for (const std::string material : {"object.0.material.index=1.5", "object.0.material=metal"}) {
    const double box =
        test::Finished(rest + "shape = 'box'\nsize = [0.6, 0.3, 0.15]", {material}).curve(0).y[0].values[0];
    EXPECT_NEAR(test::Finished(saved, {material}).curve(0).y[0].values[0] / box, 1, 1e-3) << material;
  }
}

}  // namespace
}  // namespace phasor::io
