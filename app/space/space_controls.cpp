#include "app/scene/document/edits.h"
#include "app/space/space_mode.h"

// The panel of the 3D tab.
namespace phasor::ui {
namespace {

using document::space_schema;

// A word, or else a vector along E.
void polarization_control(Workspace& workspace, const edit::Entry& entry) {
  const Property key = space_schema().entry.polarization.within(entry.path());
  if (!find_property(entry.kind().properties, key.key)) return;
  const waves3d::Source& source =
      *std::ranges::find(workspace.setup().space()->scene.sources, entry.node->id, &waves3d::Source::id);
  std::vector<std::string> forms{"along a vector", "left", "right"};
  if (source.as<waves3d::Mode>()) forms.resize(1);
  const document::Node* now = entry.node->find(key.key);
  const std::optional<std::size_t> chosen =
      choice_control(key.label, key.help, now && now->is_scalar() ? now->text : forms[0], forms);
  if (chosen) {
    const Vec3 along = volume::direction_of_e(source);
    const auto part = [&](int axis) { return document::scalar(format_quantity(along[axis] + 0.0, kNumber)); };
    workspace.erase(space_schema().entry.ellipticity.within(entry.path()).path());
    workspace.set(key, *chosen == 0 ? document::list({part(0), part(1), part(2)}) : document::words(forms[*chosen]));
  }
  if (now && !now->is_scalar())
    property_control(workspace, document::vector_property(key.key, "E", key.help).within(entry.path()));
}

void space_view_controls(Workspace& workspace, const document::SpaceSetup& setup) {
  const document::SpaceViewKeys& view = space_schema().view;
  property_control(workspace, view.show);
  property_control(workspace, schema().view.range, setup.view.range);
  for (const Property& key : document::Properties{view.glow, view.slice}) property_control(workspace, key);
  if (setup.view.slice != volume::VolumeView::Slice::none) property_control(workspace, view.slice_at);
  property_control(workspace, view.arrows);
  if (std::ranges::any_of(setup.scene.sources, volume::has_field_lines)) property_control(workspace, view.lines);
  if (std::ranges::any_of(setup.scene.monitors, &waves3d::Monitor::as<waves3d::FarField>))
    property_control(workspace, view.pattern);
  property_control(workspace, view.monitors);
}

void space_domain_controls(Workspace& workspace, const document::SpaceSetup& setup) {
  for (const int axis : kAxes) choice_control(workspace, space_schema().edges.axes[axis], setup.scene.boundaries[axis]);
  if (std::ranges::count(setup.scene.boundaries, waves::Boundary::periodic) > 0 &&
      std::ranges::none_of(setup.scene.sources, &waves3d::Source::as<waves3d::PlaneWave>))
    property_control(workspace, schema().domain.bloch);
  property_control(workspace, schema().domain.background);
  property_control(workspace, space_schema().domain.size);
  property_control(workspace, schema().domain.cell, setup.flat.scene.plain_cell());
}

}  // namespace

void SpaceMode::controls() {
  const WaveReport& report = viewport_.report();
  const bool asking = services_.showing.asking;
  if (services_.showing.presenting) return asking ? void() : check_cards(workspace_, report, false);
  for (const std::string& problem : report.runs.front().measured->problems) paragraph("⚠ " + problem, kWarning);
  if (!workspace_.selection.empty()) {
    selection_controls(workspace_);
    if (const auto entry = edit::locate(workspace_.now().document, workspace_.selection[0]))
      polarization_control(workspace_, *entry);
  }
  if (!asking) check_cards(workspace_, report, true);
  property_control(workspace_,
                   schema()
                       .domain.detail.with(&Property::slider, {1, 4})
                       .with(&Property::help, "Divides the cell. Twice the detail is sixteen times the work"));
  if (fold("View")) space_view_controls(workspace_, setup());
  if (fold("In the scene")) scene_list(workspace_);
  if (fold("Domain")) space_domain_controls(workspace_, setup());
}

}  // namespace phasor::ui
