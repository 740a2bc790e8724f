#include "app/julia/julia_mode.h"
#include "app/scene/document/edits.h"
#include "app/scene/files/palettes.h"

namespace phasor::ui {

std::optional<Mode::Offer> JuliaMode::offer_file(const std::filesystem::path& file) {
  if (!io::is_palette_file(file)) return {};
  return Offer{false, [this, colours = io::read_palette(file)] { workspace_.set(schema().fractal.palette, colours); }};
}

// Only bookmarks and a gradient are more than a click or two to make again.
document::Node JuliaMode::essence(document::Node root) const {
  std::erase_if(root.children, [](const document::Node& each) {
    return each.key != schema().bookmark.self.key && (each.key != schema().fractal.palette.key || each.is_scalar());
  });
  return root;
}

std::vector<Mode::ClipOffer> JuliaMode::clips() const {
  const ClipOffer travel{"Once along the path of c", [](edit::Document& scene, engine::Clip& clip) {
                           set_value(scene, schema().travel.moving, document::scalar("true"));
                           set_value(scene, schema().travel.seconds, document::scalar(fmt::format("{}", clip.seconds)));
                         }};
  const ClipOffer zoom{"Zoom in from the whole set",
                       [](edit::Document& /*scene*/, engine::Clip& clip) { clip.zoom = true; }};
  std::vector<ClipOffer> offers = SceneMode::clips();
  offers.insert(offers.begin(), zoom);
  if (!setup().scene.mandelbrot) offers.insert(offers.begin() + (setup().scene.height < 1 ? 1 : 0), travel);
  return offers;
}

Actions JuliaMode::actions() {
  Actions all = scene_actions([this](int notches) { large_.zoom(3 * notches); }, [this] { show_whole_set(false); });
  all.insert(all.end(), {{"Let c travel, or stop it", "Space", [this] { toggle_travel(); }, {ImGuiKey_Space}},
                         {"Swap the set and the map", "M", [this] { swap_panes(); }, {ImGuiKey_M}},
                         {"Back", "←", [this] { go(-1); }, {ImGuiKey_LeftArrow}},
                         {"Forward", "→", [this] { go(1); }, {ImGuiKey_RightArrow}},
                         {"Bookmark", "B", [this] { add_bookmark(); }, {ImGuiKey_B}}});
  return all;
}

void JuliaMode::begin_frame(bool /*shown*/) {
  picture_.receive();
  inset_.receive();
}

Box JuliaMode::frame(const Layout& layout) {
  advance(services_.showing.take_seconds(std::min(0.1F, ImGui::GetIO().DeltaTime)));
  large_pane(box_ = layout.room);
  // Until a new picture comes, the last one moves with the view.
  if (const auto& painted = picture_.painted()) {
    const Box place = painted->scene.mandelbrot == setup().scene.mandelbrot
                          ? Plane(box_, setup().scene).place_of(painted->scene)
                          : box_;
    flat_.draw(picture_.texture(), in_framebuffer(place), in_framebuffer(box_), framebuffer_size());
  }
  return box_;
}

double JuliaMode::end_frame(bool shown) {
  if (ImGui::GetIO().MouseWheel != 0) since_wheel_ = {};
  holding_ = shown && (is_zooming() || formula_.is_typing() || since_wheel_.seconds() < 0.5 ||
                       ImGui::IsAnyMouseDown() || is_nudging());
  const bool changed = commit();
  if (shown) order_picture();
  if (changed || (shown && is_zooming())) return 0;
  return holding_ || finder_.is_searching() ? 0.25 : HUGE_VAL;
}

void JuliaMode::order_picture() {
  if (picture_.busy() || inset_.busy()) return;
  document::FractalSetup now = live();
  now.size = pixels_in(box_);
  now.inset.size = pixels_in(inset_box_);
  const auto urgency = [](const auto& viewport, const document::FractalRequest& request) {
    return viewport.ordered() != request ? 2 : (viewport.report().unfinished ? 1 : 0);
  };
  const int large = urgency(picture_, now);
  const int small = urgency(inset_, now.inset);
  if (large == 0 && small == 0) return;
  // They take turns, and the inset has a few even while the large picture keeps changing.
  const bool inset = small > large || (small > 0 && since_inset_ >= (small == large ? 1 : 4));
  since_inset_ = inset ? 0 : since_inset_ + 1;
  inset ? inset_.submit(now.inset) : picture_.submit(static_cast<const document::FractalRequest&>(now));
}

bool JuliaMode::is_current() const {
  return services_.showing.owed_seconds.value_or(0) == 0 &&
         (holding_ || !(picture_.busy() || inset_.busy() || is_refining()));
}

Mode::Status JuliaMode::status() const {
  Status status = picture_.status(picture_.ordered().size);
  if (is_refining()) status.text += "  ·  refining";
  return status;
}

}  // namespace phasor::ui
