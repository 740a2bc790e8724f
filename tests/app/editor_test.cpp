#include <fmt/format.h>

#include <random>
#include <set>

#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/editing/glyphs.h"
#include "app/scene/editing/handles.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/files.h"
#include "app/scene/files/png.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "app/waves/clipboard.h"
#include "app/waves/tools.h"
#include "tests/support/open_scene.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

namespace phasor::edit {
namespace {

constexpr double kPixel = 1.5e-8;

const KindTool& tool_named(std::string_view name) { return *std::ranges::find(tools(), name, &Tool::name); }

// A user without a window.
class Editor : public test::OpenScene {
 public:
  explicit Editor(const Document& first = io::empty_scene()) : OpenScene(first) {}

  [[nodiscard]] const Document& document() const { return now().document; }
  [[nodiscard]] const waves::Scene& scene() const { return setup().waves()->scene; }

  void apply(const Edit& change) {
    edit(change);
    commit();
  }

  void insert(const Addition& addition) {
    add(addition);
    commit();
  }

  // In micrometres.
  void draw(const KindTool& tool, std::vector<Vec2> points) {
    for (Vec2& point : points) point = point * 1e-6;
    insert([&](Document& to, const Setup& with) { return Ids{use_tool(to, with, tool, {points})}; });
  }

  void drag(const Handle& handle, Vec2 by, const Snap& snap = {}) {
    for (const double share : {0.3, 1.0}) {
      revise([=](Document& to, const Setup& with) { handle.drag(to, with, handle.place + by * share, snap); });
      commit(true);
    }
    commit();
  }

