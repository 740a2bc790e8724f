#pragma once

#include <fmt/format.h>

#include <glm/common.hpp>

#include "app/engine/background_job.h"
#include "app/engine/painter.h"
#include "app/shell/mode.h"
#include "render/picture_texture.h"
#include "render/picture_view.h"

namespace phasor::ui {

inline render::Area in_framebuffer(Box box) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {{box.low.x * scale.x, box.low.y * scale.y}, {box.high.x * scale.x, box.high.y * scale.y}};
}
inline glm::ivec2 framebuffer_size() { return glm::round(in_framebuffer({{}, ImGui::GetIO().DisplaySize}).high); }
inline picture::Size pixels_in(Box box) {
  const render::Area area = in_framebuffer(box);
  const glm::ivec2 size(glm::max(glm::round(area.high - area.low), 1.0F));
  return {size.x, size.y};
}

// Gets a player's pictures from the engine into a texture. It has one order under way at a time, so it never falls
// behind.
template <class Player>
class Viewport : NonCopyable {
 public:
  using Order = Player::Order;
  using Report = Player::Report;

  explicit Viewport(Services& services) : services_(services) {}
  ~Viewport() { services_.engine.finish(); }

  [[nodiscard]] bool busy() const { return pending_.valid(); }
  [[nodiscard]] const Order& ordered() const { return state_->ordered; }
  // That which the texture shows, if it shows any.
  [[nodiscard]] const std::optional<Order>& painted() const { return state_->painted; }
  [[nodiscard]] const Report& report() const { return state_->report; }
  [[nodiscard]] const render::PictureTexture& texture() const { return state_->texture; }

  void submit(Order order) {
    State& state = *state_;
    state.ordered = std::move(order);
    const render::MappedPixels target = state.texture.map(Player::most_pixels(state.ordered));
    pending_ = services_.engine.submit(
        [&state, target] { return state.painter.serve(state.ordered, target.pixels, target.on_device); },
        [&state] { state.painter.catch_up(); });
  }

  // Takes in a finished picture, and returns true, if there is one. `cure` is offered if it has run out of memory.
  bool receive(const std::optional<Action>& cure = {}) {
    if (state_->painter.processor() != services_.engine.processor()) {
      services_.engine.finish();
      pending_ = {};
      state_ = std::make_unique<State>(services_.engine.processor());
    }
    if (!busy() || !engine::is_ready(pending_)) return false;
    const Report& report = state_->report = pending_.get();
    state_->texture.upload(report.painted.width, report.painted.height);
    if (report.painted.width > 0) state_->painted = state_->ordered;
    if (report.needs_rescue) services_.rescue = {report.notice, cure};
    if (!report.notice.empty() && !report.needs_rescue) services_.notices.say(report.notice, report.failed);
    return true;
  }

  // Where a picture of this size is computed, and how it gets to the window.
  [[nodiscard]] Mode::Status status(picture::Size size) const {
    constexpr std::size_t kLongestReason = 36;
    const std::string& reason = services_.engine.reason();
    Mode::Status status{"CPU", fmt::format("Computed on {}, because {}.", state_->processor_name, reason)};
    if (!state_->painter.processor()->is_cuda()) {
      if (reason.size() <= kLongestReason) status.text += " (" + reason + ")";
    } else if (texture().sharing()) {
      status.text = "CUDA, shared buffer";
      status.detail += " Its kernels write straight into the window's pixel buffer.";
    } else {
      status.text = "CUDA, copying (no shared buffer)";
      status.detail +=
          fmt::format(" Each picture is copied through the host, because {}.", texture().why_not_sharing());
    }
    status.text += fmt::format("  ·  {}×{}", size.width, size.height);
    return status;
  }

 private:
  // All that belongs to one processor.
  struct State {
    explicit State(const std::shared_ptr<Processor>& processor)
        : painter(processor), texture(processor->is_cuda()), processor_name(processor->name()) {}
    engine::Painter<Player> painter;
    render::PictureTexture texture;
    std::string processor_name;
    Order ordered{};
    std::optional<Order> painted;
    Report report{};
  };

  Services& services_;
  std::unique_ptr<State> state_ = std::make_unique<State>(services_.engine.processor());
  std::future<Report> pending_;
};

}  // namespace phasor::ui
