#include <gtest/gtest.h>

#include "app/engine/cell_check.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "sim/waves/solver/finish.h"
#include "sim/waves/theory/checks/curve_measures.h"
#include "tests/support/open_scene.h"
#include "tests/support/scenes.h"

namespace phasor::test {
namespace {

void add_to(edit::Workspace& workspace, const document::Section& section, const std::string& toml) {
  workspace.edit([&section, toml](document::Document& document, const document::Setup& /*setup*/) {
    add_entry(document, section, io::parse_setting(toml));
  });
}

TEST(NewScenes, FollowTheirContentsOnceTheUserLetsGo) {
  test::OpenScene workspace(io::empty_scene());
  const auto cell = [&] { return workspace.setup().waves()->scene.domain.cell; };
  add_to(workspace, document::source_section(), R"({type = "point", center = [0, 0], wavelength = "wavelength"})");
  workspace.commit();
  EXPECT_DOUBLE_EQ(cell(), 20e-9);
  add_to(workspace, document::object_section(),
         R"({shape = "circle", center = ["1 um", 0], radius = "50 nm", material = "gold"})");
  workspace.commit(true);
  EXPECT_DOUBLE_EQ(cell(), 20e-9);
  workspace.commit();
  const double fine = cell();
  EXPECT_LT(fine, 10e-9);
  workspace.set("domain.detail", "2");
  workspace.commit();
  EXPECT_DOUBLE_EQ(cell(), fine / 2);
  workspace.undo();
  workspace.undo();
  workspace.commit();
  EXPECT_DOUBLE_EQ(cell(), 20e-9);
}

// The error of Fresnel's 4% falls as the square of the cell, so half the cell removes three quarters of it.
TEST(CellChecks, SayHowFarEachReadingMoved) {
  const auto setup = std::make_shared<const document::Setup>(setup_of(R"toml(
    domain = { size = [4, 0.2], cell = 0.05, boundary = { x = "absorbing", y = "periodic" } }
    object = [{ shape = "rectangle", center = [5, 0], size = [10, 1], material = { index = 1.5 } }]
    source = [{ type = "plane", wavelength = 1 }]
    monitor = [{ type = "flux", name = "r", from = [-1, -1], to = [-1, 1], measure = "reflection" }]
    check = [{ name = "Reflected", measure = "at(r, c / 1 m)", theory = "0.04" }])toml"));
  const double error =
      std::abs(read_monitors(*finish(cpu(), setup->waves()->scene).run)[0][1].y[0].values[0] / 0.04 - 1);
  const std::vector<engine::CellCheckRow> rows = engine::check_cell(cpu(), *setup).finish();
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].name, "Reflected");
  EXPECT_EQ(rows[1].name, "r");
  EXPECT_GT(error, 0.02);
  for (const engine::CellCheckRow& row : rows) EXPECT_NEAR(row.moved / error, 0.75, 0.05);
}

TEST(Settle, ShowsTwoCloseColoursThroughALensAsTwoHumps) {
  const waves::Scene scene = scene_of(R"(
    domain = { size = ["14 um", "12 um"], cell = "40 nm" }
    object = [{ shape = "lens", center = ["-4.5 um", 0], height = "11 um", radius = "11 um", material = { index = 1.5 } }]
    source = [{ type = "plane", angle = 2.6, wavelength = "630 nm" }, { type = "plane", angle = -2.6, wavelength = "633 nm" }]
    monitor = [{ type = "screen", name = "s", from = ["5.5 um", "-3 um"], to = ["5.5 um", "3 um"] }])");
  waves::Run run(best_processor(), scene);
  run.watch_settling(true);
  while (run.instruments().settling()->watching() && run.step() < 40000) run.advance(256);
  ASSERT_EQ(run.instruments().settling()->state(), waves::Settling::State::settled);
  const waves::Curve screen = read_monitor(run, scene.monitors[0]).front();
  const double upper = summit(screen, 0.1e-6, 2e-6);
  EXPECT_NEAR(upper, 10e-6 * std::tan(2.6 * kDegree), 0.1e-6);
  EXPECT_NEAR(summit(screen, -2e-6, -0.1e-6), -upper, 0.02e-6);
  EXPECT_LT(value_at(screen, 0), 0.8 * value_at(screen, upper));
}

}  // namespace
}  // namespace phasor::test
