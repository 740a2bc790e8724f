#include "app/lab/lab_mode.h"

#include <fmt/format.h>

#include "app/lab/findings.h"
#include "app/lab/host_code.h"
#include "app/shell/window.h"

namespace phasor::ui {

LabMode::LabMode(Services& services)
    : services_(services),
      bench_(own_program(),
             services.engine.processor()->is_cuda() ? probe_cuda() : CudaStatus{false, services.engine.reason()},
             Window::wake) {
  load(lab::examples().front().source, {}, &lab::examples().front());
}

std::string LabMode::why_not_run() const {
  if (kInBrowser) return "Compiling and running CUDA needs Phasor's desktop program, for Windows or Linux.";
  return fmt::format("Run is off, since kernels need an NVIDIA GPU and {}.", bench_.gpu().detail);
}

// The editor nearly always has the keyboard, so these work while the user is typing.
Actions LabMode::actions() {
  const auto run = [this] {
    if (!bench_.gpu().usable) services_.notices.say(why_not_run());
    bench_.run();
  };
  const auto save = [this] { services_.dialogs.save(*this, ImGui::GetIO().KeyShift); };
  constexpr Action::When kAlways = Action::When::also_typing;
  return {{.name = "Run the kernel",
           .keys = "F5 or Ctrl+Enter",
           .run = run,
           .chords = {ImGuiKey_F5, ctrl(ImGuiKey_Enter)},
           .when = kAlways},
          {.name = "", .run = save, .chords = {ctrl(ImGuiKey_S), ctrl(shift(ImGuiKey_S))}, .when = kAlways}};
}

void LabMode::messages() {
  for (const lab::Message& message : bench_.messages()) {
    paragraph(fmt::format("Line {}: {}", message.line, message.text), message.is_error() ? kWarning : kText);
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) editor_.go_to(message.line);
  }
  if (kInBrowser) return paragraph(why_not_run(), kWarning);
  if (bench_.messages().empty()) paragraph(bench_.is_compiling() ? "Compiling…" : "It compiles.", kMuted);
}

void LabMode::editor_pane(Box box) {
  const Pane pane("editor", box, {10, 10});
  const ImVec2 room = ImGui::GetContentRegionAvail();
  std::vector<lab::Message> marks = bench_.messages();
  if (const int line = bench_.problem_line(); line > 0) marks.push_back({line, "error: " + bench_.problem()});
  std::string typed = editor_.show(bench_.source(), marks, {room.x, std::round(room.y - px(96))});
  if (typed != bench_.source()) {
    if (typed.size() > lab::kLargestSource) {
      services_.notices.say(fmt::format("A kernel's source may have {} MB at most.", lab::kLargestSource >> 20U), true);
    } else {
      bench_.type(std::move(typed));
    }
  }
  ImGui::BeginChild("messages");
  ImGui::PushFont(nullptr, 14);
  messages();
  ImGui::PopFont();
  ImGui::EndChild();
}

void LabMode::findings() {
  ImGui::PushFont(nullptr, 14);
  const lab::Result* result = bench_.result().get();
  if (!bench_.problem().empty()) {
    paragraph(bench_.problem(), kWarning);
  } else if (!bench_.gpu().usable) {
    paragraph(why_not_run() + " You can still edit and compile, read the PTX and see the launch drawn.", kMuted);
  } else if (!result) {
    paragraph(bench_.live ? "" : "Nothing runs until you press Run.", kMuted);
  } else {
    if (result->verdict)
      paragraph((result->verdict->agrees ? "✓ " : "") + result->verdict->text,
                result->verdict->agrees ? kAccent : kWarning);
    if (const lab::Trace* trace = bench_.trace(); trace && trace->plan == result->plan) {
      for (const std::string& text : trace->findings) paragraph(text, kWarning);
    }
  }
  ImGui::PopFont();
}

void LabMode::code_page(const std::string& code) {
  if (flat_button("Copy", "Puts all of it on the clipboard")) ImGui::SetClipboardText(code.c_str());
  const IdScope id(fmt::format("{} {}", static_cast<int>(page_), in_python_));
  viewer_.view(code, ImGui::GetContentRegionAvail());
}

