#include "app/ui/stage.h"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/ui/julia_view.h"
#include "app/ui/window.h"
#include "sim/core/constants.h"
#include "sim/waves/advice.h"

namespace phasor::ui {

render::Area in_framebuffer(Box box) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {{box.low.x * scale.x, box.low.y * scale.y}, {box.high.x * scale.x, box.high.y * scale.y}};
}

Stage::Stage(const BackendChoice& backend)
    : backend_(backend),
      processor_name_(backend.processor->name()),
      slots_{Slot{render::PictureTexture(backend.processor->is_cuda())},
             Slot{render::PictureTexture(backend.processor->is_cuda())}},
      engine_(*backend.processor, Window::wake) {}

void Stage::receive(Workspace& workspace) {
  std::optional<Report> report = engine_.collect();
  if (!report) return;
  Slot& slot = slots_[in_flight_];
  slot.texture.take_back(report->painted.width, report->painted.height);
  if (report->painted.width > 0) slot.painted = report->setup;
  if (!report->notice.empty()) workspace.say(report->notice, report->failed);
  slot.report = std::move(*report);
  ++frames_;
  if (since_count_.seconds() < 1) return;
  frame_rate_ = std::exchange(frames_, 0) / since_count_.seconds();
  since_count_ = {};
}

void Stage::order(Workspace& workspace, Box box) {
  if (engine_.busy()) return;
  Slot& slot = slots_[workspace.tab];
  const Page& page = workspace.page();
  const render::Area area = in_framebuffer(box);
  const glm::ivec2 room(glm::max(glm::round(area.high - area.low), 1.0F));
  Order next{.setup = page.setup, .start = page.start, .room = {room.x, room.y}};
  if (workspace.tab == kWavesTab) {
    next.seconds = workspace.playing ? since_order_.seconds() : 0;
    next.steps = std::exchange(workspace.steps_asked, 0);
  }
  since_order_ = {};
  const bool changed =
      next.setup != slot.ordered.setup || next.start != slot.ordered.start || next.room != slot.ordered.room;
  const bool moving = next.seconds > 0 || next.steps > 0 || slot.report.unfinished;
  if (!changed && (!moving || slot.report.failed)) return;
  next.loan = slot.texture.lend(next.room.pixels());
  in_flight_ = workspace.tab;
  engine_.submit(slot.ordered = next);
}

void Stage::draw(const Workspace& workspace, Box box, glm::ivec2 framebuffer) const {
  const Slot& slot = slots_[workspace.tab];
  if (!slot.painted || slot.report.failed) return;
  // Until the new picture of a fractal comes, the last one moves with the view.
  const document::FractalSetup* fractal = slot.painted->fractal();
  const Box place = fractal ? place_of_picture(box, fractal->scene, workspace.setup().fractal()->scene) : box;
  view_.draw(slot.texture, in_framebuffer(place), in_framebuffer(box), framebuffer);
}

void Stage::draw_relief(Box room, const render::Camera& camera, glm::ivec2 framebuffer) const {
  const Slot& slot = slots_[kWavesTab];
  if (!slot.painted || slot.report.failed) return;
  const document::WaveSetup& setup = *slot.painted->waves();
  // Crests of about half a wavelength look like waves; an intensity has broad hills, and can stand taller.
  const Vec2 size = setup.scene.domain.size;
  const double wavelength = kLightSpeed * waves::reference_period(setup.scene) / std::max(size.x, size.y);
  const double height =
      setup.view.show < picture::WaveView::Show::intensity ? std::clamp(1.4 * wavelength, 0.03, 0.3) : 0.2;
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
  if (workspace.tab == kJuliaTab && slot.report.unfinished) status.text += "  ·  refining";
  return status;
}

}  // namespace phasor::ui
