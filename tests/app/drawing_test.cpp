#include <png.h>

#include "app/scene/files/drawings.h"
#include "app/scene/files/files.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "app/waves/tools.h"
#include "sim/core/errors.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::io {
namespace {

constexpr int kWidth = 80;
constexpr int kHeight = 40;

// Black at the top left, with a soft right edge, and a grey square at the bottom right.
int grey_at(int column, int row) {
  if (row < 10 && column <= 20) return column == 20 ? 120 : 0;
  return row >= 30 && column >= 70 ? 136 : 255;
}

struct Format {
  int type;
  int depth;
  int interlace = PNG_INTERLACE_NONE;
};

// Where there is alpha the paper is clear, and black underneath, as many programs leave it.
std::vector<png_byte> row_of(Format format, int row) {
  std::vector<png_byte> bytes;
  for (int column = 0; column < kWidth; ++column) {
    const int grey = grey_at(column, row);
    const bool alpha = (format.type & PNG_COLOR_MASK_ALPHA) != 0;
    const int channels = format.type == PNG_COLOR_TYPE_RGB || format.type == PNG_COLOR_TYPE_RGBA ? 3 : 1;
    const int repeats = format.depth == 16 ? 2 : 1;
    const int value = format.depth == 4 ? grey / 17 : grey;
    bytes.insert(bytes.end(), static_cast<std::size_t>(channels) * repeats,
                 alpha && (grey == 255 || grey == 120) ? 0 : value);
    if (alpha) bytes.insert(bytes.end(), repeats, grey == 255 ? 0 : (grey == 120 ? 135 : 255));
  }
  return bytes;
}

void write_plan(const std::string& file, Format format) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &bytes,
      [](png_structp own, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(own))->append(data, data + size);
      },
      nullptr);
  png_set_IHDR(png, info, kWidth, kHeight, format.depth, format.type, format.interlace, 0, 0);
  std::vector<png_color> palette;
  for (int i = 0; i < 256; ++i)
    palette.push_back({static_cast<png_byte>(i), static_cast<png_byte>(i), static_cast<png_byte>(i)});
  if (format.type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 256);
  png_write_info(png, info);
  png_set_packing(png);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (int row = 0; row < kHeight; ++row) png_write_row(png, row_of(format, row).data());
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  write_file(file, bytes);
}

