#include <fmt/format.h>
#include <gtest/gtest.h>
#include "app/scene/document/setup.h"
#include "app/scene/files/files.h"
#include "app/scene/files/pictures/formats.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/core/errors.h"
#include "tests/support/process.h"

namespace phasor::io {
namespace {

using namespace std::string_literals;

// Each is twice as wide as it is high, and its top left quarter is black.
std::string corner_picture(const std::string& extension) {
  if (extension != "svg") return test::contents_of(PHASOR_SOURCE "/tests/app/samples/pictures/corner." + extension);
  return R"(<svg xmlns="http://www.w3.org/2000/svg" width="32" height="16"><rect width="16" height="8"/></svg>)";
}

// "#..." if only the top left quarter is dark.
std::string quarters_of(const std::string& bytes) {
  const auto [size, pixels] = decode_picture(bytes);
  std::string quarters;
  for (const auto& [x, y] : {std::pair(1, 1), {3, 1}, {1, 3}, {3, 3}}) {
    const picture::Pixel pixel = pixels.at(size.height * y / 4 * size.width + size.width * x / 4);
    quarters += pixel >> 24U > 128 && (pixel & 0xffU) < 60 ? '#' : '.';
  }
  return quarters + (size.width == 2 * size.height ? " wide" : " tall");
}

std::string picture_refusal(const std::string& bytes) {
  try {
    decode_picture(bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Pictures, OfEachFormatBecomeWallsAndSurviveSaving) {
  for (const std::string extension : {"jpg", "bmp", "gif", "svg"}) {
    const test::TemporaryFolder folder;
    write_file(folder / "plan.dat", corner_picture(extension));
    const std::string saved = to_toml(parse_scene(R"(
      domain = { size = [8, 4], cell = 0.1 }
      object = [{ shape = "image", image = "plan.dat", center = [0, 0], width = 8, material = "metal" }])",
                                                  "scene", folder / ""));
    const waves::Scene scene = resolve(parse_scene(saved, "saved")).waves()->scene;
    EXPECT_EQ(scene.material_at({-0.3, 0.3}).kind, waves::Material::Kind::metal) << extension;
    for (const Vec2 empty : {Vec2{0.3, 0.3}, {-0.3, -0.3}})
      EXPECT_EQ(scene.material_at(empty), waves::Material()) << extension;
  }
}

TEST(Pictures, APhotoIsTurnedAsItsCameraNoted) {
  const std::string jpeg = corner_picture("jpg");
  const std::array wanted{"#... wide", ".#.. wide", "...# wide", "..#. wide",
                          "#... tall", ".#.. tall", "...# tall", "..#. tall"};
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const std::string exif = "\xff\xe1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                             static_cast<char>(i + 1) + std::string(6, '\0');
    EXPECT_EQ(quarters_of(jpeg.substr(0, 2) + exif + jpeg.substr(2)), wanted.at(i)) << i + 1;
  }
}

TEST(Pictures, AnSvgIsReadAsDrawingProgramsSaveIt) {
  for (const char* text :
       {"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- a <plan> -->\r\n<svg viewBox='0 0 4 2'><path d='M0 "
        "0h2v1H0z'/></svg>",
        R"(<svg width="40mm" height="20mm" viewBox="0 0 4 2"><style>.a{fill:#fff;} .b{fill:#000}</style>
              <rect class="a" width="4" height="2"/><rect class="b" width="2" height="1"/></svg>)",
        R"svg(<svg viewBox="0 0 4 2"><defs><rect id="r" width="1" height="1"/></defs>
              <g transform="scale(2 1)"><use xlink:href="#r"/></g></svg>)svg"})
    EXPECT_EQ(quarters_of(text), "#... wide") << text;
}

TEST(Pictures, AnythingElseIsNamedForWhatItIs) {
  for (const auto& [bytes, name] : {std::pair("%PDF-1.7 ..."s, "PDF"),
                                    {"RIFF\0\0\0\0WEBPVP8 "s, "WebP"},
                                    {"II*\0\x08\0\0\0"s, "TIFF"},
                                    {"\0\0\0\x18"s + "ftypheic", "HEIC"}})
    EXPECT_NE(picture_refusal(bytes).find(name), std::string::npos) << picture_refusal(bytes);
  for (const std::string extension : {"jpg", "bmp", "gif", "svg"}) {
    const std::string whole = corner_picture(extension);
    EXPECT_NE(picture_refusal(whole.substr(0, whole.size() * 9 / 10)).find("cut short"), std::string::npos)
        << extension;
  }
}

TEST(Pictures, ThatWouldTakeForEverAreRefused) {
  std::string copies = "<svg viewBox='0 0 1 1'><rect id='g0' width='1' height='1'/>";
  for (int i = 1; i < 40; ++i)
    copies += fmt::format("<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>", i, i - 1);
  EXPECT_NE(picture_refusal(copies + "</svg>").find("too many parts"), std::string::npos);
  EXPECT_NE(picture_refusal(corner_picture("gif").replace(6, 4, "\xff\xff\xff\xff")).find("pixels"), std::string::npos);
}

}  // namespace

}  // namespace phasor::io
