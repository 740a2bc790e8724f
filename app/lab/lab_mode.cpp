#include "app/lab/lab_mode.h"

#include <fmt/format.h>

#include <utility>

#include "app/lab/budget.h"
#include "app/lab/findings.h"
#include "app/lab/host_code.h"
#include "app/shell/window.h"
#include "sim/lab/ptx/line_records.h"

namespace phasor::ui {

namespace {

// Of the messages under each pane.
float foot_height(float room) { return std::min(px(96), room / 4); }

void show_verdict(const std::optional<lab::Verdict>& verdict) {
  if (verdict) paragraph((verdict->agrees ? "✓ " : "") + verdict->text, verdict->agrees ? kAccent : kWarning);
}

}  // namespace

LabMode::LabMode(Services& services)
    : services_(services),
      bench_(own_program(),
             services.engine.processor()->is_cuda() ? probe_cuda() : CudaStatus{false, services.engine.reason()},
             Window::wake) {
  load(lab::examples().front().source, {}, &lab::examples().front());
}

// The editor nearly always has the keyboard, so these work while the user is typing.
Actions LabMode::actions() {
  const auto run = [this] { bench_.run(); };
  const auto step = [this](int count) {
    return [this, count] {
      if (std::exchange(page_, Page::step) == Page::step) step_.move(bench_, count);
    };
  };
  const auto save = [this] { services_.dialogs.save(*this, ImGui::GetIO().KeyShift); };
  constexpr Action::When kAlways = Action::When::also_typing;
  return {{.name = "Run the kernel",
           .keys = "F5 or Ctrl+Enter",
           .run = run,
           .chords = {ImGuiKey_F5, ctrl(ImGuiKey_Enter)},
           .when = kAlways},
          {.name = "Step a line", .keys = "F8", .run = step(1), .chords = {ImGuiKey_F8}, .when = kAlways},
          {.name = "Step back a line", .keys = "F7", .run = step(-1), .chords = {ImGuiKey_F7}, .when = kAlways},
          {.name = "", .run = save, .chords = {ctrl(ImGuiKey_S), ctrl(shift(ImGuiKey_S))}, .when = kAlways}};
}

void LabMode::linked_paragraph(const std::string& text, ImU32 ink, int line) {
  paragraph(text, ink);
  if (line == 0 || !ImGui::IsItemHovered()) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) editor_.go_to(line);
}

// What a launch has shown is of the text that was compiled, so it goes while that changes.
CodeMarks LabMode::marks() const {
  CodeMarks all{bench_.messages()};
  if (const int line = bench_.problem_line(); line > 0) all.messages.push_back({line, "error: " + bench_.problem()});
  if (!bench_.plan() || bench_.plan()->source != bench_.source()) return all;
  if (page_ == Page::step) all.lit_line = StepView::line(bench_);
  const lab::Result* inspection = bench_.inspection();
  if (!inspection) return all;
  for (const lab::Fault& fault : inspection->outcome.faults) {
    all.messages.push_back({fault.line(), fault.text});
    if (fault.other) all.messages.push_back({fault.other->line, fault.text});
  }
  if (page_ == Page::traffic && inspection->outcome.traffic) {
    all.notes = TrafficView::notes(*inspection->outcome.traffic);
    all.lit_line = traffic_.line(*inspection->outcome.traffic);
  }
  return all;
}

void LabMode::messages() {
  for (const lab::Message& message : bench_.messages())
    linked_paragraph(fmt::format("Line {}: {}", message.line, message.text), message.is_error() ? kWarning : kText,
                     message.line);
  if (kInBrowser && bench_.messages().empty())
    return paragraph(
        "You can change the launch and the arguments here. Changing the code needs Phasor's desktop program.", kMuted);
  if (bench_.messages().empty()) paragraph(bench_.is_compiling() ? "Compiling…" : "It compiles.", kMuted);
}

