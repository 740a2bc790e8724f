#include <fmt/format.h>

#include "app/scene/document/edits.h"
#include "app/waves/wave_mode.h"

namespace phasor::ui {
namespace {

void view_controls(Workspace& workspace, const document::WaveSetup& setup) {
  const document::ViewKeys& view = schema().view;
  const waves::Domain& domain = setup.scene.domain;
  using Show = picture::WaveView::Show;
  auto show = view.show;
  auto fields =
      domain.polarization == waves::Polarization::ez ? std::array{"Ez", "Hx", "Hy"} : std::array{"Hz", "Ex", "Ey"};
  if (!domain.is_light())
    fields = {domain.wave == waves::Wave::sound ? "pressure" : terms_of(domain.wave).field, "velocity along x",
              "velocity along y"};
  for (std::size_t i = 0; const char* field : fields) show.options[i++].label = field;
  std::erase_if(show.options, [&](const document::Option& option) {
    const auto each = static_cast<Show>(option.value);
    const bool is_vector = each == Show::field_x || each == Show::field_y;
    return each != setup.view.show && !domain.is_light() &&
           (each == Show::absorbed || (is_vector && domain.wave != waves::Wave::sound));
  });
  choice_control(workspace, show, setup.view.show);
  const auto palette = std::ranges::find(view.colormap.options, setup.view.palette, &document::Option::name);
  if (const document::Option* chosen =
          setup.view.shows_field() ? option_control(view.colormap.label, view.colormap, *palette) : nullptr)
    workspace.set(view.colormap, chosen->name);
  property_control(workspace, view.range, setup.view.range);
  if (domain.wave == waves::Wave::sound) property_control(workspace, view.dots);
  if (domain.wave != waves::Wave::string) {
    property_control(workspace, view.arrows);
    property_control(workspace, view.lit, setup.view.lit ? 1 : 0);
    property_control(workspace, view.relief);
  }
  property_control(workspace, view.monitors);
  property_control(workspace, view.repeat);
}

void domain_controls(Workspace& workspace, const waves::Scene& scene) {
  const document::DomainKeys& domain = schema().domain;
  const waves::Wave wave = scene.domain.wave;
  rescale_control(workspace);
  if (scene.domain.is_light()) property_control(workspace, domain.polarization);
  choice_control(workspace, for_wave(schema().edges.x, wave), scene.domain.x_boundary);
  if (wave != waves::Wave::string) choice_control(workspace, for_wave(schema().edges.y, wave), scene.domain.y_boundary);
  const bool is_periodic = scene.domain.x_boundary == waves::Boundary::periodic ||
                           (scene.domain.y_boundary == waves::Boundary::periodic && wave != waves::Wave::string);
  const bool has_plane_wave = std::ranges::any_of(scene.sources, &waves::Source::as<waves::PlaneWave>);
  if (find_value(workspace.now().document, domain.bloch.path()) ||
      (is_periodic && !has_plane_wave && !scene.showing_mode())) {
    property_control(workspace, domain.bloch);
  } else if (is_periodic && scene.domain.is_light()) {
    paragraph(scene.showing_mode() ? "The mode on show sets the Bloch phase."
                                   : "The plane wave's angle sets the Bloch phase.",
              kMuted);
  }
  property_control(workspace, domain.background);
  property_control(workspace, domain.size);
  property_control(workspace, domain.cell, scene.plain_cell());
  property_control(workspace, domain.duration, scene.duration);
}

}  // namespace

void WaveMode::controls() {
  const WaveReport& report = viewport_.report();
  const bool asking = services_.showing.asking;
  for (const std::string& warning : report.warnings) paragraph("⚠ " + warning, kWarning);
  if (services_.showing.presenting) return asking ? void() : check_cards(workspace_, report, false);
  for (const std::string& problem : report.runs.front().measured->problems) paragraph("⚠ " + problem, kWarning);
  if (canvas_.sketcher.tool()) {
    canvas_.sketcher.controls(workspace_);
  } else if (!workspace_.selection.empty()) {
    selection_controls(workspace_);
  }
  if (!canvas_.sketcher.tool() && edit::entries_of(workspace_.now().document).empty() && !has_own_work())
    start_controls(workspace_);
  if (!asking) check_cards(workspace_, report, true);
  detail_.show(workspace_, report, services_);
  if (fold("View")) view_controls(workspace_, setup());
  if (fold("In the scene")) scene_list(workspace_);
  if (fold("Compare")) compare_controls(workspace_);
  if (!fold("Domain")) return;
  domain_controls(workspace_, setup().scene);
  if (setup().scene.domain.is_light() &&
      flat_button("Open in 3D", "A copy with its objects drawn out along z (Ctrl+Shift+E)", true))
    open_in_three_dimensions();
}

}  // namespace phasor::ui
