#include "app/shell/classroom/recorder.h"

#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/shell/desk.h"

namespace phasor::ui {
namespace {

constexpr const char* kPlain = "As it plays";
constexpr const char* kZoom = "Zoom in from the whole set";
constexpr const char* kTravel = "Once along the path of c";
constexpr int kLeadingFrames = 3;  // in which the file picker goes

std::string sweep_of(const document::Slider& slider, const document::Setup& setup) {
  const bool shared = std::ranges::count(setup.sliders, slider.label, &document::Slider::label) > 1;
  return "Sweep: " + slider.label + (shared ? " (" + slider.name + ")" : "");
}

}  // namespace

Recorder::~Recorder() {
  desk_.workspace.attempt([&] {
    if (writing_.valid()) writing_.get();
    if (writer_ && !finishing_) writer_->finish();
  });
}

void Recorder::ask_to_record() {
  desk_.filing.ask_for_file("Record the window", extension(), [this](const std::filesystem::path& file) {
    file_ = file;
    frames_ = -kLeadingFrames;
  });
}

bool Recorder::wants_frame() const {
  return is_recording() && !stopping_ && !writing_.valid() && clock_.seconds() >= due_;
}

void Recorder::take(std::vector<picture::Pixel> pixels, picture::Size size) {
  due_ = std::max(due_ + frame_seconds(), clock_.seconds());
  if (frames_++ < 0) return;
  if (frames_ == 1) size_ = {size.width + size.width % 2, size.height + size.height % 2};
  writing_ = std::async(std::launch::async, [this, pixels = std::move(pixels), size, rate = rate()] {
    if (!writer_) writer_ = std::make_unique<io::VideoWriter>(file_, size_, rate);
    writer_->add(engine::framed(pixels, size, size_));
  });
}

void Recorder::end_recording() {
  file_.clear();
  writer_.reset();
  stopping_ = finishing_ = false;
}

bool Recorder::follow() {
  Workspace& workspace = desk_.workspace;
  const bool rendering = clip_.follow(workspace);
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    const bool written = workspace.attempt([&] { writing_.get(); });
    if (written && finishing_) workspace.say("Saved " + file_.string());
    if (!written || finishing_) end_recording();
  }
  if (stopping_ && !writing_.valid() && !writer_) end_recording();
  if (stopping_ && !writing_.valid()) {
    finishing_ = true;
    writing_ = std::async(std::launch::async, [this] { writer_->finish(); });
  }
  return rendering || is_recording();
}

bool Recorder::status() {
  if (is_recording()) {
    const std::string label =
        stopping_ ? "Saving…###stop" : fmt::format("■ Stop  {:.0f} s###stop", std::max(0, frames_) / rate());
    if (flat_button(label.c_str(), "Ends the recording and saves it (F9)", true)) stop();
    ImGui::SameLine(0, px(2));
    if (flat_button("Cancel", "Stops, and saves nothing") && !finishing_) {
      writing_ = {};
      end_recording();
    }
    return true;
  }
  if (!clip_) return false;
  clip_.show_progress(px(150));
  return true;
}

void Recorder::ask_for_clip(const std::string& motion) {
  const Workspace& workspace = desk_.workspace;
  edit::Document scene = workspace.page().document;
  engine::Clip clip{seconds_, rate(), {height_ * 16 / 9, height_}, {}, motion == kZoom};
  for (const document::Slider& each : workspace.setup().sliders) {
    if (const document::Slider slider = workspace.steadied(each); motion == sweep_of(slider, workspace.setup()))
      clip.sweep = io::Variation{
          slider.path + ".value", slider.low, slider.high, slider.value.dimension,
          slider.step > 0 ? static_cast<int>(std::min(1e6, (slider.high - slider.low) / slider.step + 1.5)) : 0};
  }
  if (motion == kTravel) {
    set_value(scene, "travel.moving", document::scalar("true"));
    set_value(scene, "travel.seconds", document::scalar(fmt::format("{}", seconds_)));
  }
  desk_.filing.ask_for_file("Save the clip", extension(), [this, scene, clip](const std::filesystem::path& file) {
    clip_.printer =
        std::make_unique<engine::Printer>(desk_.backend.processor->backend(), file,
                                          [scene, clip, file](Processor& processor, const engine::CarryOn& carry_on) {
                                            write_clip(processor, scene, clip, file, carry_on);
                                          });
  });
}

void Recorder::clip_controls() {
  const document::Setup& setup = desk_.workspace.setup();
  std::vector<std::string> motions;
  if (setup.fractal() && !setup.fractal()->scene.mandelbrot) motions.emplace_back(kTravel);
  if (setup.fractal()) motions.insert(setup.fractal()->scene.height < 1 ? motions.begin() : motions.end(), kZoom);
  motions.emplace_back(kPlain);
  for (const document::Slider& slider : setup.sliders) motions.push_back(sweep_of(slider, setup));
  const std::string motion = std::ranges::count(motions, motion_) > 0 ? motion_ : motions.front();
  motion_ = choice_control("Motion", "What changes during the clip", motion, motions).value_or(motion_);
  if (const auto typed = quantity_control(
          {.label = "Seconds", .help = "The clip's length", .value = seconds_, .low = 2, .high = 60, .step = 1}))
    desk_.workspace.attempt([&] { seconds_ = std::clamp(Expression(*typed).evaluate_as(kTime, {}), 1.0, 3600.0); });
  if (const auto chosen = choice_control("Size", "Its height in pixels", fmt::format("{}p", height_),
                                         {"360p", "720p", "1080p", "2160p"}))
    height_ = std::stoi(*chosen);
  if (!flat_button("Render a clip…", "The picture alone, while you go on working", true)) return;
  ask_for_clip(motion);
  ImGui::CloseCurrentPopup();
}

void Recorder::menu() {
  ImGui::Dummy({px(360), 0});
  if (flat_button("Screenshot…", "Save the picture as a PNG (F12)")) {
    desk_.wants_screenshot = true;
    ImGui::CloseCurrentPopup();
  }
  ImGui::Separator();
  ImGui::BeginDisabled(is_recording() || clip_);
  if (const auto chosen = choice_control("Video", "An MP4 is far smaller. A GIF plays by itself, anywhere",
                                         gif_ ? "GIF" : "MP4", {"MP4", "GIF"}))
    gif_ = *chosen == "GIF";
  if (flat_button("Record the window…", "All that you do, until you stop it (F9)", true)) {
    ask_to_record();
    ImGui::CloseCurrentPopup();
  }
  if (!desk_.workspace.in_lab) {
    ImGui::Separator();
    clip_controls();
  }
  ImGui::EndDisabled();
}

}  // namespace phasor::ui
