#include "app/shell/stage.h"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/shell/window.h"
#include "sim/core/constants.h"
#include "sim/waves/model/tones.h"

namespace phasor::ui {
namespace {

picture::Size pixels_in(Box box) {
  const render::Area area = in_framebuffer(box);
  const glm::ivec2 size(glm::max(glm::round(area.high - area.low), 1.0F));
  return {size.x, size.y};
}

}  // namespace

render::Area in_framebuffer(Box box) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {{box.low.x * scale.x, box.low.y * scale.y}, {box.high.x * scale.x, box.high.y * scale.y}};
}

Stage::Stage(const BackendChoice& backend)
    : backend_(backend),
      processor_name_(backend.processor->name()),
      slots_{Slot{render::PictureTexture(backend.processor->is_cuda())},
             Slot{render::PictureTexture(backend.processor->is_cuda())},
             Slot{render::PictureTexture(backend.processor->is_cuda())}},
      engine_(*backend.processor, Window::wake) {}

const Report* Stage::receive(Workspace& workspace) {
  std::optional<Report> report = engine_.collect();
  if (!report) return nullptr;
  Slot& slot = slots_[in_flight_];
  slot.texture.upload(report->painted.width, report->painted.height);
  if (report->painted.width > 0) slot.painted = slot.ordered;
  if (!report->notice.empty() && !report->needs_rescue) workspace.say(report->notice, report->failed);
  slot.report = std::move(*report);
  ++frames_;
  if (since_count_.seconds() < 1) return &slot.report;
  // After a pause there is no rate to tell.
  const double rate = std::exchange(frames_, 0) / since_count_.seconds();
  frame_rate_ = since_count_.seconds() < 2 ? rate : 0;
  since_count_ = {};
  return &slot.report;
}

void Stage::submit(std::size_t slot, Order order) {
  const render::MappedPixels mapped = slots_.at(slot).texture.map(order.most_pixels());
  order.pixels = mapped.pixels;
  order.on_device = mapped.on_device;
  in_flight_ = slot;
  engine_.submit(slots_.at(slot).ordered = std::move(order));
}

void Stage::order_fractal(const Workspace& workspace, const Explorer& explorer, Box box) {
  if (engine_.busy()) return;
  document::FractalSetup live = explorer.live();
  live.size = pixels_in(box);
  live.inset.size = pixels_in(explorer.inset_box());
  const auto urgency = [](const Slot& slot, const document::FractalRequest& request) {
    return slot.ordered.fractal != request ? 2 : (slot.report.unfinished ? 1 : 0);
  };
  const int large = urgency(slots_[kJuliaTab], live);
  const int small = urgency(slots_[kInset], live.inset);
  if (large == 0 && small == 0) return;
  // They take turns, and the inset has a few even while the large picture keeps changing.
  const bool inset = small > large || (small > 0 && since_inset_ >= (small == large ? 1 : 4));
  since_inset_ = inset ? 0 : since_inset_ + 1;
  const document::FractalRequest& request = inset ? live.inset : live;
  submit(inset ? kInset : std::size_t{kJuliaTab},
         {.setup = workspace.page().setup, .room = request.size, .fractal = request, .inset = inset});
}

void Stage::order_waves(Workspace& workspace, Box box, Bounds part, std::optional<Vec2> pointer) {
  if (engine_.busy()) return;
  const Slot& slot = slots_[kWavesTab];
  const double seconds = owed_ ? std::exchange(*owed_, 0) : since_order_.seconds();
  const Order next{.setup = workspace.page().setup,
                   .start = workspace.restarts(),
                   .seconds = workspace.playing && !workspace.scrubbing ? seconds : 0,
                   .steps = std::exchange(workspace.steps_asked, 0),
                   .time = std::exchange(workspace.time_asked, std::nullopt),
                   .exact = owed_.has_value(),
                   .dragging = workspace.dragging,
                   .light = is_light_theme(),
                   .room = pixels_in(box),
                   .part = part,
                   .pointer = pointer};
  since_order_ = {};
  const Order& last = slot.ordered;
  const bool changed = next.setup != last.setup || next.start != last.start;
  const bool reframed = next.room != last.room || next.part != last.part || next.pointer != last.pointer ||
                        last.dragging != next.dragging || last.light != next.light;
  const bool moving =
      next.seconds > 0 || next.steps != 0 || next.time || slot.report.unfinished || slot.report.saturated;
  if (changed || ((moving || reframed) && !slot.report.failed)) submit(kWavesTab, next);
}

