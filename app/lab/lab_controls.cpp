#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "app/lab/findings.h"
#include "app/lab/lab_mode.h"
#include "app/lab/values.h"
#include "sim/core/text.h"

// The lab's side panel and bottom bar.
namespace phasor::ui {
namespace {

double number_in(const std::string& text) {
  double value = 0;
  const char* end = std::to_address(text.end());
  return read_decimal(text.data(), end, value).ptr == end && !text.empty() ? value : NAN;
}

void text_control(std::string_view label, std::string_view help, std::string& text) {
  const IdScope id(label);
  row_label(label, help);
  text = text_box(text, ImGui::GetContentRegionAvail().x).value_or(text);
  tooltip(help);
}

// The slider's ends come from the first value, so that they keep still.
void number_control(const lab::Parameter& parameter, const std::string& first, std::string& text) {
  const bool whole = !parameter.element.lane().is_real();
  const double usual = number_in(first);
  const double reach = std::max(2 * std::abs(usual), whole ? 64.0 : 1.0);
  const bool slides = std::isfinite(usual) && std::isfinite(number_in(text));
  const auto typed = quantity_control({.label = parameter.name,
                                       .help = parameter.type + (whole ? ". Type step for the number of the step" : ""),
                                       .shown = text,
                                       .value = slides ? number_in(text) : 0,
                                       .low = whole && usual >= 0 ? 0 : -reach,
                                       .high = slides ? (parameter.element.kind == 'b' ? 1 : reach) : -reach,
                                       .step = whole ? 1.0 : 0.0,
                                       .digits = 4});
  text = typed.value_or(text);
}

void array_control(const lab::Parameter& parameter, FilePicker& picker, lab::Workbench& bench, std::string& text) {
  std::vector<std::string> kinds(lab::kFillings.begin(), lab::kFillings.end());
  kinds.insert(kinds.end(), {"list", "file…"});
  const IdScope id(parameter.name);
  const bool has_own_size = parameter.passing == lab::Parameter::Passing::value;
  const std::size_t colon = text.find(':');
  const std::string start = text.substr(0, colon);
  const bool generated = std::ranges::count(lab::kFillings, start) > 0;
  const bool sized = generated && colon != kNotFound;
  const std::string kind = generated ? start : (lowercase(text).find(".npy") == kNotFound ? "list" : kinds.back());
  row_label(parameter.name, parameter.type + (parameter.is_variable() ? ", a variable of the source" : ""));
  const std::optional<std::string> typed = text_box(sized ? text.substr(colon + 1) : text, px(96));
  const bool is_texture = parameter.passing == lab::Parameter::Passing::texture;
  tooltip(sized ? fmt::format("How many elements: 512, or 512x512 for rows{}",
                              is_texture ? ". You may add ,linear ,normalized ,wrap ,mirror or ,border" : "")
                : text);
  if (typed) text = sized && typed->find_first_of(":.[") == kNotFound ? kind + ":" + *typed : *typed;
  ImGui::SameLine(0, px(4));
  const auto chosen =
      choice_control("", "Random numbers, zeros, ones, 0 1 2 …, numbers that you type, or a .npy file", kind, kinds);
  if (chosen && *chosen < lab::kFillings.size())
    text = kinds[*chosen] + (sized ? text.substr(colon) : (has_own_size ? "" : ":256"));
  if (chosen == lab::kFillings.size() && kind != "list")
    text = fmt::format("[{}]", fmt::join(std::vector(parameter.element.lanes, 1), ","));
  if (chosen != kinds.size() - 1) return;
  picker.ask_to_open("Choose an array", {".npy"}, {},
                     [&bench, name = parameter.name](const std::filesystem::path& file) {
                       lab::Settings settings = bench.settings();
                       settings.values[name] = file.string();
                       bench.change(settings);
                     });
}

void block_control(std::string& text, const lab::Plan* plan) {
  const IdScope id("block");
  row_label("Block", "Threads in each block, such as 256 or 16,16");
  double power = plan ? std::log2(plan->launch.layout.block.count()) : 0;
  if (slider_track(power, 0, std::countr_zero(unsigned{lab::kMostThreadsInBlock}),
                   ImGui::GetContentRegionAvail().x - px(96))) {
    const long rounded = std::lround(power);
    const bool square = text.find_first_of(",x") != std::string::npos;
    text = square ? fmt::format("{},{}", 1 << (rounded - rounded / 2), 1 << rounded / 2) : std::to_string(1 << rounded);
  }
  ImGui::SameLine(0, px(4));
  text = text_box(text, ImGui::GetContentRegionAvail().x).value_or(text);
}

}  // namespace

void LabMode::launch_controls(const lab::Kernel& kernel) {
  std::vector<std::string> names;
  const std::vector<lab::Kernel>& kernels = bench_.program()->kernels;
  const auto name_of = [&](const lab::Kernel& each) {
    return std::ranges::count(kernels, each.name, &lab::Kernel::name) > 1 ? each.signature() : each.name;
  };
  std::ranges::transform(kernels, std::back_inserter(names), name_of);
  if (const auto chosen = choice_control("Kernel", kernel.signature(), name_of(kernel), names))
    return bench_.choose(kernels[*chosen].symbol);

  lab::Settings settings = bench_.settings();
  const lab::Plan* plan = bench_.plan().get();
  text_control("Grid",
               fmt::format("Blocks, such as 7 or 32,32. With auto, enough for the largest array. It is now {}",
                           plan ? plan->launch.layout.grid.text() : "unknown"),
               settings.grid);
  block_control(settings.block, plan);
  ImGui::Separator();
  ImGui::PushID("parameters");
  for (const lab::Parameter& parameter : kernel.parameters) {
    std::string& text = settings.values[parameter.name];
    if (parameter.is_array()) {
      array_control(parameter, services_.dialogs.picker, bench_, text);
    } else {
      number_control(parameter, bench_.first_settings().values.at(parameter.name), text);
    }
  }
  ImGui::PopID();
  if (fold("Steps and shared memory")) {
    if (switch_control("Step again and again", !settings.steps.empty(),
                       "For a wave or heat equation. Arrays are swapped between steps"))
      settings.steps = settings.steps.empty() ? "1" : "";
    if (!settings.steps.empty()) {
      text_control("Steps a frame", "Launches between one picture and the next", settings.steps);
      text_control("Swap", "Such as now,next. Left empty, the first two arrays that are alike", settings.swap);
    }
    text_control("Shared bytes", "The size of an extern __shared__ array", settings.shared);
  }
  if (settings != bench_.settings()) bench_.change(std::move(settings));
}

void LabMode::example_menu(const char* label, const char* help, bool exercises) {
  std::vector<const lab::Example*> all;
  std::vector<std::string> titles;
  for (const lab::Example& example : lab::examples()) {
    if (example.is_exercise() != exercises) continue;
    all.push_back(&example);
    titles.push_back(example.title);
  }
  const bool is_shown = example_ && example_->is_exercise() == exercises;
  if (const auto chosen = choice_control(label, help, is_shown ? example_->title : "choose one", titles))
    services_.dialogs.ask_then(*this, [this, example = all[*chosen]] { load(example->source, {}, example); });
}

void LabMode::panel() {
  {
    const Heading heading(23);
    paragraph(title());
  }
  ImGui::PushFont(nullptr, 14.5F);
  const lab::Example told =
      example_ ? *example_ : lab::parse_example("", std::string_view(bench_.source()).substr(0, 4096));
  if (!told.text.empty()) {
    if (!example_) paragraph(told.title);
    paragraph(told.text, kMuted);
    paragraph(told.to_try);
  } else if (!file_.path().empty()) {
    paragraph("Save this file from any other editor, and the lab follows it.", kMuted);
  }
  ImGui::PopFont();
  ImGui::Spacing();
  example_menu("Example", "Each has a short text and something to try", false);
  if (!kInBrowser)
    example_menu("Exercise", "Each checks your result, and has a budget of memory traffic to beat", true);
  if (const lab::Kernel* kernel = bench_.kernel()) launch_controls(*kernel);
}

void LabMode::bottom_controls() {
  if (flat_button("▶  Run", "Launches the kernel from its first values (F5)", true)) bench_.run();
  ImGui::SameLine(0, px(16));
  if (switch_control("Run every change", bench_.live, "Launches again whenever you pause in typing or move a control"))
    bench_.live ? static_cast<void>(bench_.live = false) : bench_.run();
  if (bench_.gpu().usable) {
    ImGui::SameLine(0, px(16));
    if (switch_control("Check on the CPU", bench_.inspects,
                       "Runs each launch there too, to find races and other mistakes that a GPU hides"))
      bench_.inspects = !bench_.inspects;
  }
  const lab::Result* result = bench_.result().get();
  const bool stepped = result && !result->plan->settings.steps.empty();
  ImGui::SameLine(0, px(16));
  if (stepped && icon_button(bench_.playing ? kPauseIcon : kPlayIcon, "Play or pause", ImGui::GetFrameHeight(), true))
    bench_.playing = !bench_.playing;
  ImGui::SameLine(0, px(16));
  if (bench_.is_slow() && bench_.can_stop()) {
    if (flat_button("Stop", "Gives up this launch", true)) bench_.stop();
    ImGui::SameLine(0, px(16));
  }
  ImGui::AlignTextToFramePadding();
  if (bench_.is_slow())
    return ImGui::TextUnformatted(bench_.progress() > 0
                                      ? fmt::format("Running on the CPU… {:.0f}%", 100 * bench_.progress()).c_str()
                                      : "Running…");
  ImGui::TextUnformatted(
      result && result->is_whole && !is_narrow_screen()
          ? (statistics(result->outcome) + (stepped ? fmt::format(" · step {}", result->steps) : "")).c_str()
          : "");
  if (!bench_.gpu().usable)
    return tooltip(
        "What a GPU would have to do: instructions for whole warps, pieces of 32 bytes from global memory, and extra "
        "passes through shared memory");
  tooltip(
      "The kernel's time on the GPU, with the lab's check of each access. Then, without those checks, the registers "
      "that each thread takes, and how full its blocks can make a multiprocessor");
}

}  // namespace phasor::ui
