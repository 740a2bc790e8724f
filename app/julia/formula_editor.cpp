#include "app/julia/formula_editor.h"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "app/julia/fractal_edits.h"
#include "sim/fractal/formula/critical_points.h"
#include "sim/fractal/formula/cuda_source.h"

namespace phasor::ui {
namespace {

struct ExampleFormula {
  const char* formula;
  Vec2 c;
};

constexpr auto kExamples = std::to_array<ExampleFormula>({{"z^2 + c", {-0.7269, 0.1889}},
                                                          {"z^3 + c", {-0.125, 0.81}},
                                                          {"c*sin(z)", {1, 0.3}},
                                                          {"c*z*(1 - z)", {2.9, 0.45}},
                                                          {"z^2 + c + a/z^2", {-0.2, 0.02}},
                                                          {"conj(z)^2 + c", {-1.05, 0.05}}});

Workspace::Edit text_edit(const char* key, const std::string& text) {
  return [key, text](edit::Document& document, const edit::Setup& setup) {
    edit::set_formula(document, setup, key, text);
  };
}

void set_roots(Workspace& workspace, const std::string& text) {
  workspace.edit(
      [text](edit::Document& document, const edit::Setup& setup) { edit::set_roots(document, setup, text); });
}

void choose(Workspace& workspace, const ExampleFormula& example) {
  workspace.edit(text_edit("start", "auto"));
  workspace.edit(text_edit("formula", example.formula));
  workspace.set(schema().fractal.c, edit::point_node({example.c.x, example.c.y}, 1e-4));
  workspace.edit([](edit::Document& document, const edit::Setup& setup) {
    edit::set_view(document, false, document::whole_view(setup.fractal()->scene));
    document.root.erase("inset");
  });
}

// Under part of the text in the last item.
void underline(const std::string& text, Mistake::Place place) {
  const ImGuiInputTextState* state = ImGui::IsItemActive() ? ImGui::GetInputTextState(ImGui::GetItemID()) : nullptr;
  const float left = ImGui::GetItemRectMin().x + ImGui::GetStyle().FramePadding.x - (state ? state->Scroll.x : 0);
  const auto x_of = [&](std::size_t byte) { return left + ImGui::CalcTextSize(text.substr(0, byte).c_str()).x; };
  const float from = x_of(place.begin);
  const float to = std::max(x_of(place.end), from + px(8));
  const float y = ImGui::GetItemRectMax().y;
  ImDrawList* list = ImGui::GetWindowDrawList();
  name_box(fmt::format("mistake at {}", place.begin), {{from, y}, {to, y}});
  list->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
  list->AddRectFilled({from, ImGui::GetItemRectMin().y + px(3)}, {to, y - px(2)},
                      (kWarning & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 50));
  list->AddRectFilled({from, y - px(5)}, {to, y - px(2)}, kWarning);
  list->PopClipRect();
}

}  // namespace

void FormulaEditor::line(Workspace& workspace, const char* key, const char* fallback, Line& state) {
  const IdScope id(key);
  const document::Node* node = workspace.now().document.root.find(key);
  const std::string in_scene = node ? node->text : fallback;
  if (in_scene != state.in_scene) state = {in_scene, in_scene, {}};
  {
    const Monospace font(16);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const bool edited = ImGui::InputText("##formula", &state.typed, ImGuiInputTextFlags_AutoSelectAll);
    name_item("text: " + state.typed);
    if (ImGui::IsItemActivated()) workspace.begin_step();
    typing_ = typing_ || ImGui::IsItemActive();
    if (edited) state.mistake = edit::find_mistake(workspace.setup(), key, state.typed);
    if (edited && !state.mistake) workspace.revise(text_edit(key, state.typed));
    if (state.mistake) underline(state.typed, state.mistake->place);
  }
  if (state.mistake) paragraph(state.mistake->what(), kWarning);
}

void FormulaEditor::cuda_dialog(const Workspace& workspace) {
  const Dialog dialog("cuda", Dialog::unless_displaced("cuda", shows_cuda_), "This formula as a CUDA kernel");
  if (!dialog) return;
  const fractal::FractalScene& scene = workspace.setup().fractal()->scene;
  std::string source = cuda_source(scene.formula.value_or(fractal::Formula(document::kUsualFormula, {})),
                                   enough_precision(scene, 1080) == fractal::Precision::single,
                                   make_job(scene, 1920, 1080).escape_is_final);
  ImGui::TextDisabled("On an NVIDIA card, NVRTC compiles this as you type.");
  {
    const Monospace font(13.5F);
    ImGui::InputTextMultiline("##source", &source,
                              {dialog_width(820), std::min(px(480), ImGui::GetIO().DisplaySize.y - px(180))},
                              ImGuiInputTextFlags_ReadOnly);
  }
  if (flat_button("Close", "Esc", true) || ImGui::IsKeyPressed(ImGuiKey_Escape)) shows_cuda_ = false;
  ImGui::SameLine();
  if (flat_button("Copy", "Puts all of it on the clipboard")) ImGui::SetClipboardText(source.c_str());
}

void FormulaEditor::start_choices(Workspace& workspace) {
  constexpr std::size_t kMostChoices = 6;
  const document::FractalSetup& setup = *workspace.setup().fractal();
  if (setup.scene.formula != searched_) {
    searched_ = setup.scene.formula;
    starts_ = searched_ ? critical_starts(*searched_, kMostChoices) : std::vector<std::string>();
  }
  if (starts_.empty()) return;
  if (const auto chosen = choice_control(
          "Critical point", "Where the formula's slope is zero. Each has a map of its own", setup.start, starts_))
    workspace.edit(text_edit("start", starts_[*chosen]));
}

void FormulaEditor::controls(Workspace& workspace) {
  const fractal::FractalScene& scene = workspace.setup().fractal()->scene;
  typing_ = false;
  line(workspace, "formula", scene.roots.empty() ? document::kUsualFormula : "z - p(z)/p'(z)", step_);
  parameter_sliders(workspace, true);
  if (scene.power() != 0) {
    const auto power = quantity_control(
        {.label = "Power", .help = "The n of zⁿ + c", .value = 1.0 * scene.power(), .low = 2, .high = 12, .step = 1});
    if (power) workspace.edit(text_edit("formula", fmt::format("z^{} + c", *power)));
  }
  if (scene.uses_c()) {
    row_label("Map starts at", schema().fractal.start.help);
    line(workspace, "start", "auto", start_);
    start_choices(workspace);
  }
  if (scene.roots.empty()) {
    row_label("Or roots", schema().fractal.roots.help);
  } else {
    paragraph("The roots of p", kMuted);
  }
  if (const auto typed = text_box(edit::roots_text(workspace.now().document))) set_roots(workspace, *typed);
  tooltip("For Newton's method, such as 1, i, -1 - 2i");
  if (flat_button("Examples", "Some formulas to start from", true)) ImGui::OpenPopup("examples");
  if (ImGui::BeginPopup("examples")) {
    for (const ExampleFormula& example : kExamples) {
      const IdScope id(example.formula);
      if (list_item(example.formula, false, px(180))) choose(workspace, example);
    }
    if (list_item("Newton's method", false, px(180))) set_roots(workspace, "1, -0.5+0.866i, -0.5-0.866i");
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  shows_cuda_ = flat_button("Read its CUDA", "The kernel that this formula becomes", true) || shows_cuda_;
  cuda_dialog(workspace);
  const Regular font(14);
  paragraph(scene.formula ? "The zoom of this formula ends at a height of 1e-12. Only z^2 + c goes on to 1e-5000."
                          : "This formula zooms to a height of 1e-5000. Any other ends at 1e-12.",
            kMuted);
}

}  // namespace phasor::ui