void LabMode::host_page() {
  if (flat_button("CUDA C++", "A whole program, for nvcc", !in_python_)) in_python_ = false;
  ImGui::SameLine(0, px(2));
  if (flat_button("PyCUDA", "The same in Python", in_python_)) in_python_ = true;
  ImGui::SameLine(0, px(16));
  const lab::Plan& plan = *bench_.plan();
  code_page((in_python_ ? lab::pycuda_host_code : lab::cuda_host_code)(*plan.program, plan.kernel, plan.settings,
                                                                       plan.launch));
}

void LabMode::timing_page() {
  ImGui::BeginDisabled(!bench_.gpu().usable);
  if (flat_button("Time each block size", "From 4 to 1,024 threads, with enough blocks for the same threads in all",
                  true))
    bench_.time_block_sizes();
  ImGui::EndDisabled();
  timing_plot(bench_.timings());
}

void LabMode::output_pane(Box box) {
  constexpr auto kPages = std::to_array<std::tuple<Page, const char*, const char*>>({
      {Page::result, "Result", "The arrays after the launch"},
      {Page::launch, "Launch", "The grid, its blocks and their threads"},
      {Page::printed, "printf", "What the kernel printed"},
      {Page::ptx, "PTX", "The instructions that it compiles to"},
      {Page::host, "Host", "The code that would make this launch"},
      {Page::timing, "Timing", "Which size of block is quickest"},
  });
  const Pane pane("output", box, {10, 10}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  for (const auto& [page, label, help] : kPages) {
    if (page != Page::result) ImGui::SameLine(0, px(2));
    if (flat_button(label, help, page_ == page)) page_ = page;
  }
  // At the foot, where its length moves nothing else.
  const float foot = px(96);
  ImGui::BeginChild("page", {0, ImGui::GetContentRegionAvail().y - foot}, 0,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (page_ == Page::result && bench_.result()) result_.show(bench_.result());
  if (page_ == Page::printed && bench_.printed().empty())
    paragraph("A kernel may call printf, and its lines come here.", kMuted);
  if (page_ == Page::printed && !bench_.printed().empty()) code_page(bench_.printed());
  if (page_ == Page::ptx && bench_.program()) code_page(bench_.program()->listing);
  if (page_ == Page::launch && bench_.plan()) launch_.show(*bench_.plan(), bench_.trace(), bench_.result().get());
  if (page_ == Page::host && bench_.plan()) host_page();
  if (page_ == Page::timing && bench_.plan()) timing_page();
  ImGui::EndChild();
  ImGui::BeginChild("findings");
  findings();
  ImGui::EndChild();
}

void LabMode::divider(Box box, Box middle) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  const Pane pane("divider", box, {0, 0});
  ImGui::PopStyleVar();
  ImGui::InvisibleButton("divider", box.size());
  const bool touched = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (touched) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  ImGui::GetWindowDrawList()->AddLine({box.centre().x, box.low.y}, {box.centre().x, box.high.y},
                                      touched ? kAccent : kControl);
  if (ImGui::IsItemActive())
    editor_share_ = std::clamp((ImGui::GetMousePos().x - middle.low.x) / middle.size().x, 0.2F, 0.8F);
}

Box LabMode::frame(const Layout& layout) {
  const Box middle{layout.room.low + ImVec2(0, 1), layout.room.high - ImVec2(1, 1)};
  if (kInBrowser) {
    editor_pane(middle);
    return middle;
  }
  const float divide = std::round(middle.low.x + middle.size().x * editor_share_);
  editor_pane({middle.low, {divide - px(4), middle.high.y}});
  output_pane({{divide + px(4), middle.low.y}, middle.high});
  divider({{divide - px(4), middle.low.y}, {divide + px(4), middle.high.y}}, middle);
  return middle;
}

// Nothing is compiled or run until the lab is shown.
double LabMode::end_frame(bool shown) {
  constexpr double kFollowSeconds = 0.2;  // for a file that another editor may save
  if (!shown || kInBrowser) return HUGE_VAL;
  const double seconds = bench_.proceed();
  return file_.path().empty() && bench_.is_idle() ? seconds : std::min(seconds, kFollowSeconds);
}

}  // namespace phasor::ui