void LabMode::editor_pane(Box box) {
  const Pane pane("editor", box, {10, 10});
  const ImVec2 room = ImGui::GetContentRegionAvail();
  std::string typed = editor_.show(bench_.source(), marks(), {room.x, std::round(room.y - foot_height(room.y))});
  if (editor_.clicked_line() > 0) traffic_.choose(editor_.clicked_line());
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
  const lab::Result* inspection = bench_.inspection();
  const bool has_result = result && bench_.problem().empty();
  if (has_result) show_verdict(result->verdict);
  if (!bench_.problem().empty()) linked_paragraph(bench_.problem(), kWarning, bench_.problem_line());
  if (!result && !bench_.live && bench_.problem().empty()) paragraph("Nothing runs until you press Run.", kMuted);
  if (inspection) {
    const lab::Outcome& outcome = inspection->outcome;
    // A wrong answer can have any traffic.
    if (outcome.traffic && has_result && (!result->verdict || result->verdict->agrees))
      show_verdict(lab::judge_traffic(inspection->plan->settings.budget, outcome.traffic->total));
    if (outcome.faults.empty() && outcome.failure != bench_.problem()) paragraph(outcome.failure, kWarning);
    for (const lab::Fault& fault : outcome.faults) {
      if (fault.text != bench_.problem()) linked_paragraph(fault.text, kWarning, fault.line());
    }
    if (!outcome.faults.empty() && outcome.faults[0].kind == lab::Fault::Kind::deadline &&
        flat_button("It is only long: wait for it", "Runs it again on the CPU, for up to an hour", true))
      bench_.run_patiently();
    if (!outcome.saw_all_races) paragraph(lab::kTooLargeForRaces, kMuted);
    if (bench_.inspects && outcome.traffic && outcome.faults.empty()) paragraph("✓ The CPU found no mistake.", kAccent);
  }
  if (const lab::Trace* trace = bench_.trace(); has_result && trace && trace->plan == result->plan) {
    for (const std::string& text : trace->findings) paragraph(text, kMuted);
  }
  // The bottom bar has no room for them.
  if (has_result && result->is_whole && is_narrow_screen()) paragraph(statistics(result->outcome), kMuted);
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
  if (!bench_.gpu().usable)
    return paragraph(
        "Times need an NVIDIA GPU, since the CPU's say nothing of a GPU's. The Traffic page counts what makes a kernel "
        "slow there.",
        kMuted);
  if (flat_button("Time each block size", "From 4 to 1,024 threads, with enough blocks for the same threads in all",
                  true))
    bench_.time_block_sizes();

  timing_plot(bench_.timings());
}

void LabMode::page() {
  const lab::Plan* plan = bench_.plan().get();
  if (page_ == Page::result && bench_.result()) result_.show(bench_.result());
  if (page_ == Page::printed && bench_.printed().empty())
    paragraph("A kernel may call printf, and its lines come here.", kMuted);
  if (page_ == Page::printed && !bench_.printed().empty()) code_page(bench_.printed());
  if (page_ == Page::ptx && bench_.program()) code_page(lab::ptx::without_line_records(bench_.program()->ptx));
  if (!plan) return;
  if (page_ == Page::launch) launch_.show(*plan, bench_.trace(), bench_.result().get());
  if (page_ == Page::step) step_.show(bench_);
  if (page_ == Page::traffic && bench_.inspection()) traffic_.show(*bench_.inspection());
  if (page_ == Page::traffic) bench_.inspects = bench_.gpu().usable;
  if (page_ == Page::host) host_page();
  if (page_ == Page::timing) timing_page();
}

void LabMode::output_pane(Box box) {
  // In the order of Page.
  constexpr auto kPages = std::to_array<std::pair<const char*, const char*>>({
      {"Result", "The arrays after the launch"},
      {"Launch", "The grid, its blocks and their threads"},
      {"Step", "One warp, a line at a time (F8)"},
      {"Traffic", "Why it is slow: sectors, bank conflicts and divergence"},
      {"printf", "What the kernel printed"},
      {"PTX", "The instructions that it compiles to"},
      {"Host", "The code that would make this launch"},
      {"Timing", "Which size of block is quickest"},
  });
  const Pane pane("output", box, {10, 10}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  {
    const Regular font(14);
    if (const auto chosen = button_row(kPages, static_cast<std::size_t>(page_))) page_ = static_cast<Page>(*chosen);
  }
  if (page_ != Page::step) bench_.follow({});
  // At the foot, where its length moves nothing else.
  const float foot = foot_height(box.size().y - px(20));
  ImGui::BeginChild("page", {0, ImGui::GetContentRegionAvail().y - foot}, 0,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  page();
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
  if (is_narrow_screen()) {
    const float between = std::round(middle.low.y + 0.4F * middle.size().y);
    editor_pane({middle.low, {middle.high.x, between}});
    output_pane({{middle.low.x, between}, middle.high});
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
  if (!shown) return HUGE_VAL;
  const double seconds = bench_.proceed();
  if (has_news_) return 0;  // a plot fits its axes, and a tooltip its box, one frame late
  return file_.path().empty() && bench_.is_idle() ? seconds : std::min(seconds, kFollowSeconds);
}

}  // namespace phasor::ui
