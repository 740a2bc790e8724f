#include "app/shell/classroom/recorder.h"

#include <fmt/format.h>

namespace phasor::ui {

constexpr int kLeadingFrames = 3;  // in which the file picker goes

Recorder::~Recorder() {
  services_.notices.attempt([&] {
    if (writing_.valid()) writing_.get();
    if (writer_ && !finishing_) writer_->finish();
  });
}

bool Recorder::can_make_mp4() {
  if (!has_ffmpeg_) has_ffmpeg_ = io::has_ffmpeg();
  return *has_ffmpeg_;
}

void Recorder::ask_to_record(Mode& mode) {
  gif_ = gif_ || !can_make_mp4();
  services_.dialogs.picker.ask_to_save("Record the window", mode.work().suggested_file(extension()),
                                       [this](const std::filesystem::path& file) {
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
  writing_ = engine::in_background([this, pixels = std::move(pixels), size, rate = rate()] {
    if (!writer_) writer_ = io::start_video(file_, size_, rate);
    writer_->add(engine::framed(pixels, size, size_));
  });
}

void Recorder::end_recording() {
  file_.clear();
  writer_.reset();
  stopping_ = finishing_ = false;
}

void Recorder::follow() {
  if (writing_.valid() && engine::is_ready(writing_)) {
    const bool written = services_.notices.attempt([&] { writing_.get(); });
    if (written && finishing_) services_.notices.saved(file_);
    if (!written || finishing_) end_recording();
  }
  if (stopping_ && !writing_.valid() && !writer_) end_recording();
  if (stopping_ && !writing_.valid()) {
    finishing_ = true;
    writing_ = engine::in_background([this] { writer_->finish(); });
  }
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
  services_.exporter.show_progress(px(150));
  return services_.exporter.is_busy();
}

void Recorder::size_controls(picture::Size& size) {
  constexpr std::array kHeights{360, 720, 1080, 2160};
  const std::string usual = size.width == size.height * 16 / 9 ? fmt::format("{}p", size.height) : "other";
  if (const auto chosen =
          choice_control("Size", "Its height in pixels, at 16 to 9", usual, {"360p", "720p", "1080p", "2160p"}))
    size = {kHeights.at(*chosen) * 16 / 9, kHeights.at(*chosen)};
  row_label("Pixels", "Any width and height");
  if (const auto typed = text_box(fmt::format("{}x{}", size.width, size.height)))
    services_.notices.attempt([&] { size = engine::read_size(*typed); });
}

void Recorder::figure_controls(Mode& mode) {
  if (mode.clips().empty()) return;
  const IdScope id("figure");
  size_controls(figure_size_);
  constexpr std::array kFormats{
      std::pair("Figure as PNG…", "The picture with its labels, scale, plots and cards, for a slide"),
      std::pair("as SVG…", "The same, with text and curves that stay sharp and can be edited")};
  if (const auto format = button_row(kFormats)) {
    services_.dialogs.picker.ask_to_save(
        "Save the figure", mode.work().suggested_file(*format == 0 ? ".png" : ".svg"),
        [&mode, size = figure_size_](const std::filesystem::path& file) { mode.export_figure(size, file); });
    ImGui::CloseCurrentPopup();
  }
  ImGui::Separator();
}

void Recorder::clip_controls(Mode& mode) {
  const std::vector<Mode::ClipOffer> offers = mode.clips();
  if (offers.empty()) return;
  ImGui::Separator();
  std::vector<std::string> motions;
  for (const Mode::ClipOffer& offer : offers) motions.push_back(offer.label);
  motion_ = motion_ < offers.size() ? motion_ : 0;
  motion_ = choice_control("Motion", "What changes during the clip", motions[motion_], motions).value_or(motion_);
  if (const auto typed = quantity_control(
          {.label = "Seconds", .help = "The clip's length", .value = seconds_, .low = 2, .high = 60, .step = 1}))
    services_.notices.attempt([&] { seconds_ = std::clamp(Expression(*typed).evaluate_as(kTime, {}), 1.0, 3600.0); });
  size_controls(clip_size_);
  if (switch_control("With labels and plots", as_figure_, "As a figure has them, with the value that is swept"))
    as_figure_ = !as_figure_;
  if (!flat_button("Render a clip…", "It is made while you go on working", true)) return;
  document::Document scene = mode.as_step().scene.value_or(document::Document());
  engine::Clip clip{seconds_, rate(), clip_size_};
  clip.as_figure = as_figure_;
  clip.light = is_light_theme();
  offers[motion_].prepare(scene, clip);
  services_.dialogs.picker.ask_to_save(
      "Save the clip", mode.work().suggested_file(extension()), [=, this](const std::filesystem::path& file) {
        services_.exporter.start(services_.engine.processor()->backend(), file,
                                 [=](Processor& processor) { return write_clip(processor, scene, clip, file); });
      });
  ImGui::CloseCurrentPopup();
}

bool Recorder::menu(Mode& mode) {
  gif_ = gif_ || !can_make_mp4();
  ImGui::Dummy({dialog_width(360), 0});
  const bool screenshot = flat_button("Screenshot…", "Save the picture as a PNG (F12)");
  if (screenshot) ImGui::CloseCurrentPopup();
  ImGui::Separator();
  ImGui::BeginDisabled(is_recording() || services_.exporter.is_busy());
  figure_controls(mode);
  if (!can_make_mp4()) {
    row_label("Video", "");
    readout(kInBrowser ? "GIF. MP4 needs the desktop program." : "GIF. For MP4, install ffmpeg.", "", kMuted);
  } else if (const auto chosen = choice_control("Video", "An MP4 is far smaller. A GIF plays by itself, anywhere",
                                                gif_ ? "GIF" : "MP4", {"MP4", "GIF"})) {
    gif_ = *chosen == 1;
  }
  if (flat_button("Record the window…", "All that you do, until you stop it (F9)", true)) {
    ask_to_record(mode);
    ImGui::CloseCurrentPopup();
  }
  clip_controls(mode);
  ImGui::EndDisabled();
  return screenshot;
}

}  // namespace phasor::ui
