#include "app/space/space_mode.h"

#include "app/engine/space_pictures.h"
#include "app/scene/document/edits.h"
#include "app/scene/editing/arrange.h"
#include "app/scene/files/drawings.h"
#include "app/scene/files/scenes.h"
#include "app/scene/files/toml.h"
#include "app/shell/widgets/keyboard.h"

namespace phasor::ui {

std::optional<Mode::Offer> SpaceMode::offer_new() {
  return offer_step({.scene = io::empty_scene("space")}, Arrival::opened);
}

// A model comes in at the middle, as glass, at a size that can be seen.
std::optional<Mode::Offer> SpaceMode::offer_file(const std::filesystem::path& file) {
  if (!same_word(file.extension().string(), ".stl")) return {};
  const auto add = [model = io::read_model(file), name = file.stem().string()](edit::Document& document,
                                                                               const edit::Setup& now) {
    const Vec3 room = now.space()->scene.size;
    const Vec3 share = Vec3::of([&](int a) { return model->mesh()->bounds().size()[a] / room[a]; });
    return edit::Ids{
        add_entry(document, document::space_schema().objects,
                  document::table({{"shape", document::words("model")},
                                   {"name", document::words(name)},
                                   {"center", document::list(std::vector(3, document::scalar("0")))},
                                   {"width", document::scalar(format_quantity(0.5 / largest(share), kLength, 3))},
                                   {"material", io::parse_setting(document::kPlainIndex)},
                                   {"model", {.kind = edit::Node::Kind::text, .drawing = model}}}))};
  };
  return Offer{false, [this, add] { workspace_.add(add); }};
}

void SpaceMode::open(const edit::Document& given, Arrival /*arrival*/) {
  edit::Document scene = given;
  open_for(scene, [&] { return services_.engine.processor()->is_cuda(); });
  workspace_.open(scene);
  playback_.playing = true;
}

void SpaceMode::put_down_tools() {
  canvas_.tool = nullptr;
  workspace_.selection.clear();
}

void SpaceMode::begin_frame(bool /*shown*/) {
  viewport_.receive(larger_cells("They take an eighth of the memory (Enter)"));
}

Box SpaceMode::frame(const Layout& layout) {
  const bool presenting = services_.showing.presenting;
  const Box room = layout.room;
  const bool plots = has_plots();
  const float divide = room.high.y - (plots ? std::round(std::clamp(room.size().y * 0.25F, px(120), px(220))) : 0);
  const Box picture{room.low, {room.high.x, std::max(room.low.y + 1, divide)}};
  room_ = pixels_in(picture);
  if (!presenting) space_tool_strip(layout.tools, canvas_.tool);
  canvas_.show(picture, workspace_, !presenting);
  if (plots) show_plots({{room.low.x + 1, divide}, {room.high.x - 1, room.high.y - 1}}, viewport_.report());
  if (viewport_.painted() && !viewport_.report().failed)
    flat_.draw(viewport_.texture(), in_framebuffer(picture), in_framebuffer(picture), framebuffer_size());
  return picture;
}

// With where the eye is.
io::Step SpaceMode::as_step() const {
  edit::Document scene = workspace_.now().document;
  if (canvas_.orbit == setup().view.orbit) return {.scene = scene};
  const document::SpaceViewKeys& key = document::space_schema().view;
  set_value(scene, key.azimuth,
            document::scalar(format_quantity(std::remainder(canvas_.orbit.azimuth / kDegree, 360), kAngle)));
  set_value(scene, key.elevation, document::scalar(format_quantity(canvas_.orbit.elevation / kDegree, kAngle)));
  set_value(scene, key.zoom, document::scalar(format_quantity(canvas_.orbit.zoom, kNumber)));
  return {.scene = scene};
}

void SpaceMode::export_figure(picture::Size size, const std::filesystem::path& file) {
  services_.exporter.start(
      services_.engine.processor()->backend(), file,
      [file, style = figure::PageStyle{size, is_light_theme()}, scene = as_step().scene.value_or(edit::Document())](
          Processor& processor) { return engine::print_space(processor, scene, style, true, file); });
}

double SpaceMode::end_frame(bool shown) {
  holding_ = shown && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool changed = commit();
  if (std::exchange(openings_, workspace_.openings()) != workspace_.openings()) canvas_.orbit = setup().view.orbit;
  if (shown) order_picture();
  sweep_.follow(workspace_, services_.engine.processor()->backend(), holding_);
  if (changed) return 0;
  return sweep_.is_busy() ? engine::job_interval() / 4 : HUGE_VAL;
}

// If the engine is free and anything has changed.
void SpaceMode::order_picture() {
  if (viewport_.busy()) return;
  const double passed = std::exchange(since_order_, {}).seconds();
  const double seconds = services_.showing.take_seconds(passed);
  frame_seconds_ = std::lerp(frame_seconds_, std::min(passed, 0.5), 0.05);
  const engine::SpaceOrder next{{.setup = workspace_.now().setup,
                                 .start = start(),
                                 .seconds = playback_.playing ? seconds : 0,
                                 .steps = std::exchange(playback_.steps, 0),
                                 .exact = services_.showing.owed_seconds.has_value(),
                                 .dragging = canvas_.is_dragging(),
                                 .room = room_},
                                canvas_.orbit};
  const engine::SpaceOrder& last = viewport_.ordered();
  const bool moving = next.seconds > 0 || last.seconds > 0 || next.steps != 0;
  const bool reframed = next.room != last.room || next.orbit != last.orbit || next.dragging != last.dragging;
  if (next.setup != last.setup || next.start != last.start || ((moving || reframed) && !viewport_.report().failed))
    viewport_.submit(next);
}

bool SpaceMode::is_current() const {
  return services_.showing.owed_seconds.value_or(0) == 0 && !(viewport_.busy() && viewport_.ordered().seconds > 0);
}

Mode::Status SpaceMode::status() const {
  const auto [nx, ny, nz] = waves3d::Grid(setup().scene).visible();
  Status status = viewport_.status({nx, ny});
  status.text += fmt::format("×{}", nz);
  if (playback_.playing && frame_seconds_ > 0) status.text += fmt::format("  ·  {:.0f} fps", 1 / frame_seconds_);
  return status;
}

// The copy is set aside a little.
void SpaceMode::duplicate() {
  workspace_.begin_step();
  workspace_.add([id = workspace_.selection.at(0)](edit::Document& document, const edit::Setup& now) {
    const std::optional<edit::Entry> entry = edit::locate(document, id);
    if (!entry || !edit::anchor_of(now.space()->scene, id)) return edit::Ids{id};
    edit::Node copy = *entry->node;
    if (entry->section == &document::space_schema().monitors)
      copy.set("name", document::words(edit::free_name(now, copy.text_of("name"))));
    const int added = add_entry(document, *entry->section, copy);
    edit::move_in_space(document, now, added, {.shift = {now.space()->scene.size.x / 15, 0, 0}});
    return edit::Ids{added};
  });
}

Actions SpaceMode::actions() {
  Actions all =
      scene_actions([this](int notches) { canvas_.zoom(notches); }, [this] { canvas_.orbit = setup().view.orbit; });
  const auto remove = [this] {
    workspace_.edit([ids = workspace_.selection](edit::Document& document, const edit::Setup& /*setup*/) {
      edit::remove(document, ids);
    });
  };
  std::ranges::move(play_actions(), std::back_inserter(all));
  all.insert(all.end(),
             {{"Orbit", "drag"},
              {"Duplicate", "Ctrl+D", [this] { duplicate(); }, {ctrl(ImGuiKey_D)}, "", !workspace_.selection.empty()},
              {"Delete", "Delete", remove, {ImGuiKey_Delete, ImGuiKey_Backspace}, "", !workspace_.selection.empty()},
              {"Leave a tool or the selection",
               "Esc",
               [this] { put_down_tools(); },
               {ImGuiKey_Escape},
               "",
               !is_navigating() && !services_.showing.presenting}});
  return all;
}

}  // namespace phasor::ui