TEST(Drawing, OfAnyKindOfPngBecomesMaterialsUprightAndToScale) {
  const test::TemporaryFolder folder;
  for (const Format format : {Format{PNG_COLOR_TYPE_GRAY, 8},
                              {PNG_COLOR_TYPE_GRAY, 4},
                              {PNG_COLOR_TYPE_GRAY, 16},
                              {PNG_COLOR_TYPE_PALETTE, 8},
                              {PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7},
                              {PNG_COLOR_TYPE_RGB, 16},
                              {PNG_COLOR_TYPE_GA, 8},
                              {PNG_COLOR_TYPE_RGBA, 8},
                              {PNG_COLOR_TYPE_RGBA, 16}}) {
    SCOPED_TRACE(fmt::format("type {}, {} bits", format.type, format.depth));
    write_plan(folder / "plan.png", format);
    document::Document document = parse_scene("domain = { size = [8, 6], cell = 0.05 }", "test");
    edit::add_drawing(document, resolve(document), read_drawing(folder / "plan.png"), "plan");
    const waves::Scene scene = resolve(document).waves()->scene;
    int wrong = 0;
    for (int pixel = 0; pixel < kWidth * kHeight; ++pixel) {
      const int row = pixel / kWidth;
      const int grey = grey_at(pixel % kWidth, row);
      const waves::Material& material = scene.material_at({-3.95 + 0.1 * (pixel % kWidth), 1.95 - 0.1 * row});
      wrong +=
          (material.kind == waves::Material::Kind::metal) != (grey < 128) || (material.epsilon == 2.25) != (grey == 136)
              ? 1
              : 0;
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_NEAR(scene.objects.at(1).shape.distance({2.5, -1.5}), 0.5, 1e-9);
  }
}

TEST(Drawing, NamedByItsPathIsEmbeddedOnSavingAndStopsWaves) {
  const test::TemporaryFolder folder;
  write_plan(folder / "σχέδιο.png", {PNG_COLOR_TYPE_GRAY, 8});
  write_file(folder / "scene.toml", R"(
    domain = { size = [8, 4], cell = 0.05 }
    object = [{ shape = "image", image = "σχέδιο.png", center = [0, 0], width = 8, material = "metal" }]
    source = [{ type = "point", center = [0, 0], wavelength = 1 }])");
  const std::string saved = to_toml(load_scene(folder / "scene.toml"));
  std::filesystem::remove(folder / "σχέδιο.png");
  waves::Run run(test::best_processor(), resolve(parse_scene(saved, "saved")).waves()->scene);
  run.advance(400);
  EXPECT_EQ(run.field_at({-3, 1.5}), 0);
  EXPECT_GT(std::abs(run.field_at({-3, -1.5})) + std::abs(run.field_at({-3.25, -1.5})), 0.1);
}

TEST(Drawing, TheEditorsSampleOfFormat1OpensWholeAndRunsBothSides) {
  const std::string file = PHASOR_SOURCE "/tests/app/samples/editing-1.toml";
  const document::Setup setup = resolve(load_scene(file));
  const waves::Scene& scene = setup.waves()->scene;
  for (const Vec2 metal : {Vec2{-3, 0}, {3.55, 0}, {-0.5, 2.25}})
    EXPECT_EQ(scene.material_at(metal).kind, waves::Material::Kind::metal);
  for (const Vec2 empty : {Vec2{-3, 1}, {0, 0}, {0, -1.78}, {-0.5, 1.75}})
    EXPECT_EQ(scene.material_at(empty), waves::Material());
  EXPECT_EQ(scene.material_at({0.75, 1.75}).name, "water");
  EXPECT_EQ(scene.material_at({0.5, -1.78}).name, "glass");
  EXPECT_EQ(setup.waves()->gauges.size(), 3U);
  EXPECT_EQ(setup.sides().at(1)->waves()->scene.material_at({}).kind, waves::Material::Kind::metal);

  const test::TemporaryFolder folder;
  ASSERT_EQ(test::Process({test::phasor_program(), "run", file, "--out", folder / "both"}).wait(), 0);
  ASSERT_EQ(test::Process(
                {test::phasor_program(), "run", file, "--out", folder / "set", "--set", "object.spare.enabled=true"})
                .wait(),
            0);
  EXPECT_TRUE(test::contents_of(folder / "both/compare/field.npy") == test::contents_of(folder / "set/field.npy"));
  EXPECT_FALSE(test::contents_of(folder / "both/field.npy") == test::contents_of(folder / "set/field.npy"));
}

TEST(Drawing, ThatCannotBeUsedIsRefusedWithItsCause) {
  const test::TemporaryFolder folder;
  write_plan(folder / "plan.png", {PNG_COLOR_TYPE_GRAY, 8});
  const std::string whole = test::contents_of(folder / "plan.png");
  write_file(folder / "cut.png", whole.substr(0, whole.size() / 2));
  write_file(folder / "photo.png", "\xff\xd8\xff\xe0 a JPEG by another name");
  for (const auto& [file, cause] : {std::pair("cut.png", "not a whole PNG"),
                                    {"photo.png", "it is a JPEG, but cut short"},
                                    {"gone.png", "cannot read"},
                                    {"data:image/png;base64,AAAA", "not a PNG, JPEG"}}) {
    try {
      parse_scene(fmt::format("[[object]]\nimage = '{}'", file), "scene", folder / "");
      ADD_FAILURE() << file;
    } catch (const InputError& error) {
      const std::string message = error.what();
      EXPECT_TRUE(message.starts_with("scene:2: object.0.image:") && message.find(cause) != std::string::npos)
          << message;
    }
  }
}

}  // namespace
}  // namespace phasor::io