  [[nodiscard]] std::vector<Handle> handles() const { return handles_of(document(), setup(), selection, kPixel); }
  [[nodiscard]] Handle handle_near(Vec2 micrometres) const {
    return std::ranges::min(handles(), {}, [&](const Handle& each) { return length(each.place - micrometres * 1e-6); });
  }
};

void edit_at_random(std::mt19937& random, Editor& editor) {
  const auto below = [&](std::size_t count) { return random() % count; };
  const auto place = [&] {
    return Vec2{static_cast<double>(below(1000)) / 100 - 5, static_cast<double>(below(600)) / 100 - 3};
  };
  const std::vector<Entry> entries = entries_of(editor.document());
  const auto choice = entries.empty() ? 0 : below(12);
  if (choice < 3) {
    const KindTool& tool = tools()[below(tools().size())];
    std::vector<Vec2> points(tool.gesture >= Tool::Gesture::corners ? 4 : 1 + below(2));
    std::ranges::generate(points, place);
    return editor.draw(tool, points);
  }
  editor.select(entries[below(entries.size())].node->id);
  if (below(3) == 0) editor.select(entries[below(entries.size())].node->id, true);
  const Ids ids = editor.selection;
  if (const std::vector<Handle> handles = editor.handles(); choice < 6 && !handles.empty()) {
    editor.drag(handles[below(handles.size())], place() * 2e-7, {.step = below(2) == 0 ? 0 : 2e-7});
  } else if (choice == 6) {
    editor.apply([&](Document& to, const Setup& with) { move(to, with, ids, {.shift = place() * 1e-7}); });
  } else if (choice == 7) {
    editor.apply([&](Document& to, const Setup& /*with*/) { remove(to, ids); });
  } else if (choice == 8) {
    editor.apply([&](Document& to, const Setup& /*with*/) { reorder(to, ids, static_cast<Stacking>(below(4))); });
  } else if (choice == 9) {
    editor.insert([&](Document& to, const Setup& with) { return paste_text(to, with, copy_text(to, ids)); });
  } else {
    const std::vector<std::string> settings{"domain.cell=30nm",
                                            "domain.polarization=Hz",
                                            "title=\"a \\\"#\\\" λ\\n\"",
                                            "domain.boundary.y=periodic",
                                            "wavelength=700nm",
                                            "object.0.material.index=2",
                                            "compare={setting='object.0.enabled', value=false}",
                                            "source.0.frequency=500THz",
                                            "monitor.0.name=renamed"};
    editor.apply([&](Document& to, const Setup& /*with*/) { io::apply_setting(to, settings[below(settings.size())]); });
  }
}

// Ids are not saved.
waves::Scene without_ids(waves::Scene scene) {
  for (waves::Object& each : scene.objects) each.id = 0;
  for (waves::Source& each : scene.sources) each.id = 0;
  for (waves::Monitor& each : scene.monitors) each.id = 0;
  return scene;
}

TEST(Editor, AnyEditsUndoneGiveTheFirstSceneAndAnySceneSurvivesSaving) {
  const test::TemporaryFolder folder;
  io::write_file(folder / "dot.png", io::to_png(std::vector<picture::Pixel>{0, 0, 0xffffff, 0}, {2, 2}));
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Editor editor(seed % 2 == 0 ? io::empty_scene() : io::load_built_in("double-slit"));
    std::vector<std::pair<Node, waves::Scene>> versions{{editor.document().root, editor.scene()}};
    for (int edit = 0; edit < 50; ++edit) {
      if (edit == 7) {
        editor.insert([&](Document& to, const auto& with) {
          return Ids{add_drawing(to, with, io::read_drawing(folder / "dot.png"), "dot")};
        });
      } else {
        edit_at_random(random, editor);
      }
      if (editor.document().root == versions.back().first) continue;
      versions.emplace_back(editor.document().root, editor.scene());
      const Document saved = io::parse_scene(io::to_toml(editor.document()), "saved");
      ASSERT_TRUE(saved.root == editor.document().root) << io::to_toml(editor.document());
      ASSERT_TRUE(without_ids(resolve(saved, document::RunningCell{editor.scene().plain_cell()}).waves()->scene) ==
                  without_ids(editor.scene()));
    }
    ASSERT_GT(versions.size(), 30U);
    for (const auto& [root, scene] : versions | std::views::reverse) {
      ASSERT_TRUE(editor.document().root == root && editor.scene() == scene);
      editor.undo();
      editor.commit();
    }
    EXPECT_FALSE(editor.now().edited());
    for (std::size_t i = 0; i < versions.size(); ++i) editor.redo();
    editor.commit();
    EXPECT_TRUE(editor.document().root == versions.back().first);
  }
}

TEST(Editor, EveryKindHasAToolThatWorksByAClickAndByADrag) {
  std::set<std::string> kinds{"object.image", "guide.curve"};  // one is opened, and the other lies on a plot
  for (const KindTool& tool : tools()) {
    for (const std::vector<Vec2>& points : {std::vector<Vec2>{{1, 1}}, {{-1, -1}, {1.5, -1}, {1, 2}}}) {
      if (points.size() == 1 && tool.gesture == Tool::Gesture::corners) continue;
      const bool needs_period = tool.kind->name == std::string("orders") || tool.kind->name == std::string("bands");
      Editor editor(io::load_built_in(needs_period ? "blazed-grating" : "double-slit"));
      editor.draw(tool, points);
      ASSERT_EQ(editor.selection.size(), 1U) << tool.name << ": " << editor.told.text;
      EXPECT_EQ(&EntryReader(editor.document(), editor.setup(), editor.selection[0]).kind(), tool.kind);
      kinds.insert(fmt::format("{}.{}", tool.section->list.key, tool.kind->name));
    }
  }
  for (const document::Section* section : document::placed_sections()) {
    for (const document::EntryKind& kind : section->kinds)
      EXPECT_TRUE(kinds.contains(fmt::format("{}.{}", section->list.key, kind.name))) << kind.name;
  }
}

void expect_near(Vec2 metres, Vec2 micrometres) {
  EXPECT_LT(length(metres * 1e6 - micrometres), 0.003) << metres.x << ", " << metres.y;
}

TEST(Editor, HandlesResizeFromTheFarSideAndTurnToSnappedAngles) {
  Editor editor;
  editor.draw(tool_named("Block"), {{0, 0}, {2, 1}});
  editor.drag(editor.handle_near({2, 1}), {1e-6, 0.5e-6});
  expect_near(editor.scene().objects[0].shape.bounds().low, {0, 0});
  expect_near(editor.scene().objects[0].shape.bounds().high, {3, 1.5});
  editor.drag(editor.handles().back(), {0, 1.3e-6}, {.step = 1e-7});
  EXPECT_NEAR(angle_of(editor.scene().objects[0].shape.turn), 30 * kDegree, 1e-12);

  editor.draw(tool_named("Point source"), {{-2, 0}});
  editor.selection = entries_within(*editor.setup().waves(), {{-3e-6, -2e-6}, {4e-6, 3e-6}});
  ASSERT_EQ(editor.selection.size(), 2U);
  editor.apply(
      [&](Document& to, const auto& with) { move(to, with, editor.selection, {.degrees = 90, .scale = 0.5}); });
  expect_near(editor.scene().sources[0].path().at(0), {0, -1});
  expect_near(std::get<waves::Rectangle>(editor.scene().objects[0].shape.kind).size, {1.5, 0.75});
  EXPECT_NEAR(angle_of(editor.scene().objects[0].shape.turn), 120 * kDegree, 1e-12);
  EXPECT_DOUBLE_EQ(editor.scene().sources[0].signal.frequency, kLightSpeed / 600e-9);
}

TEST(Editor, AHandleOnASlidersValueMovesTheSliderAndItsTheory) {
  Editor editor(io::load_built_in("double-slit"));
  editor.select(editor.scene().objects[0].id);
  editor.drag(editor.handle_near({-10.3, 2}), {0, 0.5e-6});
  EXPECT_EQ(find_value(editor.document(), "object.0.spacing")->text, "gap");
  EXPECT_NEAR(editor.setup().waves()->checks[0].theory.value, std::asin(0.633 / 5) / kDegree, 1e-9);
  editor.set("domain.background.index", "1.333");
  editor.commit();
  EXPECT_NEAR(editor.setup().waves()->checks[0].theory.value, std::asin(0.633 / 1.333 / 5) / kDegree, 1e-9);
}

TEST(Editor, PastingBringsParametersAndFreeNames) {
  const Document source = io::load_built_in("double-slit");
  Ids ids;
  for (const Entry& entry : entries_of(source)) ids.push_back(entry.node->id);
  const std::string text = copy_text(source, ids);
  Editor editor;
  for (int twice = 0; twice < 2; ++twice)
    editor.insert([&](Document& to, const auto& with) { return paste_text(to, with, text); });
  ASSERT_EQ(editor.scene().objects.size(), 2U) << editor.told.text;
  EXPECT_EQ(editor.scene().objects[0].shape, resolve(source).waves()->scene.objects[0].shape);
  EXPECT_NE(editor.scene().objects[1].shape.center, editor.scene().objects[0].shape.center);
  EXPECT_EQ(editor.scene().monitors[2].name, "screen1");

  const Node before = editor.document().root;
  for (const char* junk : {"hello", "", "[[object]]\nshape = 'blob'", "object = [1, 2]", "[source]\ntype = 'point'"}) {
    editor.told = {};
    editor.insert([&](Document& to, const auto& with) { return paste_text(to, with, junk); });
    EXPECT_TRUE(editor.told.is_problem && editor.document().root == before) << junk;
  }
}

TEST(Editor, ChecksAndComparisonsFollowTheirEntries) {
  Editor editor(io::load_built_in("lens"));
  const int lens = editor.scene().objects[1].id;
  editor.apply([](Document& to, const auto& /*with*/) {
    io::apply_setting(to, "compare={setting='object.1.enabled', value=false}");
  });
  editor.apply([&](Document& to, const auto& /*with*/) { reorder(to, {lens}, Stacking::back); });
  EXPECT_TRUE(editor.setup().sides().at(1)->waves()->scene.objects.at(0).shape.as<waves::Slits>());
  editor.apply([&](Document& to, const auto& /*with*/) { remove(to, {lens}); });
  EXPECT_EQ(editor.setup().sides().size(), 1U);

  editor.set("monitor.0.name", "along");
  editor.commit();
  EXPECT_TRUE(editor.setup().waves()->checks.at(0).measure.uses("along"));
  editor.apply([&](Document& to, const auto& /*with*/) { remove(to, {editor.scene().monitors[0].id}); });
  EXPECT_TRUE(editor.scene().monitors.empty() && editor.setup().waves()->checks.empty());
}

TEST(Editor, AClickCoversASlitAndGaugesReadTheGeometry) {
  Editor editor(io::load_built_in("double-slit"));
  const auto reading = [&] { return read_gauge(editor.setup().waves()->gauges.back(), editor.scene()); };
  editor.draw(tool_named("Path difference"), {{-6.9, 2}});
  EXPECT_EQ(reading().main, "difference 2 µm = 3.16 λ");  // of the sides 3 and 5
  editor.draw(tool_named("Ruler"), {{0, 0}, {3, 4}});
  EXPECT_EQ(reading().main, "5 µm = 7.90 λ");
  editor.draw(tool_named("Protractor"), {{0, 0}, {-1, 1}});
  EXPECT_EQ(reading().main, "135.0°");

  const Vec2 upper{-9.9e-6, 2e-6};
  for (const auto kind : {waves::Material::Kind::metal, waves::Material::Kind::ordinary}) {
    const Slit slit = slit_at(editor.scene(), upper, kPixel).value_or(Slit{});
    ASSERT_NE(slit.wall, nullptr);
    editor.apply([&](Document& to, const auto& /*with*/) {
      toggle_slit(to, *slit.wall->shape.as<waves::Slits>(), slit.wall->id, slit.number);
    });
    EXPECT_EQ(editor.scene().material_at(upper).kind, kind);
    EXPECT_EQ(editor.scene().material_at({upper.x, -upper.y}).kind, waves::Material::Kind::ordinary);
  }
}

TEST(Editor, AClearShapeIsDrawnWithAPlainIndex) {
  Editor editor;
  editor.draw(tool_named("Lens"), {{0, -2}, {0, 2}});
  EXPECT_EQ(editor.scene().objects.at(0).material, waves::Material{.epsilon = 2.25});
  EXPECT_EQ(find_value(editor.document(), "object.0.material.index")->text, "1.5");
}

TEST(Editor, TheEraserCutsThroughAWallInAnyBackground) {
  Editor editor;
  editor.draw(tool_named("Wall"), {{0, -3}, {0, 3}});
  editor.draw(tool_named("Eraser"), {{-1, 1}, {1, 1}});
  editor.set("domain.background", "water");
  editor.commit();
  EXPECT_EQ(editor.scene().material_at({0, 1e-6}), editor.scene().background);
  EXPECT_EQ(editor.scene().material_at({}).kind, waves::Material::Kind::metal);
}

TEST(Editor, OffersAnAbsorbingWallAndOneSourcesPhaseAndWarnsOfWaterOnACoarseGrid) {
  Editor editor;
  editor.insert([](Document& to, const auto& with) {
    return Ids{use_tool(to, with, tool_named("Wall"), {{{3e-6, 0}}, "absorber"})};
  });
  EXPECT_EQ(editor.scene().material_at({3e-6, 0}).kind, waves::Material::Kind::absorber);
  for (const double y : {-1.0, 1.0}) editor.draw(tool_named("Point source"), {{0, y}});
  editor.set("source.1.phase", "180");
  editor.set("domain.cell", "70 nm");
  editor.commit();
  EXPECT_DOUBLE_EQ(editor.scene().sources[1].signal.phase - editor.scene().sources[0].signal.phase, kPi);
  EXPECT_EQ(editor.scene().objects.size(), 1U);
  EXPECT_TRUE(editor.setup().warnings.empty());
  editor.set("object.0.material", "water");
  editor.commit();
  EXPECT_NE(editor.setup().warnings.at(0).find("56 nm or less"), std::string::npos);  // 600 / 1.333 / 8
}

TEST(Editor, ACheckWithNoMeasurementMissesItsTheory) {
  const waves::Check check = resolve(io::load_built_in("double-slit")).waves()->checks.at(0);
  EXPECT_FALSE(check.misses(9.1));
  EXPECT_TRUE(check.misses(10));
  EXPECT_TRUE(check.misses(std::nan("")));
}

}  // namespace
}  // namespace phasor::edit