bool Stage::is_current(const Workspace& workspace) const {
  if (workspace.in_lab) return true;
  if (workspace.tab == kJuliaTab)
    return !engine_.busy() && !slots_[kJuliaTab].report.unfinished && !slots_[kInset].report.unfinished;
  return owed_.value_or(0) == 0 && !(engine_.busy() && slots_[kWavesTab].ordered.seconds > 0);
}

// Until a new picture comes, the last one moves with the view.
void Stage::draw_waves(const std::vector<Projection>& views, glm::ivec2 framebuffer) const {
  const Slot& slot = slots_[kWavesTab];
  if (!slot.painted.setup || slot.report.failed) return;
  const std::size_t runs = slot.painted.setup->sides().size();
  for (std::size_t side = 0; side < std::min(runs, views.size()); ++side) {
    const Box own = views[side].place_of(slot.painted.part);
    const Box picture = views[side].picture;
    const ImVec2 down{0, own.size().y};
    const Box all{own.low - down * static_cast<float>(side), own.high + down * static_cast<float>(runs - 1 - side)};
    const Box clip{{picture.low.x, std::max(picture.low.y, own.low.y)},
                   {picture.high.x, std::min(picture.high.y, own.high.y)}};
    view_.draw(slot.texture, in_framebuffer(all), in_framebuffer(clip), framebuffer);
  }
}

void Stage::draw_fractal(const Workspace& workspace, Box box, glm::ivec2 framebuffer) const {
  const Slot& slot = slots_[kJuliaTab];
  if (!slot.painted.fractal) return;
  const fractal::FractalScene& painted = slot.painted.fractal->scene;
  const fractal::FractalScene& wanted = workspace.setup().fractal()->scene;
  const Box place = painted.mandelbrot == wanted.mandelbrot ? Plane(box, wanted).place_of(painted) : box;
  view_.draw(slot.texture, in_framebuffer(place), in_framebuffer(box), framebuffer);
}

Explorer::Picture Stage::inset() const {
  const Slot& slot = slots_[kInset];
  return {slot.texture.texture(), slot.painted.fractal ? &slot.painted.fractal->scene : nullptr};
}

void Stage::draw_relief(Box room, const render::Camera& camera, glm::ivec2 framebuffer) const {
  const Slot& slot = slots_[kWavesTab];
  if (!slot.painted.setup || slot.report.failed) return;
  const document::WaveSetup& setup = *slot.painted.setup->waves();
  // Crests of about half a wavelength look like waves; an intensity has broad hills, and can stand taller.
  const Vec2 size = setup.scene.domain.size;
  const double wavelength = kLightSpeed * waves::reference_period(setup.scene) / std::max(size.x, size.y);
  const double height = setup.view.shows_field() ? std::clamp(1.4 * wavelength, 0.03, 0.3) : 0.2;
  relief_.draw(slot.texture, static_cast<float>(height), camera, in_framebuffer(room), framebuffer);
}

Status Stage::status(const Workspace& workspace) const {
  const Slot& slot = slots_[workspace.tab];
  Status status{"CPU", fmt::format("Computed on {}, because {}.", processor_name_, backend_.reason)};
  if (!backend_.processor->is_cuda()) {
    constexpr std::size_t kLongestReason = 36;
    if (backend_.reason.size() <= kLongestReason) status.text += " (" + backend_.reason + ")";
  } else if (slot.texture.sharing()) {
    status.text = "CUDA, shared buffer";
    status.detail += " Its kernels write straight into the window's pixel buffer.";
  } else {
    status.text = "CUDA, copying (no shared buffer)";
    status.detail +=
        fmt::format(" Each picture is copied through the host, because {}.", slot.texture.why_not_sharing());
  }
  const picture::Size size = workspace.tab == kWavesTab ? slot.report.waves.cells : slot.ordered.room;
  status.text += fmt::format("  ·  {}×{}", size.width, size.height);
  if (workspace.tab == kWavesTab && workspace.playing && frame_rate_ > 0)
    status.text += fmt::format("  ·  {:.0f} fps", frame_rate_);
  if (workspace.tab == kJuliaTab && (slot.report.unfinished || slots_[kInset].report.unfinished))
    status.text += "  ·  refining";
  return status;
}

}  // namespace phasor::ui
